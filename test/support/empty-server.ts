import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((_request, response) => response.writeHead(404, { connection: "close" }).end());
await once(server.listen(0, "127.0.0.1").unref(), "listening");

/** Answers 404 to everything. A rig whose house is in its own process still needs an address, and it must be ours. */
export const EMPTY_SERVER_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
