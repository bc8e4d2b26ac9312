import { OWNER } from "@homie/core";
import { type Bridge, connectInProcess, type Entity } from "@homie/mcp";
import { largeHome } from "@homie/simulator";
import { Client } from "@modelcontextprotocol/client";
import { openBridge } from "#test/support/bridge-rig.js";
import { type Figure, median, timeMs } from "./figure.js";

const POLICY = "policy: {deny: {entities: ['*_camera'], labels: [Private]}, guard: {categories: [climate]}}";
const SAMPLES = 500;
const isLight = (entity: Entity): boolean => entity.domain === "light";

async function listBytes(bridge: Bridge): Promise<number> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(await connectInProcess(bridge, OWNER));
  const { tools } = await client.listTools().finally(() => client.close());
  return Buffer.byteLength(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );
}

/** What names, policy and the audit log add to a write. The timeline's own time is taken out. */
export default async function (entities: number): Promise<Figure[]> {
  await using tiny = await openBridge({ home: largeHome(1), config: POLICY });
  await using rig = await openBridge({ home: largeHome(entities), config: POLICY });
  const { targets, writer, policy, timeline } = rig.bridge;
  const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
  const options = { caller: OWNER, noun: "light", fits: isLight };
  const lights = policy.visible(OWNER).filter(isLight);
  async function timeEach(count: number, work: (light: Entity) => unknown): Promise<number> {
    const samples: number[] = [];
    for (const light of Array.from({ length: count }, (_, at) => lights[at % lights.length] ?? []).flat())
      samples.push(await timeMs(() => work(light)));
    return median(samples);
  }
  const indexMs = await timeEach(1, ({ name }) => targets.find(name, options));

  timeline.play = async (requests) => requests.map(({ entityId }) => ({ entityId, status: "done" }));
  const writeMs = await timeEach(SAMPLES, ({ name, room }) => {
    const found = targets.find(name, { ...options, room: room?.name });
    const change = { type: "set", to: { brightness: 50 } } as const;
    return writer.write(
      call,
      found.entities.map(({ id }) => ({ entityId: id, change, delayMs: 0 })),
    );
  });
  return [
    {
      name: "Default tool list: growth from a home of one entity",
      value: (await listBytes(rig.bridge)) - (await listBytes(tiny.bridge)),
      unit: "B",
      target: { atMost: 0 },
    },
    {
      name: "Name, policy and audit on a write, median",
      value: writeMs,
      unit: "ms",
      target: { atMost: 0.5 },
    },
    {
      name: "Resolving an inexact name, median",
      value: await timeEach(SAMPLES, ({ name }) => targets.find(`the ${name}`, options)),
      unit: "ms",
    },
    { name: "Resolving the first name after a start", value: indexMs, unit: "ms" },
  ];
}
