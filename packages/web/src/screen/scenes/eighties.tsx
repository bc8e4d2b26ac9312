import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { Sky, Stars } from "./parts.js";
import { type Scene, scatter, times } from "./scene.js";

const HORIZON_Y = 660;
// Each line is this much further from the horizon than the last. The `approach` motion grows by the same.
const GRID_RATIO = 1.4;

export const eighties: Scene = (main = "#ff2e97", accent = "#29d9ff") => {
  const night = mix("#12053a", main, 0.08);
  const peaks = (seed: number, from: number, direction: number) => {
    const points = scatter(
      seed,
      9,
      (between, index) =>
        [
          from + direction * (index * 98 + between(0, 30)),
          HORIZON_Y - (index % 2 ? between(90, 130) + index * 18 : index * between(8, 16)),
        ] as const,
    );
    const facets = points.map(
      ([x, y]) =>
        `M${x} ${y}L${x - direction * 46} ${HORIZON_Y}M${x} ${y}L${x + direction * 70} ${HORIZON_Y}`,
    );
    return [
      <path
        d={`M${points.join("L")}V${HORIZON_Y}z`}
        fill={darken(night, 0.3)}
        stroke={accent}
        stroke-width={3}
        stroke-linejoin="round"
      />,
      <path d={facets.join("")} stroke={accent} stroke-opacity={0.3} stroke-width={2} />,
    ];
  };
  const neon = (d: string) => [
    <path d={d} stroke={main} stroke-opacity={0.22} stroke-width={10} />,
    <path d={d} stroke={lighten(main, 0.25)} stroke-width={2.5} />,
  ];
  const chord = (y: number): number => Math.sqrt(270 ** 2 - (y - 450) ** 2);
  const slice = (top: number, foot: number): string =>
    `M${960 - chord(top)} ${top}H${960 + chord(top)}A270 270 0 0 1 ${960 + chord(foot)} ${foot}H${960 - chord(foot)}A270 270 0 0 1 ${960 - chord(top)} ${top}z`;
  return [
    {
      art: [
        <Sky
          height={HORIZON_Y}
          colors={[darken(night, 0.6), night, mix(night, main, 0.25), mix(night, main, 0.7)]}
        />,
        <Stars seed={8} count={130} height={420} size={2} />,
        <Glow x={960} y={470} r={640} color={main} opacity={0.6} />,
        <Linear
          stops={[
            [0, "#fff27a"],
            [0.5, mix("#ffa23d", main, 0.25)],
            [1, main],
          ]}
        >
          <path
            d={`M690 450a270 270 0 0 1 540 0z${times(5, (band) => slice(457 + band * 42, 490 + band * 38.5)).join("")}`}
          />
        </Linear>,
        peaks(3, 760, -1),
        peaks(6, 1160, 1),
        <rect y={HORIZON_Y} width={1920} height={420} fill={darken(night, 0.45)} />,
        neon(
          times(41, (line) => `M${960 + (line - 20) * 52} ${HORIZON_Y}L${960 + (line - 20) * 330} 1080`).join(
            "",
          ),
        ),
      ],
    },
    {
      area: [0, HORIZON_Y, 1920, 420],
      motion: ["approach", 1.6],
      art: neon(times(12, (line) => `M0 ${HORIZON_Y + 400 / GRID_RATIO ** line}h1920`).join("")),
    },
    {
      area: [0, 560, 1920, 420],
      art: [
        <Linear
          stops={[
            [0, mix(night, main, 0.75)],
            [1, main, 0],
          ]}
        >
          <rect y={HORIZON_Y} width={1920} height={130} />
        </Linear>,
        <Glow x={960} y={HORIZON_Y} r={1100} ry={46} color={lighten(main, 0.6)} opacity={0.9} />,
      ],
    },
  ];
};
