import { setTimeout as delay } from "node:timers/promises";
import { largeHome } from "@homie/simulator";
import { type Figure, median, timeMs } from "./figure.js";
import { SIZES } from "./runner/sections.js";
import { untilLampCommand } from "./support/lamp-command.js";
import { homie, runOnceFirst, sayTo, servedHouse, start } from "./support/servers.js";

const ROUNDS = 3;
const BEFORE_ASKING_MS = 2000;
const READY_TARGET = { atMost: 1500 };

const medianOf = (name: string, samples: number[], target?: Figure["target"]): Figure => ({
  name,
  value: median(samples),
  unit: "ms",
  target,
  note: `slowest of ${samples.length}: ${Math.round(Math.max(...samples))} ms`,
});

async function demo(): Promise<Figure> {
  const launch = homie("homie demo", undefined);
  await runOnceFirst(launch);
  const samples: number[] = [];
  while (samples.length < 2 * ROUNDS) {
    await using server = await start(launch);
    samples.push(server.readyMs);
  }
  return medianOf("Start to ready: `homie demo`, which also builds the house", samples, READY_TARGET);
}

/** From spawning `homie` until `/health` says that the home is loaded, and then the first request of that process. */
export default async function (entities: number): Promise<Figure[]> {
  await using served = await servedHouse(largeHome(entities));
  const launch = homie("homie start", served);
  await runOnceFirst(launch);
  const [ready, lit, answered]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < 2 * ROUNDS; round += 1) {
    await using server = await start(launch);
    ready.push(server.readyMs);
    // This also opens the connection that the request goes over.
    await (await fetch(`${server.url}/health`)).json();
    await delay(BEFORE_ASKING_MS);
    const say = async (text: string, wanted: string): Promise<void> => {
      const { outcome, reply } = await sayTo(server, text, "Bedroom");
      if (outcome !== wanted) throw new Error(`"${text}" gave: ${reply}`);
    };
    if (round % 2) answered.push(await timeMs(() => say(`dim the bedroom ceiling to ${20 + round}`, "done")));
    else {
      lit.push(await untilLampCommand(served.house, () => say("Good Morning", "started")));
      await sayTo(server, "undo", "Bedroom");
    }
  }
  return [
    medianOf("Start to ready: `homie start`", ready, READY_TARGET),
    ...(entities === SIZES[0] ? [await demo()] : []),
    medianOf("The first request after a start, to its first light command", lit, { atMost: 100 }),
    medianOf("The first plain request after a start, to its reply", answered),
  ];
}
