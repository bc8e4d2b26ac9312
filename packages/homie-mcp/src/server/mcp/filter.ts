import { didYouMean, HomieError, quote, toKey } from "@homie/core";
import { CATEGORIES } from "../../devices/categories.js";
import type { ToolFilter } from "../../tools/toolbox.js";

const PARAMETERS = ["category", "room", "task", "tools"];
export const LONGEST_QUERY = 2000;

function refuse(message: string): never {
  throw new HomieError("invalid_filter", message);
}

/** Values may repeat or be separated by commas. Blank ones count as absent. */
export function splitValues(values: readonly string[]): string[] | undefined {
  const items = values.flatMap((value) => value.split(",")).flatMap((item) => item.trim() || []);
  return items.length ? [...new Set(items)] : undefined;
}

export function readCategories(values: readonly string[]): string[] | undefined {
  const categories = splitValues(values)?.map(
    (text) =>
      CATEGORIES.find((category) => [category, `${category}s`, `${category}es`].includes(toKey(text))) ??
      refuse(
        `There is no category ${quote(text)}.${didYouMean(text, CATEGORIES)} Categories: ${CATEGORIES.join(", ")}.`,
      ),
  );
  return categories && [...new Set(categories)];
}

/** Reads `category=light&room=bedroom`. Rooms and sets are checked later, against the home. */
export function readFilter(query: string): ToolFilter {
  if (query === "") return {};
  if (query.length > LONGEST_QUERY)
    refuse(`The filter is too long: the limit is ${LONGEST_QUERY} characters.`);
  const parameters = new URLSearchParams(query);
  for (const key of parameters.keys()) {
    if (!PARAMETERS.includes(key))
      refuse(
        `${quote(key)} is not a filter.${didYouMean(key, PARAMETERS)} Filters: ${PARAMETERS.join(", ")}.`,
      );
  }
  return {
    categories: readCategories(parameters.getAll("category")),
    rooms: splitValues(parameters.getAll("room")),
    task: parameters.getAll("task").join(" ").trim() || undefined,
    sets: splitValues(parameters.getAll("tools")),
  };
}

export function toQuery({ categories = [], rooms = [], task, sets = [] }: ToolFilter): string {
  const entries = { category: categories.join(), room: rooms.join(), task: task ?? "", tools: sets.join() };
  return new URLSearchParams(Object.entries(entries).filter(([, value]) => value !== "")).toString();
}
