import { darken, lighten, mix } from "../draw/color.js";
import { Blur, Glow, Linear } from "../draw/paint.js";
import { fir, Ridge, Sky } from "./parts.js";
import { type Layer, type Scene, scatter } from "./scene.js";

export const forest: Scene = (main = "#2f8566", accent = "#f1f0a8") => {
  const mist = lighten(mix(main, accent, 0.4), 0.25);
  const row = (
    seed: number,
    count: number,
    y: number,
    height: number,
    clearing: number,
    color: string,
    haze: number,
  ) => (
    <Linear
      stops={[
        [0.35, color],
        [1, mix(color, mist, haze)],
      ]}
    >
      {scatter(seed, count, (between, index) => {
        const away = clearing + ((index >> 1) / (count / 2)) * (1060 - clearing) + between(0, 50);
        return (
          <path
            d={fir(Math.round(960 + (index % 2 ? away : -away)), y, Math.round(height * between(0.72, 1.1)))}
          />
        );
      })}
    </Linear>
  );
  const fireflies = (seed: number): Layer => ({
    area: [200, 560, 1520, 480],
    motion: ["ember", 9 + seed * 3, seed * 4],
    art: scatter(seed + 3, 12, (between) => {
      const [x, y] = [between(240, 1680), between(600, 1000)];
      return [
        <Glow x={x} y={y} r={26} color={accent} opacity={0.6} />,
        <circle cx={x} cy={y} r={3} fill={lighten(accent, 0.5)} />,
      ];
    }),
  });
  return [
    {
      art: [
        <Sky colors={[darken(main, 0.25), mix(main, mist, 0.6), mist, mist]} />,
        <Glow x={1000} y={300} r={620} color={lighten(accent, 0.4)} opacity={0.9} />,
        row(1, 40, 760, 330, 0, mix(main, mist, 0.55), 0.9),
        row(2, 26, 840, 500, 70, mix(main, mist, 0.15), 0.7),
        <Ridge
          seed={6}
          y={812}
          height={14}
          detail={3}
          top={mix(main, mist, 0.55)}
          foot={darken(main, 0.4)}
        />,
        row(3, 14, 930, 760, 250, darken(main, 0.4), 0.25),
        <Ridge seed={8} y={945} height={18} detail={3} top={darken(main, 0.35)} foot={darken(main, 0.7)} />,
      ],
    },
    {
      area: [300, 0, 1100, 1000],
      motion: ["pulse", 7],
      art: (
        <Linear
          stops={[
            [0, accent, 0],
            [0.3, accent, 0.15],
            [1, accent, 0],
          ]}
        >
          <Blur by={14}>
            <path d="M1040 0h26L520 1000H340zM1080 0h30L830 1000H660zM1124 0h14l-90 1000H950zM1152 0h24l150 1000h-150z" />
          </Blur>
        </Linear>
      ),
    },
    {
      area: [0, 680, 1920, 380],
      motion: ["drift", 16],
      art: scatter(9, 7, (between, index) => (
        <Glow
          x={420 + index * 180}
          y={between(820, 930)}
          r={400}
          ry={between(60, 110)}
          color={mist}
          opacity={0.35}
        />
      )),
    },
    {
      art: [
        row(4, 6, 1120, 1350, 600, darken(main, 0.8), 0),
        <Ridge seed={3} y={1045} height={16} detail={5} top={darken(main, 0.84)} />,
      ],
    },
    fireflies(0),
    fireflies(1),
  ];
};
