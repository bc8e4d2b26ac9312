import { readWith, shorten, validate } from "@homie/core";
import { z } from "zod";
import { type Entity, listAttribute } from "../home/entity.js";
import { type Action, serviceCall, writes } from "./kind.js";

const MOST_LISTED_OPTIONS = 24;
const MOST_LISTED_CHARACTERS = 600;
const LONGEST_TEXT = 2000;

export const percent = z.number().min(0).max(100).describe("Percent");
export const text = z.string().min(1).max(LONGEST_TEXT);
export const durationSeconds = z.number().min(0).describe("Seconds");
export const transitionMs = z.number().min(0).describe("Milliseconds");

export function between(lowest: number | undefined, highest: number | undefined): z.ZodNumber {
  const floored = lowest === undefined ? z.number() : z.number().min(lowest);
  return highest === undefined ? floored : floored.max(highest);
}

// Keyed by the transform, which survives the copies that `describe` makes of a schema.
const longLists = new WeakMap<z.core.$ZodType, readonly string[]>();

/** One of the options. A long list stays out of the schema, and is checked all the same. */
export function oneOf(options: readonly string[]): z.ZodType<string> {
  const listed = z.enum(options);
  if (options.length <= MOST_LISTED_OPTIONS && options.join("").length <= MOST_LISTED_CHARACTERS)
    return listed;
  const examples = options.slice(0, 4).map((option) => shorten(option, 40));
  const field = text
    .transform(readWith((option: string) => validate(listed, option)))
    .describe(
      `One of ${options.length}, such as ${examples.join(", ")}. The list_options action has them all`,
    );
  longLists.set(field.out, options);
  return field;
}

/** The options that `oneOf` kept out of the schema. */
export function unlistedOptions(field: z.core.$ZodType): readonly string[] | undefined {
  if (field instanceof z.ZodOptional || field instanceof z.ZodArray) return unlistedOptions(field.unwrap());
  return field instanceof z.ZodPipe ? longLists.get(field.out) : undefined;
}

/**
 * `set_NAME(NAME)`, for the common pattern of a service and an attribute with one name, and another
 * attribute that lists the options. False if the device lists none.
 */
export function setsOption(
  entity: Entity,
  name: string,
  listedIn: string,
  service = `set_${name}`,
): Action | false {
  const options = listAttribute(entity, listedIn);
  return (
    options.length > 0 &&
    writes(service, { [name]: oneOf(options) }, (args) => {
      const data = { [name]: String(args[name]) };
      const summary = `set ${name.replaceAll("_", " ")} to ${args[name]}`;
      return serviceCall(entity, service, summary, { data, expect: { attributes: data } });
    })
  );
}
