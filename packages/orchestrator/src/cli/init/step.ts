import { didYouMean, foldName, HomieError, listOf, quote } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Choice, Dialogue } from "./dialogue.js";
import type { Draft } from "./draft.js";
import type { InitFlags } from "./flags.js";

/** What every step of the set-up works with. A flag answers its question. */
export interface Step {
  flags: InitFlags;
  draft: Draft;
  dialogue: Dialogue;
}

export const choicesOf = (entities: readonly Entity[]): Choice[] =>
  entities
    .map(({ id, name, room }) => ({
      value: id,
      label: room && !foldName(name).includes(foldName(room.name)) ? `${name}, ${room.name}` : name,
      hint: id,
    }))
    .toSorted((a, b) => a.label.localeCompare(b.label));

/** The one of `entities` that a flag names, by its id or its name. */
export function entityNamed(entities: readonly Entity[], text: string, noun: string): Entity {
  const [found, ...others] = entities.filter(
    ({ id, name }) => id === text.trim().toLowerCase() || foldName(name) === foldName(text),
  );
  if (found && others.length === 0) return found;
  if (found)
    throw new HomieError(
      "ambiguous",
      `More than one is named ${quote(text)}. Give its id: ${listOf([found, ...others].map(({ id }) => id))}.`,
    );
  const ids = entities.map(({ id }) => id);
  const hint =
    didYouMean(text, [...ids, ...entities.map(({ name }) => name)]) ||
    (ids.length > 0 ? ` Choose from: ${listOf(ids)}.` : " Leave that flag out.");
  throw new HomieError("unknown_target", `There is no ${noun} named ${quote(text)}.${hint}`);
}
