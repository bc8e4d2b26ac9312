import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { seededRandom, systemClock } from "@homie/core";
import { House, serveHouse } from "@homie/simulator";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { waitFor } from "#test/support/wait-for.js";
import type { Figure } from "./figure.js";

const KILLS = 100;
const CUES_PER_LIFE = 6;
const LIFE_MS = 400;
const TOKEN = "bench-token-that-is-long-enough-for-homie";
const BIN = fileURLToPath(new URL("../bin/homie-mcp.js", import.meta.url));

/** Each cue has a device to itself, so that what became of it can be read off the house. */
const deviceOf = (index: number) => (index % 3 === 2 ? `button.b${index}` : `light.l${index}`);

async function startHomie(folder: string, haUrl: string) {
  const env = {
    HA_URL: haUrl,
    HA_TOKEN: "demo",
    HOMIE_TOKEN: TOKEN,
    HOMIE_STATE_DIR: folder,
    HOMIE_PORT: "0",
    HOMIE_SEARCH: "words",
  };
  const child = spawn(process.execPath, [BIN, "--http"], { cwd: folder, env, stdio: "ignore" });
  const ended = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  const address = async () => {
    const owner = JSON.parse(readFileSync(join(folder, "owner.json"), "utf8"));
    return owner.pid === child.pid && (await fetch(`${owner.url}/health`)).ok ? String(owner.url) : "";
  };
  try {
    const url = await waitFor("homie-mcp to start (is it built?)", () => address().catch(() => ""));
    const client = new Client({ name: "bench", version: "1.0.0" });
    const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
    const call = async (name: string, args: Record<string, unknown>) =>
      JSON.parse(JSON.stringify((await client.callTool({ name, arguments: args })).structuredContent));
    await call("list_cues", {});
    return { call, kill: () => kill().then(() => client.close()) };
  } catch (error) {
    await kill();
    throw error;
  }
}

export default async function (): Promise<Figure[]> {
  const random = seededRandom(5);
  const entities = Array.from({ length: KILLS * CUES_PER_LIFE }, (_, index) => ({
    entity_id: deviceOf(index),
    area: `room_${index % 50}`,
  }));
  const house = new House({ home: { entities }, clock: systemClock });
  const served = await serveHouse(house);
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  writeFileSync(join(folder, "homie.yaml"), "policy: { expose: everything, approvals: false }");
  const accepted: string[] = [];
  const statuses = new Map<string, string>();
  try {
    for (let life = 0; life < KILLS; life += 1) {
      const { call, kill } = await startHomie(folder, served.url);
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
    const { call, kill } = await startHomie(folder, served.url);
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
  } finally {
    await served.close();
    house.close();
    rmSync(folder, { recursive: true, force: true });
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
      name: "100 kills: accepted cues lost",
      value: accepted.filter((id) => !isKept(id)).length,
      unit: "cues",
      target: { atMost: 0 },
      note: `of ${accepted.length}; kill -9 of homie-mcp --http`,
    },
    {
      name: "100 kills: one-offs fired twice",
      value: allButtons.filter((id) => pressesOf(id) > 1).length,
      unit: "cues",
      target: { atMost: 0 },
      note: `of ${buttons.length}`,
    },
    {
      name: "100 kills: one-offs dropped and reported, not risked twice",
      value: buttons.filter((id) => pressesOf(id) === 0).length,
      unit: "cues",
    },
  ];
}
