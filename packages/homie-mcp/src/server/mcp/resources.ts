import { quote } from "@homie/core";
import {
  isInputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
} from "@modelcontextprotocol/server";
import type { ToolService } from "./service.js";

const mimeType = "application/json";

// Each resource is the result of a tool, so that one scope check covers both.
const SOURCES: readonly { tool: string; resource: Resource }[] = [
  {
    tool: "get_home",
    resource: {
      uri: "homie://home",
      name: "home",
      title: "The home",
      description: "The rooms and devices that this client may see.",
      mimeType,
    },
  },
  {
    tool: "list_cues",
    resource: {
      uri: "homie://timeline",
      name: "timeline",
      title: "The timeline",
      description: "The fades and delayed actions that are waiting or playing.",
      mimeType,
    },
  },
];

export const RESOURCES = SOURCES.map(({ resource }) => resource);

export async function readResource(
  uri: string,
  service: ToolService,
  signal: AbortSignal,
): Promise<ReadResourceResult> {
  const source = SOURCES.find(({ resource }) => resource.uri === uri);
  if (!source) {
    const known = RESOURCES.map((resource) => resource.uri).join(", ");
    throw new ResourceNotFoundError(uri, `There is no resource ${quote(uri)}. Resources: ${known}.`);
  }
  const reply = await service.call({ name: source.tool, args: {}, meta: {}, signal, canAsk: false });
  if (isInputRequiredResult(reply) || reply.isError) {
    const [first] = isInputRequiredResult(reply) ? [] : reply.content;
    const cause = first?.type === "text" ? first.text : "It needs an approval.";
    throw new ProtocolError(ProtocolErrorCode.InternalError, `Cannot read ${uri}. ${cause}`);
  }
  return { contents: [{ uri, mimeType, text: JSON.stringify(reply.structuredContent) }] };
}
