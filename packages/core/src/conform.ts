import { z } from "zod";
import { assertModestJson } from "./json.js";
import { toKey } from "./text.js";

type Schema = z.core.$ZodType;

const TRUTH: Record<string, boolean> = {
  true: true,
  yes: true,
  on: true,
  false: false,
  no: false,
  off: false,
};
const LONGEST_WORD = 300;

/** The form in which keys and choices are compared. Most are ASCII, which needs no folding. */
export const squeeze = (text: string): string =>
  /^[\w -]*$/.test(text) ? text.toLowerCase().replace(/[_ -]/g, "") : toKey(text).replaceAll("_", "");

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The schema that reads the input, beneath optionals, defaults and transforms. */
export function innerSchema(schema: Schema): Schema {
  if (schema instanceof z.ZodPipe) return innerSchema(schema.in);
  if (schema instanceof z.ZodLazy) return innerSchema(schema.unwrap());
  const { def } = schema._zod;
  return "innerType" in def ? innerSchema(def.innerType as Schema) : schema;
}

/** Gives a word as the one option that it matches is spelt, or else as it was typed. */
function spellerFor(options: readonly unknown[]): (text: string) => string {
  let squeezed: (string | undefined)[] | undefined;
  return (text) => {
    if (options.includes(text) || text.length > LONGEST_WORD) return text;
    squeezed ??= options.map((option) => (typeof option === "string" ? squeeze(option) : undefined));
    const wanted = squeeze(text);
    const at = squeezed.indexOf(wanted);
    return wanted !== "" && at >= 0 && at === squeezed.lastIndexOf(wanted) ? String(options[at]) : text;
  };
}

function mostItems(list: z.ZodArray): number {
  const limit = list.def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength);
  return limit?._zod.def.maximum ?? Number.POSITIVE_INFINITY;
}

function conformObject(
  value: Record<string, unknown>,
  shape: Record<string, Schema>,
): Record<string, unknown> {
  const spell = spellerFor(Object.keys(shape));
  const entries = new Map<string, unknown>();
  for (const [typed, item] of Object.entries(value)) {
    const spelt = spell(typed);
    // Two spellings of one key: the second stays as typed, and is reported as unknown.
    const key = spelt !== typed && (Object.hasOwn(value, spelt) || entries.has(spelt)) ? typed : spelt;
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    const blank = item === null || (typeof item === "string" && item.trim() === "");
    if (field && blank && (item === null || z.safeParse(field, undefined).success)) continue;
    entries.set(key, field ? conform(item, field) : item);
  }
  return Object.fromEntries(entries);
}

/**
 * Brings what a person or a model wrote into the schema's form where the meaning is certain: keys
 * and choices in any case, numbers and yes/no as text, one item for a list, a blank for "not set".
 * Everything else is left for the schema to refuse.
 */
export function conform(value: unknown, outer: Schema): unknown {
  const schema = innerSchema(outer);
  if (value === undefined) return value;
  if (schema instanceof z.ZodString) return typeof value === "number" ? String(value) : value;
  if (schema instanceof z.ZodEnum) {
    const scalar = typeof value === "string" || typeof value === "number";
    return scalar ? spellerFor(schema.options)(String(value)) : value;
  }
  if (schema instanceof z.ZodUnion) {
    if (z.safeParse(schema, value).success) return value;
    for (const option of schema.options) {
      const conformed = conform(value, option);
      if (z.safeParse(option, conformed).success) return conformed;
    }
    return value;
  }
  if (typeof value === "string") {
    const text = value.trim();
    if (schema instanceof z.ZodLiteral) return spellerFor([...schema.values])(value);
    if (schema instanceof z.ZodNumber)
      return /^[+-]?\d+(\.\d+)?\s*%?$/.test(text) ? Number.parseFloat(text) : value;
    if (schema instanceof z.ZodBoolean)
      return Object.hasOwn(TRUTH, text.toLowerCase()) ? TRUTH[text.toLowerCase()] : value;
    const structured =
      schema instanceof z.ZodArray || schema instanceof z.ZodObject || schema instanceof z.ZodRecord;
    const parsed = structured && /^[[{]/.test(text) ? parseJson(text) : undefined;
    if (parsed !== undefined) return conform(parsed, schema);
  }
  if (schema instanceof z.ZodArray) {
    // One item past its limit is enough to have it refused, and each is costly to conform.
    const items = Array.isArray(value) ? value.slice(0, mostItems(schema) + 1) : [value];
    return items.map((item) => conform(item, schema.element));
  }
  if (!isRecord(value)) return value;
  if (schema instanceof z.ZodObject) return conformObject(value, schema.shape);
  if (schema instanceof z.ZodRecord) {
    const spell = spellerFor(schema.keyType instanceof z.ZodEnum ? schema.keyType.options : []);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [spell(key), conform(item, schema.valueType)]),
    );
  }
  return value;
}

function parseJson(text: string): unknown {
  try {
    assertModestJson(text, "A value");
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
