import { OWNER } from "@homie/core";
import type { Bridge } from "@homie/mcp";

type Listed = Awaited<ReturnType<Bridge["toolbox"]["list"]>>[number];

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const INTRODUCTION = `# Tool reference

This page is generated from the tools' schemas. After changing a tool, update it with
\`npx vitest run --project fast test/toolbox/tool-reference --update\`.

\`delay\` and \`duration\` are in seconds, \`transition\` in milliseconds, brightness and volume in percent.
[Devices and search](devices.md) explains how the tools are named, filtered and found.`;

const cell = (text: string): string => text.replaceAll("|", "\\|").replaceAll("\n", " ");

function typeOf({ type, enum: options, minimum, maximum, items }: Schema): string {
  if (options) return options.map((option) => `\`${String(option)}\``).join(", ");
  if (items) return `list of ${typeOf(items)}`;
  if (minimum === undefined) return maximum === undefined ? String(type) : `${type}, up to ${maximum}`;
  return maximum === undefined ? `${type}, from ${minimum}` : `${type}, ${minimum} to ${maximum}`;
}

function rowsOf({ properties = {}, required = [] }: Schema, prefix = ""): string[] {
  return Object.entries(properties).flatMap(([name, own]) => {
    const notes = [own.description, own.default !== undefined && `Default: ${JSON.stringify(own.default)}`];
    const cells = [
      `\`${prefix}${name}\``,
      typeOf(own),
      required.includes(name) ? "yes" : "",
      notes.filter(Boolean).join(". "),
    ];
    return [
      `| ${cells.map(cell).join(" | ")} |`,
      ...rowsOf(own.items ?? own, `${prefix}${name}${own.items ? "[]" : ""}.`),
    ];
  });
}

function section({ name, description, inputSchema, annotations }: Listed): string {
  const rows = rowsOf(inputSchema);
  const table = ["| Argument | Type | Required | Notes |", "|---|---|---|---|", ...rows].join("\n");
  const text = annotations.readOnlyHint ? `${description} *Read-only.*` : description;
  return [`### \`${name}\``, text, ...(rows.length > 0 ? [table] : [])].join("\n\n");
}

/** The text of docs/tools.md. The bridge's home supplies an example of each kind of device. */
export async function toolReference({ toolbox }: Bridge): Promise<string> {
  const listed = await toolbox.list(OWNER);
  const rest = (await toolbox.list(OWNER, { sets: ["all"] })).filter((tool) => !listed.includes(tool));
  const isDevice = ({ name }: Listed): boolean => name.includes("__");
  const isHelper = ({ name }: Listed): boolean => name.startsWith("input_");
  const parts = [
    INTRODUCTION,
    "## The default list",
    ...listed.map(section),
    "## Other tools",
    "These are reached with `find_tools` and `call_tool`, or listed by a filter.",
    ...rest.filter((tool) => !isDevice(tool)).map(section),
    "## Devices",
    "An example of each kind. Your devices' tools have their own actions, ranges and options. Helpers such as\n`input_number` match their namesakes. The counter, the notifier and the siren are derived from Home\nAssistant's service descriptions.",
    ...rest.filter((tool) => isDevice(tool) && !isHelper(tool)).map(section),
  ];
  return `${parts.join("\n\n")}\n`;
}
