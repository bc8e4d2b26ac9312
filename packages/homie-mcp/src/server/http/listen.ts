import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, HomieError, limitConnections, messageOf, seconds } from "@homie/core";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { type Address, hostAndPort } from "./addresses.js";
import type { Authorized } from "./context.js";

export interface Listener {
  address: Address;
  close(): Promise<void>;
}

export const MOST_CONNECTIONS = 2000;
export const LARGEST_HEADERS_BYTES = 16 * 1024;
export const MAIN_SETTING = "HOMIE_PORT or HOMIE_HOST";

const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: "another program has that port",
  EACCES: "this user may not use that port",
  EADDRNOTAVAIL: "that is not an address of this machine",
  ENOTFOUND: "that name is not known",
};

/** `setting` is what the owner should change if the address cannot be had. */
export async function listen(
  app: Hono<Authorized>,
  { host, port }: Address,
  setting: string,
): Promise<Listener> {
  const answer = getRequestListener(app.fetch);
  const server = createServer(
    // Longer than clients and proxies keep an idle connection, so none is closed under a new request.
    {
      keepAliveTimeout: seconds(75),
      keepAlive: true,
      keepAliveInitialDelay: seconds(30),
      maxHeaderSize: LARGEST_HEADERS_BYTES,
    },
    (request, response) => void answer(request, response),
  );
  limitConnections(server, MOST_CONNECTIONS);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new HomieError(
      codeOf(error) === "EADDRINUSE" ? "port_taken" : "cannot_listen",
      `Cannot listen on ${hostAndPort({ host, port })}: ${CAUSES[codeOf(error)] ?? messageOf(error)}. Change ${setting}.`,
    );
  }
  return {
    address: { host, port: (server.address() as AddressInfo).port },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
