// An MCP server that hands a service call to Home Assistant, and checks, stores and observes nothing.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { WebSocket } from "ws";

const { HA_URL, HA_TOKEN, PORT } = process.env;
const socket = new WebSocket(`${HA_URL}/api/websocket`, { perMessageDeflate: false });
let lastId = 0;

const send = (message) =>
  new Promise((resolve) => {
    socket.once("message", resolve);
    socket.send(JSON.stringify(message));
  });

async function resultOf({ method, params }) {
  if (method === "initialize") {
    const serverInfo = { name: "pass-on", version: "1" };
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  const { domain, service, entity_id, data } = params.arguments;
  await send({
    id: ++lastId,
    type: "call_service",
    domain,
    service,
    target: { entity_id },
    service_data: data,
  });
  return { content: [{ type: "text", text: "Sent." }] };
}

async function answer(request, response) {
  if (request.method !== "POST") return response.writeHead(405).end();
  const { id, ...call } = await json(request);
  if (id === undefined) return response.writeHead(202).end();
  response.setHeader("content-type", "application/json");
  return response.end(JSON.stringify({ jsonrpc: "2.0", id, result: await resultOf(call) }));
}

await new Promise((resolve) => socket.once("message", resolve));
await send({ type: "auth", access_token: HA_TOKEN });
createServer((request, response) => void answer(request, response)).listen(Number(PORT), "127.0.0.1");
