import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { fir, Ridge, Sky, Stars } from "./parts.js";
import { type Scene, scatter } from "./scene.js";

export const sunrise: Scene = (main = "#ff8f4d", accent = "#463a8c") => {
  const haze = mix(mix(main, "#ff5c8a", 0.25), accent, 0.35);
  const land = (depth: number): string => mix(haze, darken(accent, 0.8), depth);
  const firs = scatter(5, 26, (between, index) =>
    fir(index % 2 ? between(-20, 430) : between(1520, 1940), between(1030, 1090), between(130, 300)),
  );
  return [
    {
      art: [
        <Sky height={800} colors={[darken(accent, 0.55), accent, haze, main, lighten(main, 0.55)]} />,
        <Stars seed={3} count={50} height={200} />,
      ],
    },
    {
      area: [160, 0, 1600, 1080],
      motion: ["rise", 40],
      art: [
        <Glow x={960} y={560} r={800} ry={520} color={lighten(main, 0.35)} opacity={0.85} />,
        <Glow x={960} y={560} r={300} color="#fff3cf" />,
        <circle cx={960} cy={560} r={104} fill="#fffbea" />,
      ],
    },
    {
      area: [0, 180, 1920, 440],
      motion: ["drift", 45],
      art: scatter(8, 16, (between) => (
        <Glow
          x={between(200, 1720)}
          y={between(240, 540)}
          r={between(220, 420)}
          ry={between(12, 30)}
          color={lighten(main, 0.45)}
          opacity={between(0.3, 0.7)}
        />
      )),
    },
    {
      art: [
        <Ridge seed={14} y={665} height={48} detail={5} top={land(0.05)} foot={lighten(main, 0.25)} />,
        <Ridge seed={2} y={745} height={46} detail={5} top={land(0.33)} foot={mix(haze, main, 0.4)} />,
        <Ridge seed={31} y={835} height={48} top={land(0.58)} foot={land(0.2)} />,
        <Ridge seed={9} y={925} height={40} detail={3} top={land(0.8)} foot={land(0.55)} />,
        <Ridge seed={21} y={1030} height={24} detail={2} top={land(1)} />,
        <Linear
          stops={[
            [0, land(1)],
            [1, darken(accent, 0.88)],
          ]}
        >
          <path d={firs.join("")} />
        </Linear>,
        <path
          d="M1210 400q14-14 26 0q12-14 26 0M1282 366q10-10 19 0q9-10 19 0M1296 424q8-8 15 0q7-8 15 0"
          fill="none"
          stroke={land(0.7)}
          stroke-width={3}
          stroke-linecap="round"
        />,
      ],
    },
  ];
};
