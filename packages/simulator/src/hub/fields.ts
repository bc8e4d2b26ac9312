import { z } from "zod";
import { HouseError } from "./errors.js";

export type Fields = Record<string, z.ZodType>;

const selectors = new WeakMap<z.core.$ZodType, Record<string, unknown>>();

function selecting<Schema extends z.ZodType>(selector: Record<string, unknown>, schema: Schema): Schema {
  selectors.set(schema, selector);
  return schema;
}

const numeric = (value: unknown): unknown =>
  typeof value === "string" && value.trim() ? Number(value) : value;

/** The kinds of value that services take. Each is as lenient as Home Assistant is, and has a selector. */
export const field = {
  number: (min = -Infinity, max = Infinity): z.ZodType<number> =>
    selecting(
      { number: Number.isFinite(max) ? { min, max, mode: "slider" } : { mode: "box", step: "any" } },
      z.preprocess(numeric, z.number().min(min).max(max)),
    ),
  text: (): z.ZodType<string> =>
    selecting(
      { text: { multiline: false, multiple: false } },
      z.union([z.string(), z.number()]).transform(String),
    ),
  flag: (): z.ZodType<boolean> => selecting({ boolean: {} }, z.union([z.boolean(), z.stringbool()])),
  choice: (...options: string[]): z.ZodType<string> => selecting({ select: { options } }, z.enum(options)),
  /** One text stands for a list of one. */
  texts: (): z.ZodType<string[]> =>
    selecting(
      { text: { multiple: true } },
      z.preprocess((value) => [value].flat(), z.array(z.string())),
    ),
  numbers: (length: number, max: number): z.ZodType<number[]> =>
    selecting({ object: {} }, z.array(z.number().min(0).max(max)).length(length)),
  object: (): z.ZodType<Record<string, unknown>> =>
    selecting({ object: {} }, z.record(z.string(), z.unknown())),
};

export function describeFields(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, schema]) => {
      const optional = schema instanceof z.ZodOptional;
      const selector = selectors.get(optional ? schema.unwrap() : schema) ?? { object: {} };
      return [name, optional ? { selector } : { required: true, selector }];
    }),
  );
}

/** Throws `invalid_format`, as Home Assistant does for a message or a call that breaks its schema. */
export function readStrictly<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const [cause, key] =
    issue?.code === "unrecognized_keys"
      ? ["extra keys not allowed", issue.keys[0]]
      : [issue?.input === undefined ? "required key not provided" : issue.message, issue?.path[0]];
  throw new HouseError("invalid_format", `${cause} @ data['${String(key)}']`);
}
