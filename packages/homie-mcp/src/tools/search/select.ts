import type { Scored } from "./score.js";
import { lineage } from "./vocabulary.js";

/** What each repeat of a kind, or of a family of kinds, counts for. Doubt calls for more variety. */
const REPEAT = { certain: 0.87, inDoubt: 0.5, ofFamily: 0.7 };
const LOWEST_SCORE = 0.12;
/** A match this far below the best is noise. */
const LOWEST_SHARE = 0.15;
/** Tools that are no entity's may take this share of the places that entities want. */
const TOOLS_SHARE = 0.4;

export const byScore = (first: Scored, second: Scored): number => second.score - first.score;
export const isMatch = ({ score }: Scored): boolean => score >= LOWEST_SCORE;

/**
 * The best of the matches, which must come best first. Each repeat of a kind counts for less, so that
 * thirty lamps do not hide the one blind. `worth` is 0 for what the caller is not offered.
 */
export function selectBest(
  matches: readonly Scored[],
  limit: number,
  worth: (match: Scored) => number,
): Scored[] {
  const first = matches.find((match) => worth(match) > 0);
  if (!first) return [];
  const counts = new Map<unknown, number>();
  const count = (key: unknown): number => {
    const before = counts.get(key) ?? 0;
    counts.set(key, before + 1);
    return before;
  };
  const weighed: Scored[] = [];
  for (const match of matches) {
    if (match.score < first.score * LOWEST_SHARE) break;
    const { classification } = match.entry;
    const own = (counts.get(classification) ?? 0) < limit ? worth(match) : 0;
    if (own === 0) continue;
    const repeats = count(classification);
    const relatives = count(lineage(classification?.kinds[0]).at(-1) ?? match) - repeats;
    const variety = first.isCertain
      ? REPEAT.certain ** repeats
      : REPEAT.inDoubt ** repeats * REPEAT.ofFamily ** relatives;
    weighed.push({ ...match, score: match.score * own * variety });
  }
  weighed.sort(byScore);
  const tools = weighed.filter(({ entry }) => !entry.classification);
  const toolPlaces = Math.max(1, Math.floor(limit * TOOLS_SHARE), limit - (weighed.length - tools.length));
  const spareTools = new Set(tools.slice(toolPlaces));
  return weighed.filter((match) => !spareTools.has(match)).slice(0, limit);
}
