import type { Scored } from "./score.js";

const REPEAT = 0.85;
const LOWEST_SCORE = 0.12;
/** A match this far below the best is noise. */
const LOWEST_SHARE = 0.2;
/** Tools that are no entity's may take this share of the places that entities want. */
const TOOLS_SHARE = 0.4;

export const byScore = (first: Scored, second: Scored): number => second.score - first.score;
export const isMatch = ({ score }: Scored): boolean => score >= LOWEST_SCORE;

/**
 * The best of the matches, which must come best first. Each repeat of a kind counts for less, so
 * that thirty lamps do not hide the one blind.
 */
export function selectBest(matches: readonly Scored[], limit: number): Scored[] {
  const floor = (matches[0]?.score ?? 0) * LOWEST_SHARE;
  const repeats = new Map<string, number>();
  const weighed: Scored[] = [];
  for (const match of matches) {
    if (match.score < floor) break;
    const key = match.entry.classification?.key ?? "tool";
    const count = repeats.get(key) ?? 0;
    repeats.set(key, count + 1);
    if (count < limit) weighed.push({ ...match, score: match.score * REPEAT ** count });
  }
  weighed.sort(byScore);
  const entityCount = weighed.filter(({ entity }) => entity).length;
  const toolPlaces = Math.max(1, Math.floor(limit * TOOLS_SHARE), limit - entityCount);
  const spareTools = new Set(weighed.filter(({ entity }) => !entity).slice(toolPlaces));
  return weighed.filter((match) => !spareTools.has(match)).slice(0, limit);
}
