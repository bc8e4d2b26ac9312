import { z } from "zod";
import { SENSES } from "../plan.js";
import { CUE_SCHEMAS } from "./cues.js";
import { experienceShape } from "./experience.js";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const KINDS = [...SENSES, "further"] as const;
const PARAMETER: JsonSchema = { type: "string", pattern: "\\$[A-Za-z]" };

const toJson = (schema: z.ZodType): JsonSchema => z.toJSONSchema(schema, { io: "input", target: "draft-7" });
const child = (schema: JsonSchema, key: string): JsonSchema => schema.properties?.[key] as JsonSchema;

function cueSchema(sense: keyof typeof CUE_SCHEMAS): JsonSchema {
  const { properties = {}, required } = toJson(CUE_SCHEMAS[sense]);
  const orParameter = Object.entries(properties as Record<string, JsonSchema>).map(
    ([key, { description, ...field }]) => [key, { description, anyOf: [field, PARAMETER] }],
  );
  return {
    type: "object",
    properties: Object.fromEntries(orParameter),
    required,
    additionalProperties: sense === "further",
  };
}

/** A list of one may be written as just that item. */
function allowSingles(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(allowSingles);
  if (typeof schema !== "object" || schema === null) return schema;
  const loosened: JsonSchema = Object.fromEntries(
    Object.entries(schema).map(([key, inner]) => [key, allowSingles(inner)]),
  );
  const { description, ...list } = loosened;
  return loosened.type === "array" ? { description, anyOf: [list, loosened.items] } : loosened;
}

/** For editors. `homie check` goes further: it also reads colours, lengths and parameters. */
export function experienceJsonSchema(): unknown {
  const schema = toJson(experienceShape);
  for (const section of ["phases", "reactions"]) {
    const parts = child(schema, section).items as JsonSchema;
    for (const kind of KINDS) {
      const part =
        kind === "further" ? (child(parts, "with").additionalProperties as JsonSchema) : child(parts, kind);
      child(part, "cues").items = { $ref: `#/definitions/${kind}_cue` };
    }
  }
  const definitions = Object.fromEntries(KINDS.map((kind) => [`${kind}_cue`, cueSchema(kind)]));
  return allowSingles({ title: "Homie experience", ...schema, definitions });
}
