import { setTimeout as delay } from "node:timers/promises";
import { largeHome } from "@homie/simulator";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { openHomie } from "#test/support/homie-rig.js";
import { waitFor } from "#test/support/wait-for.js";
import { type Figure, median, percentile } from "./figure.js";
import { HUGE } from "./runner/sections.js";
import { untilLampCommand } from "./support/lamp-command.js";

const TRIALS = 20;
const DEATHS = 3;
// No tokenizer for Claude is public. English and JSON run at over three characters a token.
const CHARACTERS_A_TOKEN = 3;

async function firstLight(
  brain: string,
  entities: number,
  env: Record<string, string> = {},
): Promise<Figure> {
  await using rig = await openHomie({ home: largeHome(entities), env });
  const say = (text: string) => rig.say(text, { room: "Bedroom" });
  await delay(1000);
  const samples: number[] = [];
  while (samples.length < TRIALS) {
    // With a slow model the reply comes long after the light.
    samples.push(await untilLampCommand(rig.house, () => void say("Good Morning")));
    await delay(100);
    await say("undo");
    // Any sooner, and the flash limit would hold the next light back.
    await delay(500);
  }
  return {
    name: `Request to first light command, p95: ${brain}`,
    value: percentile(samples, 0.95),
    unit: "ms",
    target: { atMost: 100 },
    note: `median ${median(samples)} ms`,
  };
}

async function compensation(entities: number): Promise<Figure> {
  await using rig = await openHomie({ home: largeHome(entities) });
  const { house, homie } = rig;
  const samples: number[] = [];
  while (samples.length < DEATHS) {
    await rig.say("Game Day", { room: "Living Room" });
    await delay(1500);
    const dying = homie.book.active()[0]?.plan.stage.lamps[0]?.devices[0]?.id ?? "";
    samples.push(await untilLampCommand(house, () => house.unplug(dying)));
    house.plugIn(dying);
    await rig.say("undo", { room: "Living Room" });
    await delay(1000);
  }
  return {
    name: "A lamp dies to the first compensating command, worst",
    value: Math.max(...samples),
    unit: "ms",
    target: { atMost: 2000 },
  };
}

async function firstPrompt(entities: number): Promise<Figure> {
  const plan = {
    reasons: [],
    phases: [
      { name: "wake", start_seconds: 0 },
      { name: "active", start_seconds: 600 },
    ],
    light: "Raise the lamps like a sunrise.",
    sound: "Fade gentle music in.",
    screen: "Show the weather on the screen.",
  };
  const api = await startMessagesApi(({ agent }) =>
    agent === "kai" ? { calls: [["write_plan", plan]] } : { status: 401 },
  );
  await using _ = { [Symbol.asyncDispose]: () => api.close() };
  await using rig = await openHomie({ home: largeHome(entities), env: api.env });
  const { book, team } = rig.homie;
  await rig.say("Good Morning", { room: "Bedroom" });
  await waitFor("the specialists", () => book.active().every((run) => !team.isWorkingOn(run)));
  const sizes = api.turns
    .filter(({ agent }) => agent !== "kai")
    .map(({ agent, request }) => ({
      agent,
      tokens: Math.ceil(JSON.stringify(request).length / CHARACTERS_A_TOKEN),
    }));
  if (sizes.length === 0) throw new Error("No specialist was prompted, so nothing was measured.");
  return {
    name: "A specialist's first prompt, largest",
    value: Math.max(...sizes.map(({ tokens }) => tokens)),
    unit: "tokens",
    target: { atMost: 4000 },
    note: sizes.map(({ agent, tokens }) => `${agent} ${tokens}`).join(", "),
  };
}

export default async function (entities: number): Promise<Figure[]> {
  if (entities === HUGE) return [await firstPrompt(entities)];
  const slowModel = await startMessagesApi(() => delay(5000, { status: 529 }, { ref: false }));
  await using _ = { [Symbol.asyncDispose]: () => slowModel.close() };
  return [
    await firstLight("the built-in brain", entities),
    await firstLight("a model that takes 5 s", entities, slowModel.env),
    await compensation(entities),
    await firstPrompt(entities),
  ];
}
