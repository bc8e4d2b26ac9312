import { darken, lighten } from "../draw/color.js";
import { Glow, Linear, Radial } from "../draw/paint.js";
import { Ridge, rainfall, Sky } from "./parts.js";
import { type Layer, type Scene, scatter } from "./scene.js";

const BOLT =
  "M700 210l-34 96 30 22-58 118 26 14-52 130 18 18-30 130M696 328l62 70-10 44 48 62M638 446l-70 46-16 66";

export const storm: Scene = (main = "#3d5078", accent = "#ffdf9e") => {
  const clouds = (seed: number, y: number, color: string) => (
    <Radial
      stops={[
        [0, color],
        [0.7, color, 0.85],
        [1, color, 0],
      ]}
    >
      {scatter(seed, 20, (between, index) => (
        <ellipse
          cx={index * 110 - 80}
          cy={y + between(-55, 55)}
          rx={between(150, 260)}
          ry={between(80, 130)}
        />
      ))}
    </Radial>
  );
  const swell = (seed: number, y: number, shade: number): Layer => ({
    area: [-90, y - 70, 2100, 1210 - y],
    motion: ["bob", 3 + seed / 3, seed],
    art: (
      <Ridge
        seed={seed}
        y={y}
        height={(y - 640) / 9}
        top={darken(lighten(main, 0.15), shade - 0.25)}
        foot={darken(main, shade + 0.12)}
      />
    ),
  });
  const rock = darken(main, 0.86);
  return [
    {
      art: [
        <Sky height={800} colors={[darken(main, 0.7), darken(main, 0.3), lighten(main, 0.14)]} />,
        clouds(4, 290, darken(main, 0.3)),
      ],
    },
    {
      area: [0, 0, 1400, 900],
      motion: ["lightning", 11, 7],
      art: [
        <Glow x={680} y={340} r={680} ry={520} color={lighten(main, 0.7)} opacity={0.5} />,
        <path
          d={BOLT}
          fill="none"
          stroke={lighten(main, 0.7)}
          stroke-opacity={0.3}
          stroke-width={14}
          stroke-linejoin="round"
        />,
        <path d={BOLT} fill="none" stroke="#fff" stroke-width={3.5} />,
      ],
    },
    {
      area: [-90, 0, 2100, 400],
      motion: ["drift", 26],
      art: [clouds(6, 160, darken(main, 0.55)), clouds(9, 20, darken(main, 0.75))],
    },
    {
      art: [
        <Ridge seed={3} y={750} height={5} top={darken(main, 0.3)} foot={darken(main, 0.7)} />,
        <path d="M900 900l70-110 50-14 36-62 54-18h150l44 40 70 18 50 70 90 76z" fill={rock} />,
        <Linear
          across
          stops={[
            [0, lighten(main, 0.5)],
            [1, darken(main, 0.5)],
          ]}
        >
          <path d="M1132 700l18-270h60l18 270z" />
        </Linear>,
        <path
          d="M1136 640l3-50h82l3 50zM1143 535l3-50h68l3 50zM1136 434v-12h88v12zM1146 380l34-34 34 34z"
          fill={rock}
        />,
        <rect x={1156} y={380} width={48} height={42} fill={lighten(accent, 0.5)} />,
      ],
    },
    {
      area: [280, 230, 1640, 340],
      motion: ["pulse", 3.5],
      art: [
        <Linear
          across
          stops={[
            [0, accent, 0],
            [0.55, accent, 0.5],
            [1, accent, 0],
          ]}
        >
          <path d="M280 290l900 104 740-90v190l-740-86-900 104z" />
        </Linear>,
        <Glow x={1180} y={400} r={160} color={accent} />,
      ],
    },
    swell(2, 860, 0.55),
    swell(5, 970, 0.72),
    rainfall(210, 0.2, 0.8),
  ];
};
