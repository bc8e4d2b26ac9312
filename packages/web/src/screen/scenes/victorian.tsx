import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { Sky, Vignette } from "./parts.js";
import { type Layer, type Scene, scatter, times } from "./scene.js";

/** Gaslight and fog under a clock tower. */
export const victorian: Scene = (main = "#ffbe63", accent = "#3f5c66") => {
  const fog = lighten(mix(accent, main, 0.28), 0.12);
  const iron = darken(accent, 0.92);
  const terrace = (seed: number, y: number, color: string) =>
    scatter(seed, 15, (between, index) => {
      const [x, top] = [index * 132 - 20, y + between(-50, 40)];
      const roof = index % 3 === 1 ? "l67-76 67 76" : "l18-40h14v-34h5v-12h7v12h6v-12h7v12h5v34h54l18 40";
      const lit = times(
        6,
        (pane) =>
          between(0, 1) > 0.68 &&
          `M${x + 22 + (pane % 3) * 36} ${top + 26 + Math.floor(pane / 3) * 58}h16v28h-16z`,
      );
      return [
        <path d={`M${x} 1080V${top}${roof}V1080z`} fill={color} />,
        <path d={lit.filter(Boolean).join("")} fill={main} fill-opacity={between(0.35, 0.85)} />,
      ];
    });
  const lamp = (x: number, scale: number): Layer[] => {
    const place = `translate(${x} 1080) scale(${scale})`;
    const [y, r] = [1080 - 655 * scale, 380 * scale];
    return [
      {
        area: [x - r, y - r, r * 2, r * 2],
        motion: ["flicker", 4 + scale],
        art: <Glow x={x} y={y} r={r} color={main} opacity={0.7} />,
      },
      {
        area: [x - 100, 220, 200, 860],
        art: (
          <g transform={place} fill={iron}>
            <path d="M-52-710h104l-22 112h-60z" fill={lighten(main, 0.55)} stroke={iron} stroke-width={7} />
            <path d="M-68-708l50-50h10v-16l8-26 8 26v16h10l50 50zM-2-710h4v112h-4zM-34-600h68l-24 38v22h56v9h-56l5 330 13 16v130l14 16V0h-84v-39l14-16v-130l13-16 5-330h-56v-9h56v-22z" />
          </g>
        ),
      },
    ];
  };
  const bank = (seed: number, y: number): Layer => ({
    area: [0, y - 170, 1920, 340],
    motion: ["drift", 14 + seed * 6, seed * 9],
    art: scatter(seed, 7, (between, index) => (
      <Glow x={360 + index * 200} y={y + between(-50, 50)} r={440} ry={110} color={fog} opacity={0.4} />
    )),
  });
  const tower = darken(accent, 0.5);
  return [
    {
      art: [
        <Sky height={900} colors={[darken(accent, 0.7), darken(accent, 0.2), fog]} />,
        <Glow x={1250} y={250} r={420} color={lighten(fog, 0.6)} opacity={0.5} />,
        <circle cx={1250} cy={250} r={74} fill={lighten(main, 0.78)} />,
        terrace(3, 690, mix(accent, fog, 0.3)),
        <Linear
          stops={[
            [0.4, tower],
            [1, mix(tower, fog, 0.4)],
          ]}
        >
          <path d="M958 900V470l-12-14V322l6-36 8 30 30-82v-40h8l22-116 22 116h8v40l30 82 8-30 6 36v134l-12 14v430z" />
        </Linear>,
        <path
          d="M985 490v330M1020 490v330M1055 490v330"
          stroke={darken(accent, 0.7)}
          stroke-width={9}
          stroke-dasharray="66 16"
        />,
        <Glow x={1020} y={388} r={150} color={main} opacity={0.5} />,
        <circle cx={1020} cy={388} r={52} fill={lighten(main, 0.5)} />,
        <circle
          cx={1020}
          cy={388}
          r={42}
          fill="none"
          stroke={tower}
          stroke-width={10}
          stroke-dasharray="3 19"
        />,
        <path d="M998 374l22 14 26-28" fill="none" stroke={iron} stroke-width={5} stroke-linecap="round" />,
        terrace(8, 830, darken(accent, 0.62)),
      ],
    },
    bank(1, 760),
    bank(2, 930),
    {
      art: [
        <path
          d={`${times(49, (rail) => `M${rail * 40 - 3} 1080V930h-6l9-28 9 28h-6v150z`).join("")}M0 952h1920v8H0zM0 1040h1920v40H0z`}
          fill={iron}
        />,
        <Vignette strength={0.65} />,
      ],
    },
    ...lamp(720, 0.86),
    ...lamp(1660, 1.04),
  ];
};
