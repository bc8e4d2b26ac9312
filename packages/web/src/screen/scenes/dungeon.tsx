import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { arch, flames, Masonry, Vignette } from "./parts.js";
import { type Layer, type Scene, scatter, times } from "./scene.js";

const STONE = "#4a4648";
const IRON = "#0b0909";
const FLOOR_Y = 860;

export const dungeon: Scene = (main = "#ff8226", accent = "#3d8bff") => {
  const torch = (x: number, seed: number): Layer[] => [
    {
      area: [x - 520, 0, 1040, 1080],
      motion: ["flicker", 2.3 + seed / 5, seed],
      art: [
        <Glow x={x} y={420} r={520} ry={480} color={main} opacity={0.5} />,
        <Glow x={x} y={410} r={170} color={lighten(main, 0.4)} opacity={0.6} />,
        <Glow x={x} y={950} r={380} ry={80} color={main} opacity={0.3} />,
      ],
    },
    flames(seed, x, 470, 70, 200, main, 1.7),
    flames(seed + 4, x, 470, 44, 120, lighten(mix(main, "#ffd040", 0.6), 0.3), 1.3),
    {
      area: [x - 50, 450, 100, 200],
      art: (
        <path
          d={`M${x - 42} 458h84l-20 44h-11l-2 60h15v18h-16l-3 56h-10l-3-56h-16v-18h15l-2-60h-11z`}
          fill={IRON}
        />
      ),
    },
  ];
  const flagstones = [
    ...times(17, (line) => `M${960 + (line - 8) * 150} ${FLOOR_Y}L${960 + (line - 8) * 330} 1080`),
    ...[0, 34, 84, 156].map((down) => `M0 ${FLOOR_Y + down}h1920`),
  ];
  return [
    {
      art: [
        <Masonry color={STONE} width={164} height={86} rows={10} />,
        <Linear
          stops={[
            [0, darken(STONE, 0.6)],
            [1, darken(STONE, 0.35)],
          ]}
        >
          <rect y={FLOOR_Y} width={1920} height={220} />
        </Linear>,
        <path d={flagstones.join("")} stroke={IRON} stroke-width={5} stroke-opacity={0.7} />,
        <path d={arch(960, FLOOR_Y, 570, 720)} fill={IRON} />,
        <path
          d={arch(960, FLOOR_Y, 486, 678).slice(0, -1)}
          fill="none"
          stroke={STONE}
          stroke-width={72}
          stroke-dasharray="78 7"
        />,
        times(6, (depth) => (
          <path
            d={arch(960, FLOOR_Y - 190 * (1 - 0.76 ** depth), 410 * 0.76 ** depth, 640 * 0.76 ** depth)}
            fill={mix("#07070b", accent, depth ** 2 * 0.024)}
          />
        )),
        <path d="M755 860l153-142h104l153 142z" fill={darken(mix(STONE, accent, 0.3), 0.6)} />,
        <Vignette strength={1} />,
      ],
    },
    {
      area: [600, 320, 720, 740],
      motion: ["pulse", 3.2],
      art: [
        <Glow x={960} y={650} r={280} ry={320} color={accent} opacity={0.75} />,
        <Glow x={960} y={900} r={330} ry={130} color={accent} opacity={0.4} />,
      ],
    },
    {
      area: [740, 200, 440, 300],
      art: (
        <path
          d={`${times(7, (bar) => `M${798 + bar * 54} ${425 - Math.sqrt(205 ** 2 - ((bar - 3) * 54) ** 2)}V470`).join("")}M778 330h364M756 410h408`}
          stroke={IRON}
          stroke-width={11}
          stroke-linecap="round"
        />
      ),
    },
    ...torch(540, 1),
    ...torch(1380, 2),
    {
      area: [0, 780, 1920, 300],
      motion: ["drift", 14],
      art: scatter(3, 6, (between, index) => (
        <Glow
          x={400 + index * 220}
          y={between(870, 990)}
          r={360}
          ry={70}
          color={lighten(accent, 0.5)}
          opacity={0.1}
        />
      )),
    },
  ];
};
