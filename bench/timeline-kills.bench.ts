import { setTimeout as delay } from "node:timers/promises";
import { seededRandom } from "@homie/core";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { waitFor } from "#test/support/wait-for.js";
import type { Figure } from "./figure.js";
import { homie, type Launch, servedHouse, start } from "./support/servers.js";

const KILLS = 100;
const CUES_PER_LIFE = 6;
const LIFE_MS = 400;
const CONFIG = "policy: { expose: everything, approvals: false }";

/** Each cue has a device to itself, so that what became of it can be read off the house. */
const deviceOf = (index: number) => (index % 3 === 2 ? `button.b${index}` : `light.l${index}`);

async function startHomie(launch: Launch) {
  const server = await start(launch);
  const client = new Client({ name: "bench", version: "1.0.0" });
  const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }));
  const call = async (name: string, args: Record<string, unknown>) =>
    JSON.parse(JSON.stringify((await client.callTool({ name, arguments: args })).structuredContent));
  await call("list_cues", {});
  return { call, kill: () => server.stop("SIGKILL").then(() => client.close()) };
}

export default async function (): Promise<Figure[]> {
  const random = seededRandom(5);
  const entities = Array.from({ length: KILLS * CUES_PER_LIFE }, (_, index) => ({
    entity_id: deviceOf(index),
    area: `room_${index % 50}`,
  }));
  await using served = await servedHouse({ entities });
  const { house } = served;
  const launch = homie("homie-mcp --http", served, { config: CONFIG, env: { HOMIE_SEARCH: "words" } });
  const accepted: string[] = [];
  const statuses = new Map<string, string>();
  for (let life = 0; life < KILLS; life += 1) {
    const { call, kill } = await startHomie(launch);
    const asking = Array.from({ length: CUES_PER_LIFE }, async (_, count) => {
      const id = deviceOf(life * CUES_PER_LIFE + count);
      const [askAtMs, seconds, duration] = [
        random() * LIFE_MS,
        0.01 + random() ** 3 * 3,
        (count % 2) * random() * 3,
      ];
      await delay(askAtMs / 2);
      const answer = id.startsWith("light.")
        ? await call("schedule_transition", { light: id, target_brightness: 60, delay: seconds, duration })
        : await call("call_tool", {
            name: id.replace(".", "__"),
            arguments: { action: "press", delay: seconds },
          });
      if (answer.cue_id) accepted.push(id);
    }).map((asked) => asked.catch(() => undefined));
    await delay(random() * LIFE_MS);
    await kill();
    await Promise.all(asking);
  }
  const { call, kill } = await startHomie(launch);
  try {
    await waitFor("the last cues to end", async () => (await call("list_cues", {})).total === 0);
    for (let cursor = "0"; cursor; ) {
      const page = await call("list_cues", { ended: true, limit: 100, cursor });
      for (const cue of page.cues) statuses.set(cue.entity_id, cue.status);
      cursor = page.next_cursor;
    }
  } finally {
    await kill();
  }

  const pressesOf = (id: string) => house.commands.filter(({ entityId }) => entityId === id).length;
  const buttons = accepted.filter((id) => id.startsWith("button."));
  const isKept = (id: string) =>
    buttons.includes(id)
      ? pressesOf(id) > 0 || statuses.get(id) === "dropped"
      : house.physical(id).brightness === 60 && statuses.get(id) === "done";
  const allButtons = entities.map(({ entity_id: id }) => id).filter((id) => id.startsWith("button."));
  return [
    {
      name: "Accepted cues lost",
      value: accepted.filter((id) => !isKept(id)).length,
      unit: "",
      target: { atMost: 0 },
      detail: `of ${accepted.length}`,
    },
    {
      name: "One-offs fired twice",
      value: allButtons.filter((id) => pressesOf(id) > 1).length,
      unit: "",
      target: { atMost: 0 },
      detail: `of ${buttons.length}`,
    },
    {
      name: "One-offs dropped and reported, not risked twice",
      value: buttons.filter((id) => pressesOf(id) === 0).length,
      unit: "",
    },
  ];
}
