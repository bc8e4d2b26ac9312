import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { fir, Ridge, Sky, Stars } from "./parts.js";
import { type Layer, type Scene, scatter } from "./scene.js";

export const stars: Scene = (main = "#27408f", accent = "#b784e0") => {
  const twinkling = (seed: number): Layer => ({
    area: [0, 0, 1920, 800],
    motion: ["pulse", 2 + seed * 0.9, seed],
    art: scatter(seed + 20, 26, (between) => {
      const [x, y, r] = [between(20, 1900), between(20, 760), between(1.5, 3.2)];
      return [
        <Glow x={x} y={y} r={r * 7} color={lighten(main, 0.6)} opacity={0.55} />,
        <circle cx={x} cy={y} r={r} fill="#fff" />,
      ];
    }),
  });
  const firs = scatter(2, 44, (between, index) => {
    const x = index * 45 + between(-20, 20);
    return fir(x, 1070, between(50, 110) + (Math.abs(x - 960) / 960) ** 2 * between(80, 260));
  });
  return [
    {
      art: [
        <Sky
          height={960}
          colors={[darken(main, 0.88), darken(main, 0.7), darken(main, 0.35), mix(main, accent, 0.4)]}
        />,
        <g transform="rotate(-27 960 440)">
          <Glow x={960} y={440} r={1300} ry={300} color={main} opacity={0.8} />
          {scatter(6, 16, (between, index) => (
            <Glow
              x={index * 115 + 80}
              y={between(400, 480)}
              r={between(180, 320)}
              ry={between(70, 140)}
              color={index % 3 ? accent : lighten(main, 0.7)}
              opacity={between(0.12, 0.3)}
            />
          ))}
          {scatter(7, 10, (between, index) => (
            <Glow
              x={index * 170 + 200}
              y={between(420, 470)}
              r={between(130, 240)}
              ry={between(18, 40)}
              color={darken(main, 0.75)}
              opacity={0.55}
            />
          ))}
          {scatter(8, 600, (between) => (
            <circle
              cx={between(-100, 2020)}
              cy={440 + between(-95, 95) + between(-95, 95)}
              r={between(0.6, 1.5)}
              fill="#fff"
              fill-opacity={between(0.2, 0.9)}
            />
          ))}
        </g>,
        <Stars seed={1} count={320} size={1.9} height={900} />,
      ],
    },
    twinkling(1),
    twinkling(2),
    {
      area: [1240, 140, 240, 110],
      motion: ["shoot", 14, 9],
      art: (
        <Linear
          across
          stops={[
            [0, "#fff"],
            [1, "#fff", 0],
          ]}
        >
          <path d="M1244 240l232-96-230 101z" />
        </Linear>
      ),
    },
    {
      area: [0, 660, 1920, 420],
      art: [
        <Ridge seed={12} y={880} height={52} detail={5} top={darken(main, 0.55)} foot={darken(main, 0.35)} />,
        <Ridge seed={4} y={975} height={32} top={darken(main, 0.78)} />,
        <path d={firs.join("")} fill={darken(main, 0.94)} />,
      ],
    },
  ];
};
