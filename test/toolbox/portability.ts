import { isRecord } from "@homie/core";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
const UNPORTABLE = ["anyOf", "allOf", "oneOf", "not", "propertyNames", "$ref", "$defs", "prefixItems"];

function faultsIn(schema: unknown, path: string): string[] {
  if (!isRecord(schema) || !TYPES.includes(schema.type as string)) return [`${path} has no single type`];
  const properties = isRecord(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required : [];
  return [
    ...UNPORTABLE.filter((keyword) => keyword in schema).map((keyword) => `${path} uses ${keyword}`),
    ...(isRecord(schema.additionalProperties) ? [`${path} has a schema for other keys`] : []),
    ...(Array.isArray(schema.enum) && schema.enum.length === 0 ? [`${path} has an empty enum`] : []),
    ...(schema.type === "array" ? faultsIn(schema.items, `${path}[]`) : []),
    ...required.filter((key) => !(key in properties)).map((key) => `${path} requires the unknown ${key}`),
    ...Object.entries(properties).flatMap(([key, property]) =>
      /^[\w.-]{1,64}$/.test(key) ? faultsIn(property, `${path}.${key}`) : [`${path} has the key ${key}`],
    ),
  ];
}

/** Whatever in these tools would make some client drop the whole server. */
export function portabilityFaults(tools: readonly { name: string; inputSchema: unknown }[]): string[] {
  return tools.flatMap(({ name, inputSchema }, at) => [
    ...(/^[a-z]\w{0,39}$/.test(name) ? [] : [`${name} is not a portable name`]),
    ...(tools.findIndex((other) => other.name === name) === at ? [] : [`${name} is there twice`]),
    ...faultsIn(inputSchema, name),
  ]);
}
