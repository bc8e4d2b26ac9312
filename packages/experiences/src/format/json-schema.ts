import { z } from "zod";
import { SENSES, type Sense } from "../plan.js";
import { CUE_SCHEMAS } from "./cues.js";
import { experienceShape } from "./experience.js";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const PARAMETER: JsonSchema = { type: "string", pattern: "\\$[A-Za-z]" };

const toJson = (schema: z.ZodType): JsonSchema => z.toJSONSchema(schema, { io: "input", target: "draft-7" });
const child = (schema: JsonSchema, key: string): JsonSchema => schema.properties?.[key] as JsonSchema;

function cueSchema(sense: Sense): JsonSchema {
  const { properties = {}, required } = toJson(CUE_SCHEMAS[sense]);
  const orParameter = Object.entries(properties as Record<string, JsonSchema>).map(
    ([key, { description, ...field }]) => [key, { description, anyOf: [field, PARAMETER] }],
  );
  return {
    type: "object",
    properties: Object.fromEntries(orParameter),
    required,
    additionalProperties: false,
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
    for (const sense of SENSES) {
      child(child(child(schema, section).items as JsonSchema, sense), "cues").items = {
        $ref: `#/definitions/${sense}_cue`,
      };
    }
  }
  const definitions = Object.fromEntries(SENSES.map((sense) => [`${sense}_cue`, cueSchema(sense)]));
  return allowSingles({ title: "Homie experience", ...schema, definitions });
}
