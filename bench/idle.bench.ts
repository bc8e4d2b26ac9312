import { existsSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { largeHome } from "@homie/simulator";
import type { Figure } from "./figure.js";
import { SIZES } from "./runner/sections.js";
import {
  homie,
  residentMegabytes,
  runOnceFirst,
  type Server,
  sayTo,
  servedHouse,
  start,
  untilAsleep,
} from "./support/servers.js";

const SETTLING_MS = 10_000;
const IDLE_MS = 60_000;
const MS_A_TICK = 10;

/** User and system time. Only Linux tells it this finely. */
function processorMs({ pid }: Server): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) * MS_A_TICK;
}

async function memory(name: string, server: Server, entities: number): Promise<Figure> {
  const note = await untilAsleep(server);
  await delay(SETTLING_MS);
  return { name, entities, value: residentMegabytes(server), unit: "MB", target: { atMost: 150 }, note };
}

async function idle(entities: number): Promise<Figure[]> {
  await using served = await servedHouse(largeHome(entities));
  const launch = homie("homie start", served);
  await runOnceFirst(launch);
  await using server = await start(launch);
  const { outcome, reply } = await sayTo(server, "turn the bedroom ceiling on in two hours");
  if (outcome !== "done") throw new Error(`No cue is waiting: ${reply}`);
  const resident = await memory("Resident: `homie start`", server, entities);
  if (!existsSync("/proc/self/stat")) return [resident];
  const [beforeMs, startedAt] = [processorMs(server), performance.now()];
  await delay(IDLE_MS);
  const value = (100 * (processorMs(server) - beforeMs)) / (performance.now() - startedAt);
  return [resident, { name: "CPU, of one core", entities, value, unit: "%", target: { atMost: 1 } }];
}

async function demo(): Promise<Figure[]> {
  const launch = homie("homie demo", undefined);
  await runOnceFirst(launch);
  await using server = await start(launch);
  return [await memory("Resident: `homie demo`, playing, with the house inside it", server, SIZES[0])];
}

/** Real processes that have nothing to do, so they all wait at once. */
export default async function (): Promise<Figure[]> {
  return (await Promise.all([...SIZES.map(idle), demo()])).flat();
}
