import type { ComponentChildren, VNode } from "preact";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Stop = readonly [offset: number, color: string, opacity?: number];
type Children = { children: ComponentChildren };

// Ids are shared by the whole document, and two views are in it during a cross-fade. So equal ids mean equal paint.
const idOf = (...parts: unknown[]): string => `p${parts.join("_").replace(/[^\w.]/g, "-")}`;

const stopsOf = (stops: readonly Stop[]): VNode[] =>
  stops.map(([offset, color, opacity]) => <stop offset={offset} stop-color={color} stop-opacity={opacity} />);

/** Fills each child with a gradient: downwards, or `across`. */
export function Linear({
  stops,
  across,
  children,
}: { stops: readonly Stop[]; across?: boolean } & Children): VNode {
  const id = idOf(across ? "x" : "y", stops);
  return (
    <g fill={`url(#${id})`}>
      <linearGradient id={id} x2={across ? 1 : 0} y2={across ? 0 : 1}>
        {stopsOf(stops)}
      </linearGradient>
      {children}
    </g>
  );
}

export function Radial({ stops, children }: { stops: readonly Stop[] } & Children): VNode {
  const id = idOf("r", stops);
  return (
    <g fill={`url(#${id})`}>
      <radialGradient id={id}>{stopsOf(stops)}</radialGradient>
      {children}
    </g>
  );
}

const FALLOFF = [1, 0.78, 0.44, 0.18, 0.05, 0];

/** A pool of light with no edge. */
export function Glow(props: {
  x: number;
  y: number;
  r: number;
  ry?: number;
  color: string;
  opacity?: number;
}): VNode {
  const { x, y, r, ry = r, color, opacity = 1 } = props;
  return (
    <Radial stops={FALLOFF.map((share, step) => [step / 5, color, share])}>
      <ellipse cx={x} cy={y} rx={r} ry={ry} fill-opacity={opacity} />
    </Radial>
  );
}

export function Blur({ by, children }: { by: number } & Children): VNode {
  const id = idOf("b", by);
  return (
    <g filter={`url(#${id})`}>
      <filter id={id} x="-30%" y="-30%" width="160%" height="160%" color-interpolation-filters="sRGB">
        <feGaussianBlur stdDeviation={by} />
      </filter>
      {children}
    </g>
  );
}
