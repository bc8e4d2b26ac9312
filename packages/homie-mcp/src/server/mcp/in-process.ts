import type { Caller } from "@homie/core";
import { InMemoryTransport, type Transport } from "@modelcontextprotocol/server";
import type { Bridge } from "../../bridge.js";
import type { ToolFilter } from "../../tools/toolbox.js";
import { BridgeTools } from "./bridge-tools.js";
import { announcing, createMcpServer } from "./protocol.js";

let stdio: Promise<typeof import("@modelcontextprotocol/server/stdio")> | undefined;

/** A transport for the real MCP client, of either era, with no socket. Closing the client releases everything. */
export async function connectInProcess(
  bridge: Bridge,
  caller: Caller,
  filter: ToolFilter = {},
): Promise<Transport> {
  const { serveStdio } = await (stdio ??= import("@modelcontextprotocol/server/stdio"));
  const [clientEnd, transport] = InMemoryTransport.createLinkedPair();
  const tools = new BridgeTools(bridge);
  serveStdio(() => announcing(createMcpServer(tools.serviceFor(caller, filter)), tools.changed), {
    transport,
    onerror: (error) => bridge.logger.debug(`MCP: ${error.message}`),
  });
  const closeConnection = transport.onclose;
  transport.onclose = () => {
    tools.close();
    closeConnection?.();
  };
  return clientEnd;
}
