import { OWNER } from "@homie/core";
import { House, profileNamed } from "@homie/simulator";
import { fakeClock } from "#test/support/fake-clock.js";
import { type HandRun, handRun, PROFILES, UNTELLABLE } from "#test/timeline/hand-runs.js";
import { rig } from "#test/timeline/rig.js";
import type { Figure } from "../figure.js";

const SUNRISE = { from: 5, to: 80, seconds: 600 };
const HAND_RUNS = 1000;
const FADING = ["hue", "zha", "z2m", "lifx", "wled", "slow", "polled"];
const STEPPED = ["govee", "matter", "sengled", "ikea"];

/** From dark, as Good Morning plays it: a set, then one ramp of brightness and colour. */
async function sunrise(profile: string) {
  const { from, to, seconds } = SUNRISE;
  const [clock, entityId] = [fakeClock(), "light.lamp"];
  const house = new House({ home: { entities: [{ entity_id: entityId, state: "off", profile }] }, clock });
  const bridge = rig({ at: house, clock });
  await clock.until(bridge.start());
  const set = { type: "set", to: { brightness: from, color: { rgb: [255, 120, 20] } } } as const;
  const ramp = {
    type: "ramp",
    to: { brightness: to, color: { kelvin: 5000 } },
    durationMs: seconds * 1000,
  } as const;
  void bridge.timeline.play(
    [set, ramp].map((change) => ({ entityId, change, delayMs: 0 })),
    { caller: OWNER },
  );
  let error = 0;
  for (let second = 1; second <= seconds; second += 1) {
    await clock.advance(1000);
    const wanted = (from ** 0.5 + ((to ** 0.5 - from ** 0.5) * second) / seconds) ** 2;
    error = Math.max(error, Math.abs((house.physical(entityId).brightness ?? 0) - wanted));
  }
  await clock.advance(60_000 + profileNamed(profile).report_delay_ms);
  await bridge.close();
  house.close();
  const longestFade = Math.max(...house.commands.map(({ data }) => Number(data.transition ?? 0)));
  return { error, commands: house.calls.length, longestFade };
}

export async function sunrises(): Promise<Figure[]> {
  const worst = async (profiles: string[]) => {
    const runs = await Promise.all(profiles.map(sunrise));
    return {
      error: Math.max(...runs.map((run) => run.error)),
      commands: Math.max(...runs.map((run) => run.commands)),
      longestFade: Math.max(...runs.map((run) => run.longestFade)),
      note: `worst of ${profiles.join(", ")}`,
    };
  };
  const [fading, stepped] = [await worst(FADING), await worst(STEPPED)];
  return [
    {
      name: "Ten-minute sunrise, with transitions: furthest from its curve",
      value: fading.error,
      unit: "points",
      target: { atMost: 2 },
      note: fading.note,
    },
    {
      name: "Ten-minute sunrise, with transitions: commands",
      value: fading.commands,
      unit: "",
      target: { atMost: 60 },
    },
    {
      name: "Ten-minute sunrise, with transitions: longest step",
      value: fading.longestFade,
      unit: "s",
      target: { atMost: 10 },
    },
    {
      name: "Ten-minute sunrise, in steps: furthest from its curve",
      value: stepped.error,
      unit: "points",
      target: { atMost: 2 },
      note: stepped.note,
    },
    { name: "Ten-minute sunrise, in steps: commands", value: stepped.commands, unit: "" },
  ];
}

export async function hands(): Promise<Figure[]> {
  const runs: HandRun[] = [];
  for (let seed = 0; seed < HAND_RUNS; seed += 1) runs.push(await handRun(seed));
  const count = (among: HandRun[], is: (run: HandRun) => unknown) => among.filter(is).length;
  const figure = (name: string, among: HandRun[]) => ({
    name,
    value: count(among, (run) => run.commandsAfter > 0),
    unit: "",
    detail: `of ${count(among, (run) => run.reported)}`,
  });
  const unreported = runs.filter((run) => run.hand && !run.reported);
  return [
    {
      name: "False releases",
      value: count(runs, (run) => run.falseRelease),
      unit: "",
      target: { atMost: 0 },
      detail: `of ${HAND_RUNS} runs on ${PROFILES.length} profiles`,
    },
    {
      ...figure(
        "A command after a hand was reported",
        runs.filter(({ profile }) => !UNTELLABLE.includes(profile)),
      ),
      target: { atMost: 0 },
    },
    figure(
      `The same on ${UNTELLABLE.join(" and ")}, which cannot always be told`,
      runs.filter(({ profile }) => UNTELLABLE.includes(profile)),
    ),
    {
      name: "A hand that Home Assistant never reported",
      value: unreported.length,
      unit: "",
      detail: [...new Set(unreported.map(({ profile }) => profile))].sort().join(", "),
    },
  ];
}
