import { darken, lighten } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { Vignette } from "./parts.js";
import { type Layer, type Scene, scatter, times } from "./scene.js";

export const curtains: Scene = (main = "#b3122b", accent = "#f2c15e") => {
  const velvet = [
    [0, darken(main, 0.72)],
    [0.3, darken(main, 0.15)],
    [0.5, lighten(main, 0.07)],
    [0.75, darken(main, 0.35)],
    [1, darken(main, 0.72)],
  ] as const;
  const drape = (left: number, motion: "part-left" | "part-right"): Layer => {
    const edges = [
      0,
      ...scatter(left + 1000, 13, (between, fold) => (fold + 1) * 70 + between(-18, 18)),
      980,
    ];
    return {
      area: [left, 0, 980, 1000],
      motion: [motion, 9],
      art: [
        <Linear across stops={velvet}>
          {edges.slice(1).map((edge, fold) => {
            const start = edges[fold] ?? 0;
            return (
              <path
                d={`M${left + start - 1} 0H${left + edge}V958q${(start - edge) / 2} 34 ${start - edge - 1} 0z`}
              />
            );
          })}
        </Linear>,
        <Linear
          stops={[
            [0.1, "#000", 0.7],
            [0.55, "#000", 0],
            [1, accent, 0.14],
          ]}
        >
          <rect x={left} width={980} height={958} />
        </Linear>,
      ],
    };
  };
  const swag = (x: number, drop: number): string => `M${x} 40q192 ${drop} 384 0`;
  return [
    {
      art: [
        <rect width={1920} height={1080} fill="#07050a" />,
        <Glow x={960} y={520} r={820} ry={600} color={accent} opacity={0.2} />,
        <Linear
          stops={[
            [0, accent, 0.02],
            [1, accent, 0.2],
          ]}
        >
          <path d="M890 0h140l300 950H590z" />
        </Linear>,
        <Linear
          stops={[
            [0, "#3b2313"],
            [1, "#0d0705"],
          ]}
        >
          <rect y={930} width={1920} height={150} />
        </Linear>,
        <path
          d={times(25, (plank) => `M${plank * 80} 930L${plank * 112 - 384} 1080`).join("")}
          stroke="#000"
          stroke-opacity={0.35}
          stroke-width={2}
        />,
        <Glow x={960} y={975} r={560} ry={80} color={lighten(accent, 0.3)} opacity={0.85} />,
      ],
    },
    {
      area: [700, 380, 520, 520],
      motion: ["ember", 12, 4],
      art: scatter(2, 40, (between) => (
        <circle
          cx={between(720, 1200)}
          cy={between(400, 880)}
          r={between(1, 2.6)}
          fill={accent}
          fill-opacity={between(0.2, 0.7)}
        />
      )),
    },
    drape(-500, "part-left"),
    drape(1440, "part-right"),
    {
      art: [
        <rect width={1920} height={60} fill={darken(main, 0.6)} />,
        times(5, (index) => [
          <path d={swag(index * 384, 400)} fill="#000" fill-opacity={0.35} />,
          <Linear
            stops={[
              [0.45, darken(main, 0.7)],
              [0.86, main],
              [1, darken(main, 0.4)],
            ]}
          >
            {[350, 270, 190, 110].map((drop) => (
              <path d={swag(index * 384, drop)} />
            ))}
          </Linear>,
          <path
            d={swag(index * 384, 356)}
            fill="none"
            stroke={accent}
            stroke-width={16}
            stroke-dasharray="4 3"
          />,
        ]),
        <Linear
          stops={[
            [0, darken(accent, 0.6)],
            [0.6, accent],
            [1, darken(accent, 0.5)],
          ]}
        >
          <rect y={0} width={1920} height={44} />
          {times(6, (index) => (
            <path d={`M${index * 384 - 3} 40h6v90a13 13 0 0 1 6 22l10 54h-38l10-54a13 13 0 0 1 6-22z`} />
          ))}
        </Linear>,
        <Vignette strength={0.6} />,
      ],
    },
  ];
};
