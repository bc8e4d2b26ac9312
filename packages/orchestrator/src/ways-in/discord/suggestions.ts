import { type Caller, foldName, shorten } from "@homie/core";
import type { Desk } from "../../kai/desk.js";
import { DIRECTIONS } from "../../kai/intents.js";
import { titleOf } from "../../runs/summary.js";
import { maySteer } from "../../runs/which-run.js";

const MOST_CHOICES = 25;
const LONGEST_CHOICE = 100;

interface Choice {
  name: string;
  value: string;
}

const asTyped = (value: string): Choice => ({ name: value, value });

function choicesFor({ bridge, book, library }: Desk, caller: Caller, option: string): Choice[] {
  if (option === "experience") return library.read().experiences.map(({ name }) => asTyped(name));
  if (option === "room") return bridge.policy.rooms(caller).map(({ name }) => asTyped(name));
  if (option === "direction") return DIRECTIONS.map(asTyped);
  const runs = book.active().filter((run) => maySteer(bridge, caller, run));
  return runs.map((run) => ({ name: titleOf(run), value: run.id }));
}

/** Autocomplete, from what the caller may know of. Names that start with the typed letters come first. */
export function suggest(desk: Desk, caller: Caller, focused: Choice): Choice[] {
  const placeOf = ({ name }: Choice): number => foldName(name).indexOf(foldName(focused.value));
  return choicesFor(desk, caller, focused.name)
    .filter((choice) => placeOf(choice) >= 0 && choice.value.length <= LONGEST_CHOICE)
    .sort((first, second) => placeOf(first) - placeOf(second))
    .slice(0, MOST_CHOICES)
    .map(({ name, value }) => ({ name: shorten(name, LONGEST_CHOICE), value }));
}
