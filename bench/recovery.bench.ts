import { minutes, OWNER, seconds } from "@homie/core";
import { largeHome } from "@homie/simulator";
import { openBridge } from "#test/support/bridge-rig.js";
import { type FakeClock, fakeClock } from "#test/support/fake-clock.js";
import { openHomie } from "#test/support/homie-rig.js";
import type { Figure } from "./figure.js";

const LAMP = "light.bedroom_ceiling";
const SPEAKER = "media_player.bedroom_speaker";
const STEP_MS = 100;
const FREEZES = 14;

/** Infinite if it has not happened within a minute. */
async function secondsUntil(clock: FakeClock, hasHappened: () => boolean): Promise<number> {
  for (let waitedMs = 0; waitedMs < minutes(1); waitedMs += STEP_MS) {
    if (hasHappened()) return waitedMs / 1000;
    await clock.advance(STEP_MS);
  }
  return Number.POSITIVE_INFINITY;
}

async function frozenConnection(entities: number): Promise<Figure> {
  const clock = fakeClock();
  await using rig = await openBridge({ home: largeHome(entities), clock });
  const { home } = rig.bridge;
  const samples: number[] = [];
  while (samples.length < FREEZES) {
    // Each freeze falls at another point between two pings.
    await clock.advance(samples.length * 500);
    rig.house.freeze();
    samples.push(await secondsUntil(clock, () => home.trouble !== undefined));
    rig.house.thaw();
    await secondsUntil(clock, () => home.trouble === undefined);
  }
  const name = "A frozen connection is noticed, worst";
  return { name, value: Math.max(...samples), unit: "s", target: { atMost: 15 } };
}

async function expiredMusic(entities: number): Promise<Figure> {
  const clock = fakeClock();
  await using rig = await openHomie({ home: largeHome(entities), clock });
  const isPlaying = (): boolean => rig.house.state(SPEAKER).state === "playing";
  await rig.say("Good Morning", { room: "Bedroom" });
  await clock.advance(minutes(4));
  if (!isPlaying()) throw new Error("No music was playing, so nothing was measured.");
  rig.house.byHand(SPEAKER, { state: "idle" });
  const name = "The music stops at four minutes, to other music playing";
  return { name, value: await secondsUntil(clock, isPlaying), unit: "s", target: { atMost: 10 } };
}

/** A sequence asks for ten flashes a second. A flash is the lamp going from dim to bright. */
async function strobe(entities: number): Promise<Figure> {
  const clock = fakeClock();
  await using rig = await openBridge({ home: largeHome(entities), clock });
  const keyframes = Array.from({ length: 100 }, (_, at) => ({
    target: LAMP,
    at: at / 20,
    brightness: at % 2 ? 100 : 5,
  }));
  const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
  const { isError, text } = await clock.until(rig.bridge.toolbox.call("play_sequence", { keyframes }, call));
  if (isError) throw new Error(text);
  await clock.advance(seconds(6));
  const flashes = rig.house.commands
    .filter(({ data }) => Number(data.brightness ?? data.brightness_pct) > 50)
    .map(({ at }) => at);
  if (flashes.length === 0) throw new Error("The lamp never flashed, so nothing was measured.");
  const inSecondFrom = (from: number): number =>
    flashes.filter((at) => at >= from && at < from + 1000).length;
  const name = "Flashes in any second, when ten are asked for";
  return { name, value: Math.max(...flashes.map(inSecondFrom)), unit: "", target: { atMost: 3 } };
}

/** Bounds that Homie keeps by its clock, read off a simulated one. */
export default async function (entities: number): Promise<Figure[]> {
  return [await frozenConnection(entities), await expiredMusic(entities), await strobe(entities)];
}
