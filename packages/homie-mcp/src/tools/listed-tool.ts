import { isRecord, type Tool } from "@homie/core";
import { z } from "zod";

export interface InputSchema {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A tool as a client sees it. */
export interface ListedTool {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: Tool["annotations"];
}

/** Leaves out what costs a model context and tells it nothing. The zod schema still checks it. */
function trim({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.format) delete jsonSchema.pattern;
  // Some clients drop a whole server over an empty schema, which is how zod says "any other keys".
  if (isRecord(jsonSchema.additionalProperties) && Object.keys(jsonSchema.additionalProperties).length === 0)
    jsonSchema.additionalProperties = true;
}

const listings = new WeakMap<Tool, ListedTool>();

export function toListed(tool: Tool): ListedTool {
  let listed = listings.get(tool);
  if (!listed) {
    const { $schema: _, ...schema } = z.toJSONSchema(tool.input, { io: "input", override: trim });
    const { name, description, annotations } = tool;
    listed = { name, description, inputSchema: schema as InputSchema, annotations };
    listings.set(tool, listed);
  }
  return listed;
}
