import { colorToRgb, HomieError, isRecord, parseColor, shorten, toKey } from "@homie/core";
import { z } from "zod";
import { type Entity, hasFeature } from "../home/entity.js";
import type { ServiceField } from "../home-assistant/registries.js";
import { between, oneOf, text } from "./fields.js";
import type { Fields } from "./kind.js";

interface Argument {
  schema: z.ZodType;
  /** For the description, where the type alone does not say how to write it. */
  hint?: string;
  toData?: (value: never) => unknown;
}

const numberIn = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

function readJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    if (/^\s*[[{]/.test(source))
      throw new HomieError("invalid_input", "An argument is not valid JSON. Check its quotes and brackets.");
    return source;
  }
}

const toDuration = (total: number): Record<string, number> => ({
  hours: Math.floor(total / 3600),
  minutes: Math.floor(total / 60) % 60,
  seconds: total % 60,
});

const FORMS: Readonly<Record<string, Argument>> = {
  boolean: { schema: z.boolean() },
  color_rgb: {
    schema: text,
    hint: "A colour name or hex",
    toData: (name: string) => colorToRgb(parseColor(name)),
  },
  date: { schema: text, hint: "YYYY-MM-DD" },
  time: { schema: text, hint: "HH:MM:SS" },
  datetime: { schema: text, hint: "YYYY-MM-DD HH:MM:SS" },
  duration: { schema: z.number().min(0), hint: "Seconds", toData: toDuration },
  entity: { schema: text, hint: "An entity id" },
  area: { schema: text, hint: "An area id" },
  // A free-form object has no schema that every client accepts.
  ...Object.fromEntries(
    ["object", "target", "location", "media", "action"].map((type) => [
      type,
      { schema: text, hint: "Text or JSON", toData: readJson },
    ]),
  ),
};

function toArgument(type: string, settings: Record<string, unknown>): Argument {
  if (type === "number" || type === "color_temp") {
    const unit = settings.unit_of_measurement ?? settings.unit;
    const schema = between(numberIn(settings.min), numberIn(settings.max));
    return { schema, hint: typeof unit === "string" ? `In ${unit}` : undefined };
  }
  if (type === "constant")
    return { schema: z.boolean(), toData: (on: boolean) => (on ? settings.value : undefined) };
  const options = type === "select" && !settings.custom_value ? settings.options : undefined;
  if (Array.isArray(options) && options.length > 0)
    return {
      schema: oneOf(options.map((option: unknown) => String(isRecord(option) ? option.value : option))),
    };
  return Object.hasOwn(FORMS, type) ? (FORMS[type] as Argument) : { schema: text };
}

/** Home Assistant's rule: any one entry will do, and an entry that is a list needs all of its bits. */
export const supportsAny = (entity: Entity, features: readonly (number | number[])[] | undefined): boolean =>
  !features?.length || features.some((bits) => [bits].flat().every((bit) => hasFeature(entity, bit)));

export function appliesTo(entity: Entity, { filter }: ServiceField): boolean {
  const wanted = Object.entries(filter?.attribute ?? {});
  const has = ([name, values]: [string, unknown[]]): boolean =>
    [entity.attributes[name]].flat().some((value) => values.includes(value));
  return supportsAny(entity, filter?.supported_features) && (wanted.length === 0 || wanted.some(has));
}

/** A custom integration's services.yaml may leave any level of this empty. */
export const withoutSections = (
  fields: Record<string, ServiceField | null> | null | undefined,
): [string, ServiceField][] =>
  Object.entries(fields ?? {}).flatMap(([key, field]) =>
    field?.fields ? withoutSections(field.fields) : [[key, field ?? {}]],
  );

/** Names the arguments of one device's tool, so that no two meanings share a name. */
export class ArgumentNames {
  readonly #meanings = new Map([
    ["action", "reserved"],
    ["delay", "reserved"],
    ["containing", "reserved"],
  ]);

  /** The field's own key, or else that key after `prefix`. */
  claim(key: string, field: ServiceField, prefix: string): string {
    const meaning = JSON.stringify([key, field.selector]);
    const plain =
      toKey(key)
        .replace(/[^a-z0-9_]/g, "")
        .slice(0, 40) || "field";
    let name = plain;
    for (let attempt = 1; (this.#meanings.get(name) ?? meaning) !== meaning; attempt += 1)
      name = `${prefix.slice(0, 20)}_${plain}${attempt > 1 ? attempt : ""}`;
    this.#meanings.set(name, meaning);
    return name;
  }
}

export interface ServiceArguments {
  fields: Fields;
  /** The arguments as the service takes them, under its own keys. */
  toData(args: Record<string, unknown>): Record<string, unknown>;
}

/** A service's or a script's fields, as a tool's arguments. */
export function toArguments(
  described: readonly [string, ServiceField][],
  nameOf: (key: string, field: ServiceField) => string,
): ServiceArguments {
  const all = described.map(([key, field]) => {
    const [type = "text", settings] = Object.entries(field.selector ?? {})[0] ?? [];
    const { schema, hint, toData = (value: unknown): unknown => value } = toArgument(type, settings ?? {});
    const many = settings?.multiple === true;
    // Home Assistant's forms fill in a required field's default; the service itself does not.
    const fallback = field.required ? field.default : undefined;
    const typed = many ? z.array(schema).max(100) : schema;
    const notes = [
      shorten(field.description ?? field.name ?? "", 160).replace(/\.$/, ""),
      hint ?? schema.description,
      fallback === undefined ? "" : `Default: ${shorten(JSON.stringify(fallback), 60)}`,
    ].filter(Boolean);
    const whole = notes.length > 0 ? typed.describe(notes.join(". ")) : typed;
    return {
      key,
      name: nameOf(key, field),
      schema: field.required && fallback === undefined ? whole : whole.optional(),
      read: (value: unknown): unknown =>
        value === undefined
          ? fallback
          : many
            ? (value as never[]).map((item) => toData(item))
            : toData(value as never),
    };
  });
  return {
    fields: Object.fromEntries(all.map(({ name, schema }) => [name, schema])),
    toData: (args) =>
      Object.fromEntries(
        all
          .map(({ key, name, read }) => [key, read(args[name])] as const)
          .filter(([, value]) => value !== undefined),
      ),
  };
}
