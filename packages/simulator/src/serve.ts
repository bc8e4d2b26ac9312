import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, HomieError, messageOf } from "@homie/core";
import { CAMERA_GIF, picturePathOf } from "./domains/camera.js";
import type { House } from "./house.js";

const LARGEST_MESSAGE_BYTES = 4 * 1024 * 1024;

export interface ServedHouse {
  /** What `HA_URL` would be, such as `http://127.0.0.1:8123`. */
  url: string;
  close(): Promise<void>;
}

/** Serves the house at `/api/websocket`, and its cameras' pictures. With no port, it takes a free one. */
export async function serveHouse(
  house: House,
  { port = 0, host = "127.0.0.1" }: { port?: number; host?: string } = {},
): Promise<ServedHouse> {
  const { WebSocketServer } = await import("ws");
  const server = createServer(({ url }, response) => {
    if ([...house.hub.entities.keys()].some((id) => id.startsWith("camera.") && picturePathOf(id) === url))
      response.writeHead(200, { "content-type": "image/gif" }).end(CAMERA_GIF);
    else
      response
        .writeHead(404, { "content-type": "text/plain" })
        .end("This simulated house speaks only WebSocket, at /api/websocket.\n");
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = codeOf(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new HomieError(
      "cannot_listen",
      `The house cannot listen on ${host}:${port}: ${cause}. Choose another port.`,
    );
  }

  const sockets = new WebSocketServer({ server, path: "/api/websocket", maxPayload: LARGEST_MESSAGE_BYTES });
  sockets.on("connection", (client) => {
    const inner = house.connect();
    inner.addEventListener("message", ({ data }) => client.send(data));
    inner.addEventListener("close", ({ code }) => (code === 1000 ? client.close() : client.terminate()));
    client.on("message", (data: Buffer) => inner.send(data.toString()));
    client.on("close", () => inner.terminate());
    client.on("error", () => inner.terminate());
  });

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      for (const client of sockets.clients) client.terminate();
      sockets.close();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
