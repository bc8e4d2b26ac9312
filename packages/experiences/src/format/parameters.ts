import { isRecord, toKey } from "@homie/core";

export type Value = string | number;
export type Values = Readonly<Record<string, Value>>;

const REFERENCE = /\$([a-z][a-z0-9_]*)/gi;

export const referencesIn = (text: string): string[] =>
  [...text.matchAll(REFERENCE)].map(([, name = ""]) => toKey(name));

/** Replaces each `$name` that is known, in any text within `written`. */
export function fillIn<Written>(written: Written, values: Values): Written {
  const fill = (item: unknown): unknown => {
    if (typeof item === "string") {
      return item.replace(REFERENCE, (reference, name: string) =>
        Object.hasOwn(values, toKey(name)) ? String(values[toKey(name)]) : reference,
      );
    }
    if (Array.isArray(item)) return item.map(fill);
    return isRecord(item)
      ? Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, fill(inner)]))
      : item;
  };
  return fill(written) as Written;
}
