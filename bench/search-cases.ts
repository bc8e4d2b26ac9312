import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const OUTSIDE_DATA = fileURLToPath(new URL("../../shared/data/", import.meta.url));
export const IMPLIED_HOME = "voicebench-enormous";

export interface SearchCase {
  home: string;
  query: string;
  room?: string;
  isTarget: (entityId: string) => boolean;
}

const linesOf = (path: string | URL): string[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

const matching = (pattern: string) => (entityId: string) => new RegExp(pattern).test(entityId);

/** The voicebench sentences that have a target. */
export function namedCases(): SearchCase[] {
  type Row = { home: string; sentence: string; metadata: { target_entities?: string[] } };
  return linesOf(`${OUTSIDE_DATA}voicebench.jsonl`)
    .map((line) => JSON.parse(line) as Row)
    .flatMap(({ home, sentence, metadata: { target_entities: targets = [] } }) =>
      targets.length > 0 ? { home, query: sentence, isTarget: (id: string) => targets.includes(id) } : [],
    );
}

export const impliedCases = (file = "search-implied.tsv"): SearchCase[] =>
  linesOf(new URL(file, import.meta.url)).map((line) => {
    const [query = "", room, pattern = ""] = line.split("\t");
    return { home: IMPLIED_HOME, query, room: room || undefined, isTarget: matching(pattern) };
  });

// For each family of intents: the words that would name the device, and the entities that serve it.
const HWU_FAMILIES: [intent: RegExp, naming: RegExp, target: string][] = [
  [/^iot_hue/, /light|lamp|bulb/, "^light\\."],
  [/^iot_cleaning/, /vacu|roomba|hoover|cleaner|robot/, "^vacuum\\."],
  [/^iot_coffee/, /coffee/, "coffee"],
  [/^audio_volume/, /speaker|volume/, "^media_player\\."],
  [/^play_music/, /speaker|music|player/, "^media_player\\."],
];

/** People's own sentences from HWU64 that do not name their device. They are judged by kind. */
export function hwuCases(): SearchCase[] {
  return linesOf(`${OUTSIDE_DATA}hwu.jsonl`)
    .map((line) => JSON.parse(line) as { sentence: string; intent: string })
    .flatMap(({ sentence, intent }) => {
      const family = HWU_FAMILIES.find(
        ([own, naming]) => own.test(intent) && !naming.test(sentence.toLowerCase()),
      );
      return family ? { home: IMPLIED_HOME, query: sentence, isTarget: matching(family[2]) } : [];
    });
}
