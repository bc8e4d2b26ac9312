import type { Figure } from "./figure.js";
import { hwuCases, impliedCases, namedCases, type SearchCase } from "./search/cases.js";
import { find, type Method, openSearch, untilIndexed } from "./search/searching.js";
import { hasOutsideData, publishedHome } from "./support/data.js";

async function foundAmong(cases: readonly SearchCase[], method: Method): Promise<Set<SearchCase>> {
  const found = new Set<SearchCase>();
  for (const home of new Set(cases.map((own) => own.home))) {
    await using rig = await openSearch(publishedHome(home), method);
    await untilIndexed(rig.bridge);
    for (const own of cases.filter((each) => each.home === home))
      if ((await find(rig.bridge, own.query, own.room)).some(own.isTarget)) found.add(own);
  }
  return found;
}

/** The share of requests with a target among the first five. */
export default async function (): Promise<Figure[]> {
  if (!hasOutsideData()) return [];
  const sets: [name: string, cases: SearchCase[], atLeast: number][] = [
    ["voicebench sentences that name a device", namedCases(), 98],
    ["HWU64 sentences that imply one, judged by kind", hwuCases(), 85],
    ["model-labelled requests that imply one", impliedCases("implied.tsv"), 85],
    ["model-labelled requests written to mislead", impliedCases("oblique.tsv"), 85],
    ["model-labelled oblique requests, held out", impliedCases("held-out.tsv"), 85],
  ];
  const all = sets.flatMap(([, cases]) => cases);
  const [withModel, byWords] = [await foundAmong(all, "semantic"), await foundAmong(all, "words")];
  return sets.map(([name, cases, atLeast]) => {
    const share = (found: Set<SearchCase>): number =>
      (100 * cases.filter((own) => found.has(own)).length) / cases.length;
    return {
      name: `${cases.length} ${name}`,
      value: share(withModel),
      unit: "%",
      detail: `words alone: ${Math.round(share(byWords))}%`,
      target: { atLeast },
    };
  });
}
