import { z } from "zod";
import { conform, innerSchema, isRecord } from "./conform.js";
import { HomieError } from "./errors.js";
import { didYouMean, listOf, quote, shorten } from "./text.js";

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  /** A whole sentence that names the place. */
  message: string;
  code?: string;
}

export type Checked<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

const MOST_PROBLEMS = 10;
const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

const placeOf = (path: Path): string =>
  path
    .map((step, index) =>
      typeof step === "number" ? `[${step}]` : (index ? "." : "") + shorten(String(step), 60),
    )
    .join("");

const show = (value: unknown): string =>
  typeof value === "string"
    ? quote(value)
    : Array.isArray(value)
      ? "a list"
      : isRecord(value)
        ? "a set of keys"
        : String(value);

function keysAt(outer: z.core.$ZodType | undefined, path: Path): string[] {
  const schema = outer && innerSchema(outer);
  const [step, ...rest] = path;
  if (schema instanceof z.ZodUnion)
    return [...new Set(schema.options.flatMap((option) => keysAt(option, path)))];
  if (step === undefined) return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  if (schema instanceof z.ZodObject) return keysAt(schema.shape[String(step)], rest);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  return schema instanceof z.ZodRecord ? keysAt(schema.valueType, rest) : [];
}

function explain(issue: z.core.$ZodIssue, root: z.core.$ZodType): Problem[] {
  const { path, input } = issue;
  const place = placeOf(path) || "The input";
  const say = (text: string): Problem[] => [{ path, message: `${place} ${text}` }];
  if (input === undefined && issue.code !== "custom") return say("is missing.");
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = keysAt(root, path);
      return issue.keys.slice(0, MOST_PROBLEMS).map((key) => ({
        path: [...path, key],
        message: `${quote(placeOf([...path, key]))} is not known.${didYouMean(key, known) || (known.length ? ` Known: ${listOf(known, 20)}.` : "")}`,
      }));
    }
    case "invalid_key":
      return [{ path, message: `${place}: ${issue.issues[0]?.message ?? "that cannot be a key here."}` }];
    case "invalid_union":
      if (issue.message === "Invalid input") return say(`cannot be ${show(input)}.`);
      return [{ path, message: path.length ? `${place}: ${issue.message}` : issue.message }];
    case "invalid_type":
      if (input === null && path.length > 0) return say("has no value.");
      return say(`must be ${TYPE_WORDS[issue.expected] ?? issue.expected}, not ${show(input)}.`);
    case "invalid_value": {
      const options = issue.values.map(String);
      return say(
        `cannot be ${show(input)}.${typeof input === "string" ? didYouMean(input, options) : ""} Choose from: ${listOf(options, 20)}.`,
      );
    }
    case "too_big":
      return typeof input === "number"
        ? say(`must be ${issue.inclusive ? "at most" : "under"} ${issue.maximum}, not ${input}.`)
        : say(`is too long: the limit is ${issue.maximum} ${Array.isArray(input) ? "items" : "characters"}.`);
    case "too_small":
      return typeof input === "number"
        ? say(`must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}, not ${input}.`)
        : say(issue.minimum === 1 ? "cannot be empty." : `is too short: it needs ${issue.minimum}.`);
    default: {
      const code: unknown = issue.code === "custom" ? issue.params?.code : undefined;
      const message = path.length ? `${place}: ${issue.message}` : issue.message;
      return [{ path, message, code: typeof code === "string" ? code : undefined }];
    }
  }
}

/** Conforms the input to the schema, then validates it, with problems in plain words. */
export function check<Schema extends z.ZodType>(schema: Schema, input: unknown): Checked<z.output<Schema>> {
  const result = schema.safeParse(conform(input, schema), { reportInput: true });
  if (result.success) return { ok: true, value: result.data };
  return {
    ok: false,
    problems: result.error.issues
      .slice(0, MOST_PROBLEMS)
      .flatMap((issue) => explain(issue, schema))
      .slice(0, MOST_PROBLEMS),
  };
}

/** As `check`, but throws `invalid_input`, or the code of the field that refused. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const checked = check(schema, input);
  if (checked.ok) return checked.value;
  const message = checked.problems.map((problem) => problem.message).join(" ");
  throw new HomieError(checked.problems[0]?.code ?? "invalid_input", message);
}
