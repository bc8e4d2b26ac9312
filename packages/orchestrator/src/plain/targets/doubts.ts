import type { Reply } from "../../request.js";
import { wordsOf } from "../grammar/meaning.js";
import { readTarget } from "../grammar/target.js";
import { has, type Reader, splitClauses, type Token, toTokens } from "../grammar/tokens.js";
import type { Word } from "../language/words.js";
import type { Doubt, Finder, Pin } from "./finder.js";
import { matching, roomNamedIn, withinRoom } from "./match.js";
import type { DeviceEntry } from "./names.js";

const MOST_OFFERED = 6;
const ORDINALS = { "answer.first": 0, "answer.second": 1, "answer.third": 2, "answer.last": -1 } as const;

/** What is offered, by what it is called: rooms, or devices, with their room if two have one name. */
function optionsOf({ bridge, phrasing }: Finder, { entries, byRoom }: Doubt): Map<string, DeviceEntry[]> {
  const nameOf = ({ id }: DeviceEntry): string => bridge.home.nameOf(id);
  const options = new Map<string, DeviceEntry[]>();
  for (const entry of entries) {
    const [name, room] = [nameOf(entry), entry.place?.room.name];
    const isShared = entries.some((other) => other !== entry && nameOf(other) === name);
    const label =
      room && byRoom ? room : room && isShared ? phrasing.say("name_in_room", { name, room }) : name;
    options.set(label, [...(options.get(label) ?? []), entry]);
  }
  return options;
}

export function askAbout(finder: Finder, doubt: Doubt): Reply {
  const options = finder.phrasing.list([...optionsOf(finder, doubt).keys()], {
    most: MOST_OFFERED,
    joiner: "or",
  });
  const key = doubt.byRoom && doubt.entries.some(({ place }) => place) ? "which_room" : "which_device";
  return { outcome: "question", reply: finder.phrasing.say(key, { options }) };
}

function pick(finder: Finder, doubt: Doubt, said: readonly Token[], { language }: Reader): Pin | undefined {
  const idsOf = (entries: readonly DeviceEntry[]): string[] => entries.map(({ id }) => id);
  for (const tokens of [said, said.filter((token) => !has(token, "answer.filler"))]) {
    const target = readTarget(tokens, language);
    if (!target) continue;
    const all = target.all || target.everywhere;
    if (target.terms.length === 0) return all ? { ids: idsOf(doubt.entries), all } : undefined;
    const room = roomNamedIn(finder.names, target);
    const found = matching(doubt.entries, target);
    const exact = found.filter(({ names }) => names.includes(wordsOf(target)));
    const meant = exact.length > 0 && !doubt.byRoom ? exact : room ? withinRoom(found, room) : found;
    if (meant.length > 0) return { ids: idsOf(meant), all: all || (target.head?.plural ?? false) };
  }
  const [token, other] = said.filter(
    (each) => !has(each, "answer.filler", "grammar.article", "grammar.filler", "grammar.lead"),
  );
  const at = Object.entries(ORDINALS).find(([sense]) => has(token, sense as keyof typeof ORDINALS))?.[1];
  const options = [...optionsOf(finder, doubt).values()];
  const option =
    at !== undefined && !other && (at >= 0 || options.length <= MOST_OFFERED) ? options.at(at) : undefined;
  return option && { ids: idsOf(option), all: false };
}

/** Reads a message as the answer to a doubt. Undefined if it is something else. */
export function readAnswer(
  finder: Finder,
  doubt: Doubt,
  words: readonly Word[],
  reader: Reader,
): Pin | undefined {
  const pins = splitClauses(toTokens(words, reader)).map((tokens) => pick(finder, doubt, tokens, reader));
  if (pins.length === 0 || !pins.every((pin) => pin !== undefined)) return undefined;
  return { ids: pins.flatMap(({ ids }) => ids), all: pins.length > 1 || pins.some(({ all }) => all) };
}
