import type { VNode } from "preact";
import { darken, lighten } from "../draw/color.js";
import { Linear } from "../draw/paint.js";
import { Vignette } from "./parts.js";
import { type Layer, type Scene, times } from "./scene.js";

const [CREAM, MUSTARD, CHARCOAL] = ["#fbf0d5", "#f0b63f", "#1d2224"];

const Sparkle = ({ x, y, size, color }: { x: number; y: number; size: number; color: string }): VNode => (
  <path
    transform={`translate(${x} ${y}) scale(${size / 100})`}
    d="M0-100Q5-6 62 0Q5 6 0 100Q-5 6-62 0Q-5-6 0-100z"
    fill={color}
  />
);

/** A record playing, among the atoms and boomerangs of a diner's wall. */
export const fifties: Scene = (main = "#2c9c98", accent = "#ee6250") => {
  const boomerang = (place: string, color: string): VNode => {
    const d =
      "M-200 70L-30-110Q10-140 45-100L200 90Q210 125 170 108L20 10Q5 2-12 10L-175 102Q-222 112-200 70z";
    return (
      <g transform={place}>
        <path d={d} fill={color} />
        <path d={d} transform="translate(20 24) rotate(6)" fill="none" stroke={CHARCOAL} stroke-width={4} />
      </g>
    );
  };
  const starburst = (x: number, y: number, r: number, seconds: number): Layer => ({
    area: [x - r - 20, y - r - 20, r * 2 + 40, r * 2 + 40],
    motion: ["spin", seconds],
    art: times(12, (spoke) => {
      const reach = spoke % 2 ? r * 0.66 : r;
      return (
        <g transform={`translate(${x} ${y}) rotate(${spoke * 30})`}>
          <path d={`M0 0V${-reach}`} stroke={CHARCOAL} stroke-width={4} />
          <circle cy={-reach} r={r / 11} fill={[CREAM, accent, MUSTARD][spoke % 3]} />
        </g>
      );
    }),
  });
  return [
    {
      art: [
        <rect width={1920} height={1080} fill={main} />,
        <path
          d="M420 250Q700 20 1180 90T1560 560Q1480 900 960 890T400 640Q280 400 420 250z"
          fill={lighten(main, 0.28)}
        />,
        boomerang("translate(270 740) rotate(-28)", MUSTARD),
        boomerang("translate(1660 240) rotate(150) scale(.95)", accent),
        <Sparkle x={560} y={130} size={70} color={CREAM} />,
        <Sparkle x={110} y={520} size={48} color={CREAM} />,
        <Sparkle x={1440} y={830} size={56} color={MUSTARD} />,
        <Sparkle x={1830} y={470} size={60} color={CREAM} />,
        <Sparkle x={520} y={560} size={42} color={accent} />,
        <rect y={960} width={1920} height={120} fill={CREAM} />,
        <path
          d={times(32, (tile) => `M${tile * 60} ${960 + (tile % 2) * 60}h60v60h-60z`).join("")}
          fill={CHARCOAL}
        />,
        <rect y={936} width={1920} height={24} fill={accent} />,
        <circle cx={976} cy={506} r={344} fill={darken(main, 0.3)} />,
        <Vignette strength={0.3} />,
      ],
    },
    {
      area: [610, 140, 700, 700],
      motion: ["spin", 5],
      art: (
        <g transform="translate(960 490)">
          <circle r={344} fill="#141618" />
          {times(17, (groove) => (
            <circle
              r={146 + groove * 11.5}
              fill="none"
              stroke="#34383b"
              stroke-width={groove % 5 ? 1.5 : 4}
            />
          ))}
          <circle r={122} fill={accent} />
          <path d="M-122 0a122 122 0 0 0 244 0z" fill={CREAM} />
          <Sparkle x={0} y={-64} size={40} color={CREAM} />
          <path d="M-62 44H62M-42 70h84" stroke={CHARCOAL} stroke-width={8} stroke-linecap="round" />
          <circle r={11} fill={CHARCOAL} />
        </g>
      ),
    },
    {
      area: [610, 120, 820, 720],
      art: [
        <Linear
          across
          stops={[
            [0, "#fff", 0],
            [0.5, "#fff", 0.16],
            [1, "#fff", 0],
          ]}
        >
          <path d="M882 392L745 222A344 344 0 0 1 900 151L938 367zM1038 588l137 170a344 344 0 0 1-155 71l-38-216z" />
        </Linear>,
        <path
          d="M1350 200l-20 300-140 130"
          fill="none"
          stroke={CREAM}
          stroke-width={15}
          stroke-linejoin="round"
        />,
        <path d="M1200 621l-44 41" stroke={MUSTARD} stroke-width={38} stroke-linecap="round" />,
        <circle cx={1350} cy={200} r={40} fill={CHARCOAL} stroke={CREAM} stroke-width={12} />,
      ],
    },
    starburst(250, 260, 160, 60),
    starburst(1680, 700, 150, 45),
  ];
};
