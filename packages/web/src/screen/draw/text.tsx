import type { VNode } from "preact";
import type { Box } from "./paint.js";
import { wrap } from "./wrap.js";

export const INK = "#fffaf2";
export const AMBER = "#ffcf7d";
/** The opacity of words that matter less. */
export const SOFT = 0.72;

// The second name is the one inside the font's file, which is all that a picture's renderer has to go by.
const SANS = "Outfit, Outfit Thin, sans-serif";

const FACES = {
  light: { "font-family": SANS, "font-weight": 300 },
  medium: { "font-family": SANS, "font-weight": 500 },
  story: { "font-family": "Lora, serif", "font-weight": 500, "font-style": "italic" },
} as const;

interface TextProps {
  x: number;
  /** The first baseline. */
  y: number;
  size: number;
  /** Longer text wraps to `lines` lines, and is then cut. */
  width?: number;
  lines?: number;
  leading?: number;
  face?: keyof typeof FACES;
  anchor?: "start" | "middle" | "end";
  color?: string;
  opacity?: number;
  children: string | undefined;
}

export function Text(props: TextProps): VNode | null {
  const {
    x,
    y,
    size,
    width,
    lines = 1,
    leading = 1.2,
    face = "light",
    anchor,
    color = INK,
    opacity,
    children,
  } = props;
  if (!children) return null;
  return (
    <g {...FACES[face]} font-size={size} text-anchor={anchor} fill={color} fill-opacity={opacity}>
      {(width ? wrap(children, size, width, lines) : [children]).map((line, index) => (
        <text x={x} y={y + index * size * leading}>
          {line}
        </text>
      ))}
    </g>
  );
}

/** A pane of frosted glass, to group things. */
export const Panel = ({ box, opacity = 0.08 }: { box: Box; opacity?: number }): VNode => (
  <rect
    {...box}
    rx={Math.min(36, box.height / 4)}
    fill="#fff"
    fill-opacity={opacity}
    stroke="#fff"
    stroke-opacity={0.09}
    stroke-width={2}
  />
);
