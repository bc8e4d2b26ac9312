import type { VNode } from "preact";
import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { flames, Masonry, Vignette } from "./parts.js";
import { type Layer, type Scene, scatter } from "./scene.js";

function Log({
  x,
  y,
  length,
  angle,
  heat,
}: {
  x: number;
  y: number;
  length: number;
  angle: number;
  heat: string;
}): VNode {
  const half = length / 2;
  const marks = (seed: number, count: number): string =>
    scatter(
      seed,
      count,
      (between) =>
        `M${between(40 - half, half - 130)} ${between(-32, 36)}q30 ${between(-5, 5)} ${between(30, 100)} 0`,
    ).join("");
  return (
    <g transform={`translate(${x} ${y}) rotate(${angle})`} stroke-linecap="round">
      <Linear
        stops={[
          [0, darken(heat, 0.35)],
          [0.2, "#2e160b"],
          [0.75, "#120805"],
          [1, darken(heat, 0.55)],
        ]}
      >
        <rect x={-half} y={-48} width={length} height={96} rx={34} />
      </Linear>
      <path d={marks(length, 22)} fill="none" stroke="#070302" stroke-width={4} stroke-opacity={0.7} />
      <path d={marks(x, 7)} fill="none" stroke={heat} stroke-width={2.5} stroke-opacity={0.75} />
      <g
        transform={`translate(${angle > 0 ? half - 22 : 22 - half} 0)`}
        stroke="#1c0d07"
        stroke-width={3}
        fill="#47240f"
      >
        {[1, 0.66, 0.33].map((ring) => (
          <ellipse rx={27 * ring} ry={47 * ring} />
        ))}
      </g>
    </g>
  );
}

export const fireplace: Scene = (main = "#ff6f1a", accent = "#ffc94a") => {
  const sparks = (seed: number): Layer => ({
    area: [660, 200, 600, 460],
    motion: ["ember", 3 + seed * 0.7, seed * 1.5],
    art: scatter(seed, 10, (between) => (
      <circle cx={between(700, 1220)} cy={between(220, 640)} r={between(1.5, 3.6)} fill={accent} />
    )),
  });
  return [
    {
      art: [
        <Masonry color={mix("#3a221c", main, 0.12)} width={190} height={76} rows={12} />,
        <Glow x={960} y={300} r={520} ry={620} color="#050202" opacity={0.85} />,
        <Linear
          stops={[
            [0, darken(main, 0.82)],
            [1, "#070303"],
          ]}
        >
          <rect y={900} width={1920} height={180} />
        </Linear>,
        <Vignette strength={0.97} />,
      ],
    },
    {
      motion: ["flicker", 3.1],
      art: [
        <Glow x={960} y={730} r={900} ry={680} color={main} opacity={0.62} />,
        <Glow x={960} y={960} r={760} ry={120} color={main} opacity={0.7} />,
      ],
    },
    flames(3, 960, 880, 740, 720, mix(main, "#d01800", 0.35), 2.9),
    flames(8, 950, 880, 640, 600, main, 2.1),
    flames(5, 975, 880, 520, 450, mix(main, accent, 0.7), 1.7),
    flames(11, 955, 880, 380, 290, lighten(accent, 0.45), 1.4),
    {
      area: [460, 700, 1000, 320],
      art: [
        <Glow x={960} y={915} r={460} ry={80} color={accent} />,
        <Log x={790} y={850} length={520} angle={-15} heat={main} />,
        <Log x={1130} y={855} length={500} angle={14} heat={main} />,
        <Log x={950} y={922} length={660} angle={1.5} heat={main} />,
        scatter(4, 70, (between) => (
          <ellipse
            cx={between(280, 660) + between(300, 680)}
            cy={between(962, 998)}
            rx={between(8, 24)}
            ry={between(5, 11)}
            fill={darken(main, between(0.1, 1) ** 0.4)}
          />
        )),
      ],
    },
    {
      area: [640, 780, 640, 180],
      motion: ["pulse", 1.9],
      art: <Glow x={960} y={872} r={300} ry={70} color={accent} opacity={0.6} />,
    },
    sparks(1),
    sparks(2),
  ];
};
