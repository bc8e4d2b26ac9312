import { type Cancel, every, foldName, messageOf, quote, seconds } from "@homie/core";
import { bareMessage, type Experience } from "@homie/experiences";
import type { Home, Utterance } from "@homie/mcp";
import { runsConcerned } from "../../runs/which-run.js";
import { cameToNothing } from "../notices.js";
import type { WayIn } from "../way-in.js";
import { toRequest } from "./hearing.js";

const LOOK_EVERY_MS = seconds(10);

// A sentence trigger is tried before Assist's own commands, and would take these from it.
const ASSIST_OPENINGS =
  /^(turn|switch|set|change|make the|put|bring|dim|brighten|increase|decrease|raise|lower|open|close|shut|lock|unlock|activate|deactivate|run|start|stop|pause|resume|unpause|continue|play|next|previous|skip|go back|mute|unmute|cancel|add|remove|delete|check|complete|return|clean|vacuum|broadcast|announce|never ?mind|whats?|when|wheres?|which|who|hows?|is|are|do|does|tell|give)\b/;
const ASSIST_WORDS = /\b(timers?|lights?|lamps?|volume|brightness|temperature|weather)\b|\b(on|off)$/;

/** Letters, digits and apostrophes only: anything else is punctuation or syntax to Assist. */
const toSentence = (phrase: string): string =>
  (
    phrase
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)*/gu) ?? []
  ).join(" ");

/** Assist runs a scene or a script by its bare name, so no name in the home may be taken. */
function sentencesFor(experiences: readonly Experience[], home: Home): string[] {
  const names = new Set(
    [...home.rooms, ...home.entities().filter(({ exposure }) => exposure !== "hidden")]
      .flatMap(({ name, aliases }) => [name, ...aliases])
      .map(foldName),
  );
  const isFree = (phrase: string): boolean => {
    const words = foldName(phrase);
    const isName = names.has(words) || names.has(words.replace(/ (scene|script)$/, ""));
    return words !== "" && !isName && !ASSIST_OPENINGS.test(words) && !ASSIST_WORDS.test(words);
  };
  const sentences = experiences.flatMap(({ name, phrases }) => [
    ...(isFree(name) ? [name, `start ${name}`, `stop ${name}`] : []),
    ...phrases.filter(isFree),
  ]);
  return [...new Set(sentences.map(toSentence))];
}

async function hear(way: WayIn, utterance: Utterance): Promise<void> {
  const { desk, ask, tell } = way;
  let request = await toRequest(way, utterance);
  const stopped = /^stop (.+)$/.exec(bareMessage(request.text))?.[1];
  if (stopped) {
    const named = desk.book.active().filter(({ plan }) => foldName(plan.title) === stopped);
    const [run] = named.length === 1 ? named : runsConcerned(desk, request, undefined, named);
    if (!run) return;
    request = { ...request, text: "stop", room: run.plan.rooms[0] };
  }
  const reply = await ask(request);
  if (!cameToNothing(reply)) return;
  const advice =
    reply.outcome === "question"
      ? " Give the voice device an area, or the experience a room in homie.yaml."
      : "";
  tell(`Assist said "Done" to ${quote(utterance.text)}, but nothing happened. ${reply.reply}${advice}`);
}

/** Keeps the library's phrases registered as sentence triggers, as files and names in the home change. */
export function listenForPhrases(way: WayIn): void {
  const { bridge, library, closing } = way.desk;
  let seen = "";
  let registered = "";
  let unsubscribe: Cancel | undefined;

  const follow = (): void => {
    const { experiences } = library.read();
    const stamp = JSON.stringify([bridge.home.layoutVersion, experiences.map((e) => [e.name, e.phrases])]);
    if (stamp === seen) return;
    seen = stamp;
    const sentences = sentencesFor(experiences, bridge.home);
    if (sentences.join() === registered) return;
    registered = sentences.join();
    unsubscribe?.();
    const heard = (utterance: Utterance): void =>
      void hear(way, utterance).catch((error: unknown) => way.tell(messageOf(error)));
    unsubscribe = sentences.length > 0 ? way.bus.onSentence(sentences, heard) : undefined;
  };
  follow();
  closing.addEventListener("abort", every(bridge.clock, LOOK_EVERY_MS, follow));
}
