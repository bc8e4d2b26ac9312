import type { ComponentChildren, VNode } from "preact";
import { darken, lighten, mix } from "../draw/color.js";
import { Blur, Linear, Radial } from "../draw/paint.js";
import { type Layer, SCENE_HEIGHT, SCENE_WIDTH, scatter, times } from "./scene.js";

/** Evenly spaced colours, from the top of the scene to `height`. */
export const Sky = ({ colors, height = SCENE_HEIGHT }: { colors: string[]; height?: number }): VNode => (
  <Linear stops={colors.map((color, index) => [index / (colors.length - 1), color])}>
    <rect width={SCENE_WIDTH} height={height} />
  </Linear>
);

export const Vignette = ({ strength = 0.8 }: { strength?: number }): VNode => (
  <Radial
    stops={[
      [0.2, "#000", 0],
      [0.5, "#000", strength * 0.45],
      [0.85, "#000", strength],
    ]}
  >
    <rect x={-360} y={-300} width={2640} height={1680} />
  </Radial>
);

interface RidgeProps {
  seed: number;
  y: number;
  height: number;
  /** 1 is a rolling hill; 5 a crag. */
  detail?: number;
  top: string;
  foot?: string;
}

export function Ridge({ seed, y, height, detail = 4, top, foot = top }: RidgeProps): VNode {
  const phases = scatter(seed, detail, (between) => between(0, 6.3));
  const lift = (x: number): number =>
    phases.reduce(
      (sum, phase, octave) => sum + Math.sin((x / 260) * 2.15 ** octave + phase) / 2.2 ** octave,
      0,
    );
  const crest = times(177, (step) => `${step * 12 - 96} ${(y + lift(step * 12) * height).toFixed(1)}`);
  return (
    <Linear
      stops={[
        [0, top],
        [0.6, foot],
      ]}
    >
      <path d={`M-96 1140L${crest.join("L")}V1140z`} />
    </Linear>
  );
}

/** The outline of a fir that stands at x, y. */
export function fir(x: number, y: number, height: number): string {
  const side = (sign: number): string[] =>
    scatter(Math.round(Math.abs(x) + height + sign), 10, (between, tier) => {
      const reach = sign * height * 0.021 * (tier + 1) * between(0.82, 1.15);
      const level = y - height + height * 0.09 * (tier + 1);
      return [
        `${(x + reach).toFixed()} ${level.toFixed()}`,
        `${(x + reach * 0.45).toFixed()} ${(level - height * 0.012).toFixed()}`,
      ];
    }).flat();
  return `M${x} ${y - height}L${side(1).join("L")}H${x + height * 0.02}V${y + 60}H${x - height * 0.02}V${y - height * 0.112}L${side(-1).reverse().join("L")}z`;
}

export const Stars = ({
  seed,
  count,
  size = 1.6,
  height = 800,
}: {
  seed: number;
  count: number;
  size?: number;
  height?: number;
}): VNode => (
  <g fill="#fff">
    {scatter(seed, count, (between) => (
      <circle
        cx={between(0, SCENE_WIDTH)}
        cy={between(0, height)}
        r={between(0.5, 1) * size}
        fill-opacity={between(0.3, 1)}
      />
    ))}
  </g>
);

/** Drawn twice, one above the other, so that it falls for ever with no seam. */
export const falling = (art: () => ComponentChildren, seconds: number): Layer => ({
  area: [0, -SCENE_HEIGHT, SCENE_WIDTH, SCENE_HEIGHT * 2],
  motion: ["fall", seconds],
  art: [0, -SCENE_HEIGHT].map((y) => <g transform={`translate(0 ${y})`}>{art()}</g>),
});

export function rainfall(count: number, opacity: number, seconds: number): Layer {
  const streaks = scatter(
    count,
    count,
    (between) => `M${between(0, 1920)} ${between(0, 1000)}v${between(30, 80)}`,
  );
  return falling(
    () => <path d={streaks.join("")} stroke="#dbe9ff" stroke-opacity={opacity} stroke-width={1.7} />,
    seconds,
  );
}

/** Tongues of fire that rise from x, y. */
export function flames(
  seed: number,
  x: number,
  y: number,
  width: number,
  height: number,
  color: string,
  seconds: number,
): Layer {
  const count = width > height ? 7 : 3;
  const tongues = scatter(seed, count, (between, index) => {
    const offCentre = index / (count - 1) - 0.5;
    const tall = height * (1 - Math.abs(offCentre) * 1.05) * between(0.72, 1);
    const [half, lean] = [tall * between(0.15, 0.21), tall * between(-0.13, 0.13)];
    const left = `c${-half * 1.7} ${-tall * 0.1} ${-half * 0.9} ${-tall * 0.4} ${-half * 0.45 - lean * 0.3} ${-tall * 0.56}s${half * 0.5 + lean * 0.2} ${-tall * 0.26} ${half * 0.45 + lean * 1.3} ${-tall * 0.44}`;
    const right = `c${-lean * 0.6} ${tall * 0.25} ${half * 0.55 - lean} ${tall * 0.36} ${half * 0.85 - lean} ${tall * 0.56}s${half * 0.5} ${tall * 0.4} ${-half * 0.85} ${tall * 0.44}`;
    return <path d={`M${x + offCentre * width * 0.72} ${y}${left}${right}z`} />;
  });
  return {
    area: [x - width, y - height * 1.1, width * 2, height * 1.16],
    motion: ["flame", seconds, seed],
    art: (
      <Blur by={height > 250 ? 4 : 1.5}>
        <Linear
          stops={[
            [0, mix(color, "#b01400", 0.35), 0.25],
            [0.4, color, 0.85],
            [1, lighten(color, 0.4), 0.95],
          ]}
        >
          {tongues}
        </Linear>
      </Blur>
    ),
  };
}

export const Masonry = ({
  color,
  width,
  height,
  rows,
}: {
  color: string;
  width: number;
  height: number;
  rows: number;
}): VNode => {
  const perRow = Math.ceil(SCENE_WIDTH / width) + 1;
  return (
    <>
      <rect width={SCENE_WIDTH} height={SCENE_HEIGHT} fill={darken(color, 0.8)} />
      {scatter(width, perRow * rows, (between, index) => {
        const row = Math.floor(index / perRow);
        const [x, y] = [
          (index % perRow) * width - (row % 2) * width * 0.5 + between(0, 4),
          row * height + between(0, 3),
        ];
        return (
          <rect
            x={x}
            y={y}
            width={width - between(6, 11)}
            height={height - 7}
            rx={between(4, 13)}
            fill={darken(color, between(0, 0.42))}
          />
        );
      })}
    </>
  );
};

/** A round-headed opening whose sill is centred on x, y. */
export const arch = (x: number, y: number, width: number, height: number): string =>
  `M${x - width / 2} ${y}v${width / 2 - height}a${width / 2} ${width / 2} 0 0 1 ${width} 0V${y}z`;
