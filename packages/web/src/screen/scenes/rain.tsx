import type { VNode } from "preact";
import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear, Radial } from "../draw/paint.js";
import { rainfall, Sky, Vignette } from "./parts.js";
import { type Layer, type Scene, scatter } from "./scene.js";

/** A drop is a lens: it shows the dark sky at its top and the street's light at its foot. */
const Drops = ({ light, at }: { light: string; at: [x: number, y: number, r: number][] }): VNode => (
  <>
    <Linear
      stops={[
        [0, "#02060d", 0.62],
        [0.5, "#0b1626", 0.2],
        [0.8, light, 0.4],
        [1, "#fff", 0.8],
      ]}
    >
      {at.map(([x, y, r]) => (
        <ellipse cx={x} cy={y} rx={r} ry={r * 1.2} />
      ))}
    </Linear>
    <g fill="#fff" fill-opacity={0.65}>
      {at.map(([x, y, r]) => r > 6 && <circle cx={x - r * 0.35} cy={y - r * 0.5} r={r * 0.15} />)}
    </g>
  </>
);

export const rain: Scene = (main = "#2b5a80", accent = "#ffb25e") => {
  const light = lighten(mix(main, accent, 0.35), 0.45);
  const lamps = [accent, lighten(accent, 0.4), mix(accent, "#ff4060", 0.6), lighten(main, 0.4)];
  const runs = scatter(12, 7, (between, index): Layer => {
    const [x, y] = [180 + index * 260 + between(-70, 70), between(100, 450)];
    return {
      area: [x - 20, y - 300, 40, 330],
      motion: ["trickle", between(8, 15), between(0, 15)],
      art: [
        <Linear
          stops={[
            [0, light, 0],
            [1, light, 0.35],
          ]}
        >
          <path d={`M${x} ${y - 300}q6 80 0 150t-7 150h14q-6-80 0-150t-5-150z`} />
        </Linear>,
        <Drops light={light} at={[[x, y, 13]]} />,
      ],
    };
  });
  return [
    {
      art: [
        <Sky
          colors={[
            darken(main, 0.72),
            darken(main, 0.3),
            darken(mix(main, accent, 0.2), 0.3),
            darken(main, 0.7),
          ]}
        />,
        <Glow x={1100} y={760} r={1000} ry={380} color={accent} opacity={0.4} />,
        lamps.map((color, lamp) => (
          <Radial
            stops={[
              [0, color, 0.8],
              [0.72, color, 0.9],
              [1, color, 0],
            ]}
          >
            {scatter(lamp + 40, 15, (between) => (
              <circle
                cx={between(0, 1920)}
                cy={between(340, 680) + between(0, 320)}
                r={between(30, 95)}
                fill-opacity={between(0.1, 0.5)}
              />
            ))}
          </Radial>
        )),
      ],
    },
    rainfall(70, 0.1, 1.3),
    {
      art: [
        <Drops
          light={light}
          at={scatter(7, 520, (between) => [
            between(0, 1920),
            between(0, 1080),
            2.5 + between(0, 1) ** 4 * 13,
          ])}
        />,
        <Vignette strength={0.6} />,
      ],
    },
    ...runs,
  ];
};
