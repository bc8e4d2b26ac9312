import { didYouMean, HomieError, quote, validate } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../../timeline/limits.js";
import { forEachKeyframe, type Keyframe, keyframe, levelsOf } from "./play-sequence.js";

const WORDED = ["target", "color", "effect"];
const text = z.string().max(300);
const optional = text.optional();

const parameter = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,29}$/, "must be a word in lower case, such as minutes.")
    .refine((name) => !(name in {}), "is a reserved word. Pick another."),
  type: z.enum(["number", "text"]),
  description: z.string().max(100).optional(),
  default: optional.describe("Without one, the parameter is required"),
});

/** A sequence as it is saved: any value may be a parameter, and a number may be a sum of products. */
export const template = z.strictObject({
  description: z
    .string()
    .min(1)
    .max(300)
    .describe("What it does, in the words that someone would ask for it"),
  parameters: z.array(parameter).max(10).optional(),
  keyframes: z
    .array(
      z.strictObject({
        target: text,
        at: text,
        duration: optional,
        brightness: optional,
        color: optional,
        effect: optional,
        volume: optional,
        position: optional,
        fan_speed: optional,
        temperature: optional,
      }),
    )
    .min(1)
    .max(LIMITS.keyframes)
    .describe(
      'As for play_sequence. A value may be a parameter, "$room", or arithmetic with + - * /, "$minutes * 30"',
    ),
});

export type Template = z.output<typeof template>;
type Parameter = z.output<typeof parameter>;
type Values = ReadonlyMap<string, unknown>;

function valueOf(reference: string, values: Values): unknown {
  const name = reference.slice(1);
  if (values.has(name)) return values.get(name);
  throw new HomieError(
    "invalid_input",
    `${quote(reference)} is not a parameter.${didYouMean(name, values.keys())} Add it to parameters.`,
  );
}

function calculate(expression: string, values: Values): number {
  const refuse = (): never => {
    throw new HomieError(
      "invalid_input",
      `${quote(expression)} is not a number. Write it like "60", "$minutes * 60" or "$length / 2 + 10".`,
    );
  };
  const factor = (word: string): number => {
    const value = word.startsWith("$")
      ? valueOf(word, values)
      : /^\d+(\.\d+)?%?$/.test(word)
        ? Number.parseFloat(word)
        : undefined;
    return typeof value === "number" ? value : refuse();
  };
  const product = (term: string): number =>
    term
      .split(/(?=[*/])/)
      .reduce(
        (sofar, part) =>
          part.startsWith("/")
            ? sofar / factor(part.slice(1).trim())
            : sofar * factor(part.replace(/^\*/, "").trim()),
        1,
      );
  const total = expression
    .trim()
    .split(/(?=[+-])/)
    .reduce((sum, term) => sum + (term.startsWith("-") ? -1 : 1) * product(term.replace(/^[+-]/, "")), 0);
  return Number.isFinite(total) ? total : refuse();
}

function substitute(frame: Template["keyframes"][number], values: Values): Record<string, unknown> {
  const fill = (key: string, value: string): unknown => {
    if (!WORDED.includes(key)) return calculate(value, values);
    return value.trim().startsWith("$") ? valueOf(value.trim(), values) : value;
  };
  return Object.fromEntries(Object.entries(frame).map(([key, value]) => [key, fill(key, value)]));
}

function fieldOf({ type, description }: Parameter): z.ZodType {
  const field = type === "number" ? z.number() : text;
  return description ? field.describe(description) : field;
}

const defaultOf = (each: Parameter): unknown =>
  each.default === undefined
    ? undefined
    : validate(z.object({ [each.name]: fieldOf(each) }), { [each.name]: each.default })[each.name];

/** The arguments of the sequence's own tool. */
export function inputOf({ parameters = [] }: Template): z.ZodObject {
  const fields = parameters.map(
    (each) =>
      [
        each.name,
        each.default === undefined ? fieldOf(each) : fieldOf(each).default(defaultOf(each)),
      ] as const,
  );
  return z.strictObject(Object.fromEntries(fields));
}

export function fillIn({ keyframes }: Template, args: Record<string, unknown>): Keyframe[] {
  const values = new Map(Object.entries(args));
  return forEachKeyframe(keyframes, (frame) => validate(keyframe, substitute(frame, values)));
}

/** Refuses what no arguments could make right. What depends on them is checked when it is played. */
export function checkTemplate({ parameters = [], keyframes }: Template): void {
  const samples = new Map(
    parameters.map((each) => [each.name, defaultOf(each) ?? (each.type === "number" ? Math.PI : "white")]),
  );
  if (samples.size < parameters.length)
    throw new HomieError("invalid_input", "Two parameters have the same name. Rename one.");
  forEachKeyframe(keyframes, (frame) => {
    substitute(frame, samples);
    const standIn = (key: string): string => (WORDED.includes(key) ? "white" : "1");
    const fixed = Object.entries(frame).map(([key, value]) => [
      key,
      value.includes("$") ? standIn(key) : value,
    ]);
    levelsOf(validate(keyframe, substitute(Object.fromEntries(fixed) as typeof frame, samples)));
  });
}
