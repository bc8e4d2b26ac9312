import { readFileSync } from "node:fs";
import { ENORMOUS_HOME, rowsOf } from "../support/data.js";

export interface SearchCase {
  home: string;
  query: string;
  room?: string;
  isTarget: (entityId: string) => boolean;
}

const linesOf = (path: URL): string[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

const matching = (pattern: string) => (entityId: string) => new RegExp(pattern).test(entityId);

/** The voicebench sentences that have a target. */
export function namedCases(): SearchCase[] {
  type Row = { home: string; sentence: string; metadata: { target_entities?: string[] } };
  return rowsOf<Row>("voicebench").flatMap(
    ({ home, sentence, metadata: { target_entities: targets = [] } }) =>
      targets.length > 0 ? { home, query: sentence, isTarget: (id: string) => targets.includes(id) } : [],
  );
}

export const impliedCases = (file: string): SearchCase[] =>
  linesOf(new URL(file, import.meta.url)).map((line) => {
    const [query = "", room, pattern = ""] = line.split("\t");
    return { home: ENORMOUS_HOME, query, room: room || undefined, isTarget: matching(pattern) };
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
  return rowsOf<{ sentence: string; intent: string }>("hwu").flatMap(({ sentence, intent }) => {
    const family = HWU_FAMILIES.find(
      ([own, naming]) => own.test(intent) && !naming.test(sentence.toLowerCase()),
    );
    return family ? { home: ENORMOUS_HOME, query: sentence, isTarget: matching(family[2]) } : [];
  });
}
