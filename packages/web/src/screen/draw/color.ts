const channels = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** The colour `share` of the way between two `#rrggbb` colours. */
export function mix(from: string, to: string, share: number): string {
  const ends = channels(to);
  const mixed = channels(from).map((start, index) =>
    Math.round(start + ((ends[index] ?? 0) - start) * share),
  );
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export const darken = (color: string, share: number): string => mix(color, "#04040a", share);
export const lighten = (color: string, share: number): string => mix(color, "#fffdf6", share);

/** The colour, darkened if white text would not read on it. */
export function behindText(color: string): string {
  const [red = 0, green = 0, blue = 0] = channels(color);
  const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
  return luma > 100 ? darken(color, 1 - 100 / luma) : color;
}
