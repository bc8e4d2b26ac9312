import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { HomieError, messageOf, validate } from "@homie/core";
import type { Environment } from "@homie/mcp";
import { getRequestListener } from "@hono/node-server";
import { z } from "zod";
import type { App } from "./site.js";

const SUPERVISOR = "172.30.32.2";
const variables = z.object({
  HOMIE_INGRESS_PORT: z.int().min(0).max(65_535),
  HOMIE_INGRESS_FROM: z.ipv4().default(SUPERVISOR),
});

/** Home Assistant has signed the person in, so the one check is that a connection is really the Supervisor's. */
export async function listenForIngress(
  { HOMIE_INGRESS_PORT, HOMIE_INGRESS_FROM }: Environment,
  signal: AbortSignal,
  app: () => Promise<App>,
): Promise<number> {
  const { HOMIE_INGRESS_PORT: port, HOMIE_INGRESS_FROM: from } = validate(variables, {
    HOMIE_INGRESS_PORT,
    HOMIE_INGRESS_FROM,
  });
  const answer = getRequestListener(async (request, env) => (await app()).fetch(request, env));
  const server = createServer((request, response) => {
    if (request.socket.remoteAddress === from) void answer(request, response);
    else response.writeHead(403).end("Open Homie from Home Assistant's sidebar.");
  });
  try {
    await once(server.listen(port, from.startsWith("127.") ? "127.0.0.1" : "0.0.0.0"), "listening");
  } catch (error) {
    throw new HomieError(
      "cannot_listen",
      `Cannot listen for ingress on port ${port}: ${messageOf(error)}. Change HOMIE_INGRESS_PORT.`,
    );
  }
  signal.addEventListener("abort", () => {
    server.close();
    server.closeAllConnections();
  });
  return (server.address() as AddressInfo).port;
}
