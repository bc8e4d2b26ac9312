import { HomieError } from "@homie/core";
import { type Target, type Term, wordsOf } from "../grammar/meaning.js";
import { entitiesOf, type Finder, type Need, notFound, where } from "./finder.js";
import { matching, mayMatch, roomNamedIn, roomsCalled, withinRoom } from "./match.js";
import type { DeviceEntry } from "./names.js";

export interface Gathered {
  /** Never empty. */
  found: DeviceEntry[];
  /** Those whose very name was said. */
  exact: DeviceEntry[];
  /** The target as it was taken, with any noun that it implies. */
  target: Target;
}

/** Settings and diagnostics count only when nothing else fits. */
export function candidates(finder: Finder, entries: readonly DeviceEntry[], target: Target): DeviceEntry[] {
  const room = roomNamedIn(finder.names, target);
  const primary = matching(entries.filter(where(finder, ({ secondary }) => !secondary)), target);
  const found = primary.length > 0 ? primary : matching(entries, target);
  return room ? withinRoom(found, room) : found;
}

/** Gives a target that names only a place the noun that it implies. */
function withNoun(finder: Finder, target: Target, { usual }: Need): Target | undefined {
  if (target.head) return undefined;
  const isPlace = target.terms.length === 0 || roomsCalled(finder.names, target.terms).length > 0;
  const implied: Term = {
    words: [],
    stems: ["?"],
    kinds: [...usual],
    plural: usual.includes("light"),
    synonyms: [],
  };
  const head = target.borrowed ?? (isPlace ? implied : undefined);
  return head && { ...target, head, terms: [...target.terms, head] };
}

/** In "the TV backlight" it is the last word, and not the known noun, that names the thing. */
function withLastWordAsHead(target: Target): Target | undefined {
  const last = target.terms.at(-1);
  return target.head && last !== target.head ? { ...target, head: last } : undefined;
}

function unable(finder: Finder, entries: readonly DeviceEntry[]): HomieError {
  const names = new Set(entitiesOf(finder, entries).map(({ name }) => name));
  return new HomieError("unsupported", finder.phrasing.say("cannot", finder.phrasing.subject([...names])));
}

/**
 * A device that was called by its very name is the one meant, even if it cannot do what is asked:
 * "the dishwasher" must not slip to "Dishwasher Child Lock". Another side of the same thing may stand
 * in for it, as "Front Door Lock" does for the sensor "Front Door".
 */
function slips(named: DeviceEntry, found: readonly DeviceEntry[], { head, terms }: Target): boolean {
  if (head && (head.plural || terms.length === 1 || !head.kinds.some((kind) => named.sure.has(kind))))
    return false;
  const isSameThing = ({ heads }: DeviceEntry): boolean =>
    !!head || terms.at(-1)?.stems.some((stem) => heads.has(stem)) === true;
  return found.some((entry) => entry.domain === named.domain || !isSameThing(entry));
}

/** Every device that the words could mean. Throws, saying why, if there is none. */
export function gather(finder: Finder, said: Target, need: Need): Gathered {
  const words = wordsOf(said);
  const isExact = ({ names }: DeviceEntry): boolean => names.includes(words);
  const implied = withNoun(finder, said, need);
  const wordings = [implied, said, withLastWordAsHead(said)].filter((target) => target !== undefined);
  const devices = finder.names.devices.filter(
    (entry) => isExact(entry) || wordings.some((target) => mayMatch(entry, target)),
  );
  const seen = devices.filter((entry) => !entry.hidden);
  const usable = seen.filter(where(finder, need.fits));
  const hidden = devices.filter((entry) => entry.hidden).filter(where(finder, need.fits));
  const namesakes = usable.filter(isExact);
  const ofTheSort = namesakes.filter(({ sure }) => said.head?.kinds.some((kind) => sure.has(kind)));
  const isMisnamed = !implied && namesakes.length === 0;
  if (isMisnamed && hidden.some(isExact) && !said.head?.plural)
    throw notFound(finder, said, hidden.filter(isExact));

  const standsAlone =
    said.terms.length > 0 && (!implied || said.borrowed !== undefined || namesakes.length > 0);
  const targets = wordings.filter((target) => target !== said || standsAlone);
  for (const target of targets) {
    const exact = target !== said ? [] : ofTheSort.length > 0 ? ofTheSort : namesakes;
    const found = [...new Set([...exact, ...candidates(finder, usable, target)])];
    const meant =
      isMisnamed && need.spread !== "always"
        ? seen.filter((entry) => isExact(entry) && slips(entry, found, said))
        : [];
    if (meant.length > 0) throw unable(finder, meant);
    if (found.length > 0) return { found, exact, target };
  }
  const among = (pool: readonly DeviceEntry[]): DeviceEntry[] =>
    targets.flatMap((target) => candidates(finder, pool, target));
  const [unseen, unfit] = [among(hidden), among(seen).filter(({ domain }) => !domain.endsWith("sensor"))];
  throw unseen.length === 0 && unfit.length > 0 ? unable(finder, unfit) : notFound(finder, said, unseen);
}
