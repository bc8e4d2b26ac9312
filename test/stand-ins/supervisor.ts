import type { House } from "@homie/simulator";
import { WebSocketServer } from "ws";
import { sendJson, serveLoopback } from "./loopback.js";

export const SUPERVISOR_TOKEN = "stand-in-supervisor-token";

/** What an add-on sees of the Supervisor: two of its routes, and its proxy to Home Assistant, which swaps the token. */
export async function startSupervisor(house: House, ingressPort: number) {
  const answers: Record<string, unknown> = {
    "/addons/self/info": { ingress_port: ingressPort },
    "/network/info": {
      interfaces: [
        { interface: "wlan0", primary: false, ipv4: null },
        { interface: "eth0", primary: true, ipv4: { address: ["127.0.0.1/8"] } },
      ],
    },
  };
  const { server, url, close } = await serveLoopback(({ url: path = "", headers }, _, response) => {
    if (headers.authorization !== `Bearer ${SUPERVISOR_TOKEN}`)
      return sendJson(response, 401, { result: "error" });
    const data = answers[path];
    sendJson(response, data ? 200 : 404, { result: data ? "ok" : "error", data });
  });
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (client, request) => {
    if (!/^\/core(\/api)?\/websocket$/.test(request.url ?? "")) return client.terminate();
    const core = house.connect();
    core.addEventListener("message", ({ data }) => client.send(data));
    client.on("message", (data: Buffer) => {
      const message = JSON.parse(data.toString());
      if (message.type === "auth")
        message.access_token = message.access_token === SUPERVISOR_TOKEN ? "demo" : "";
      core.send(JSON.stringify(message));
    });
    client.on("close", () => core.terminate()).on("error", () => core.terminate());
  });
  return {
    url,
    close() {
      for (const client of sockets.clients) client.terminate();
      return close();
    },
  };
}
