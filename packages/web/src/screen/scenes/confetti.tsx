import { behindText, darken, lighten } from "../draw/color.js";
import { Glow, Radial } from "../draw/paint.js";
import { falling, Sky } from "./parts.js";
import { type Scene, scatter, times } from "./scene.js";

export const confetti: Scene = (main, accent) => {
  const ground = behindText(main ?? "#5a2ca0");
  const colors = main
    ? [lighten(main, 0.15), accent ?? "#ffffff", lighten(main, 0.55), accent ?? "#ffd34d", "#ffffff"]
    : ["#ff5d8f", "#ffd34d", "#43e0c0", "#5ab0ff", "#ff914d", "#ffffff"];
  const pieces = (count: number, size: number) => () =>
    scatter(count, count, (between, index) => {
      const color = colors[index % colors.length];
      const place = `translate(${between(0, 1920)} ${between(size * 2, 1080 - size * 2)}) rotate(${between(0, 360)}) scale(${size / 20})`;
      if (index % 7 === 0)
        return (
          <path
            transform={place}
            d="M-36 0q9-16 18 0t18 0 18 0 18 0"
            fill="none"
            stroke={color}
            stroke-width={5}
            stroke-linecap="round"
          />
        );
      if (index % 4 === 0) return <circle transform={place} r={6} fill={color} />;
      return (
        <path
          transform={`${place} scale(1 ${between(0.4, 1)})`}
          d="M-11-8q11 3 22-2v16q-11 5-22 2z"
          fill={color}
          fill-opacity={size > 15 ? 1 : 0.55}
        />
      );
    });
  return [
    {
      art: [
        <Sky colors={[darken(ground, 0.7), darken(ground, 0.4), darken(ground, 0.7)]} />,
        <Glow x={960} y={560} r={1000} ry={700} color={lighten(ground, 0.1)} />,
        <Radial
          stops={[
            [0, "#fff", 0.1],
            [0.9, "#fff", 0],
          ]}
        >
          <path
            d={times(
              16,
              (ray) =>
                `M960 540${[0, 0.5].map((side) => `L${960 + 1100 * Math.cos(((ray + side) * Math.PI) / 8)} ${540 + 1100 * Math.sin(((ray + side) * Math.PI) / 8)}`).join("")}z`,
            ).join("")}
          />
        </Radial>,
      ],
    },
    falling(pieces(130, 12), 15),
    falling(pieces(70, 21), 9),
    falling(pieces(22, 34), 5.5),
  ];
};
