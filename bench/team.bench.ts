import { setTimeout as delay } from "node:timers/promises";
import { demoHome, type HomeFile, largeHome } from "@homie/simulator";
import { startMessagesApi } from "../test/stand-ins/messages-api.js";
import { waitFor } from "../test/support/wait-for.js";
import { type Figure, percentile } from "./figure.js";
import { type RunningHomie, runHomie } from "./running-homie.js";

const TRIALS = 20;
// No tokenizer for Claude is public. English and JSON run at over three characters a token.
const CHARACTERS_A_TOKEN = 3;

/** From `act` until the house's first command to a lamp after it. */
async function untilLampCommand({ house }: RunningHomie, act: () => unknown): Promise<number> {
  const startedAt = Date.now();
  act();
  const command = await waitFor("a lamp's command", () =>
    house.commands.find(({ at, entityId }) => at >= startedAt && entityId.startsWith("light.")),
  );
  return (command?.at ?? Number.NaN) - startedAt;
}

async function firstLight(name: string, home: HomeFile, env: Record<string, string> = {}): Promise<Figure[]> {
  const running = await runHomie(home, { env });
  const room = running.homie.bridge.home.entities().find((entity) => entity.domain === "light" && entity.room)
    ?.room?.name;
  await delay(1000);
  const samples: number[] = [];
  for (let trial = 0; trial < TRIALS; trial += 1) {
    samples.push(await untilLampCommand(running, () => running.say("Good Morning", room)));
    await delay(100);
    await running.say("undo", room);
    await delay(700);
  }
  await running.close();
  const target = { atMost: 100 };
  return [
    {
      name: `request to first light command, ${name}, p95`,
      value: percentile(samples, 0.95),
      unit: "ms",
      target,
      note: `${TRIALS} runs; the first took ${samples[0]} ms`,
    },
  ];
}

async function compensation(): Promise<Figure> {
  const running = await runHomie(demoHome());
  const samples: number[] = [];
  for (let trial = 0; trial < 5; trial += 1) {
    await running.say("Game Day", "Living Room");
    await delay(1500);
    const dying = running.homie.book.active()[0]?.plan.stage.lamps[0]?.devices[0]?.id ?? "";
    samples.push(await untilLampCommand(running, () => running.house.unplug(dying)));
    running.house.plugIn(dying);
    await running.say("undo", "Living Room");
    await delay(1000);
  }
  await running.close();
  return {
    name: "a lamp dies to the first compensating command, worst",
    value: Math.max(...samples),
    unit: "ms",
    target: { atMost: 2000 },
    note: "5 runs of Game Day",
  };
}

async function firstPrompt(): Promise<Figure> {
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
  const running = await runHomie(largeHome(5000), { env: api.env });
  await running.say(
    "Good Morning",
    running.homie.bridge.home
      .entities()
      .find((entity) => entity.attributes.device_class === "tv" && entity.room)?.room?.name,
  );
  await waitFor("the specialists", () =>
    running.homie.book.active().every((run) => !running.homie.team.isWorkingOn(run)),
  );
  const sizes = api.turns
    .filter(({ agent }) => agent !== "kai")
    .map(({ agent, request }) => ({
      agent,
      tokens: Math.ceil(JSON.stringify(request).length / CHARACTERS_A_TOKEN),
    }));
  await running.close();
  await api.close();
  const note = `estimated at ${CHARACTERS_A_TOKEN} characters a token: ${sizes.map(({ agent, tokens }) => `${agent} ${tokens}`).join(", ")}`;
  return {
    name: "a specialist's first prompt, 5,000 entities, largest",
    value: Math.max(...sizes.map(({ tokens }) => tokens)),
    unit: "tokens",
    target: { atMost: 4000 },
    note,
  };
}

export default async function (): Promise<Figure[]> {
  const slowModel = await startMessagesApi(() => delay(5000, { status: 529 }, { ref: false }));
  const figures = [
    ...(await firstLight("demo house", demoHome())),
    ...(await firstLight("a model that takes 5 s", demoHome(), slowModel.env)),
    ...(await firstLight("5,000 entities", largeHome(5000))),
    await compensation(),
    await firstPrompt(),
  ];
  await slowModel.close();
  return figures;
}
