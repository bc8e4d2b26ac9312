/** A number in [0, 1). Passed in, so that an effect or a fault can be replayed. */
export type Random = () => number;

/** A 32-bit linear congruential generator. Not for secrets. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state ^ (state >>> 16)) >>> 0) / 2 ** 32;
  };
}
