// Lives a month through the whole of Homie. The people go by what they see and hear, and never by Homie's state.
import {
  type Caller,
  clamp,
  days,
  hours,
  minutes,
  type Random,
  Store,
  seconds,
  seededRandom,
} from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import { CLOUDY_MONDAY, type FakeClock, fakeClock } from "../../test/support/fake-clock.js";
import { type HomieRig, openHomie } from "../../test/support/homie-rig.js";
import { HAND_SPREAD, type Occasion, READING_LIGHT, scatter, TOLERANCE } from "./household.js";

const MIDNIGHT = CLOUDY_MONDAY - hours(7);
const MOST_TRIES = 3;
const LAMPS: Record<string, string[]> = {
  Bedroom: ["light.bedside"],
  "Living Room": ["light.ceiling", "light.pendant", "light.shelf", "light.tv_backlight"],
};
const speakerOf = (room: string): string =>
  `media_player.${room === "Bedroom" ? "bedroom" : "lounge"}_speaker`;

const HOME: HomeFile = {
  expose: "all",
  areas: Object.keys(LAMPS).map((name, index) => ({ id: `room_${index}`, name })),
  entities: Object.entries(LAMPS).flatMap(([room, lamps], index) => [
    ...lamps.map((entity_id) => ({ entity_id, area: `room_${index}`, state: "off" })),
    {
      entity_id: speakerOf(room),
      area: `room_${index}`,
      state: "idle",
      playlists: ["Wake Up Gently", "Morning Energy", "Lazy Sunday", "Rain", "Cinematic"],
    },
  ]),
};

/** One thing that a person minds. Each word or turn of the hand is one correction. */
interface Concern {
  /** Above 0 if they want more, below if less, and 0 if it will do. */
  lack(): number;
  words: readonly [less: string, more: string];
  byHand(miss: number): void;
}

function concernsOf({ house }: HomieRig, { room, lamp, taste }: Occasion): Concern[] {
  const lit = (): string[] => (LAMPS[room] ?? []).filter((id) => house.physical(id).on);
  const brightnessOf = (id: string): number => house.physical(id).brightness ?? 100;
  const beyond = (gap: number, tolerance: number): number => (Math.abs(gap) > tolerance ? gap : 0);
  const lackOf = (wanted: number, seen: number): number =>
    beyond(Math.log(wanted / seen), Math.log(TOLERANCE.factor));
  const { brightness, volume, kelvin, off } = taste;
  const concerns: Concern[] = [];
  if (off)
    concerns.push({
      lack: () => -Number(house.physical(off).on),
      words: [`turn off the ${off.replace("light.", "")}`, ""],
      byHand: () => house.byHand(off, { state: "off" }),
    });
  if (brightness)
    concerns.push({
      lack: () => lackOf(brightness, brightnessOf(lamp)),
      words: ["dimmer", "brighter"],
      byHand(miss) {
        const factor = (brightness * miss) / brightnessOf(lamp);
        for (const id of lit())
          house.byHand(id, {
            attributes: { brightness: Math.round(clamp(brightnessOf(id) * factor, 1, 100) * 2.55) },
          });
      },
    });
  if (kelvin)
    concerns.push({
      lack: () =>
        beyond(1e6 / kelvin - 1e6 / Number(house.state(lamp).attributes.color_temp_kelvin), TOLERANCE.mireds),
      words: ["cooler", "warmer"],
      byHand(miss) {
        for (const id of lit())
          house.byHand(id, { attributes: { color_temp_kelvin: Math.round(kelvin * miss) } });
      },
    });
  if (volume)
    concerns.push({
      lack: () => lackOf(volume, house.physical(speakerOf(room)).volume ?? volume),
      words: ["quieter", "louder"],
      byHand: (miss) =>
        house.byHand(speakerOf(room), { attributes: { volume_level: Math.round(volume * miss) / 100 } }),
    });
  return concerns;
}

/** A dark lamp or a silent speaker has no level to correct, so to learn one away would pass for success. */
function missingFrom({ house }: HomieRig, { room, lamp, isDark, taste }: Occasion): string[] {
  const lamps = isDark ? [lamp] : (LAMPS[room] ?? []);
  const dark = lamps.filter((id) => id !== taste.off && !house.physical(id).on);
  return taste.volume && !house.physical(speakerOf(room)).playing ? [...dark, speakerOf(room)] : dark;
}

async function live(rig: HomieRig, clock: FakeClock, occasion: Occasion, random: Random): Promise<number> {
  const { person, room, uses, ends } = occasion;
  const caller: Caller = { name: person, kind: "person", scope: {} };
  const say = (text: string) => rig.say(text, { caller, room, sender: { id: person } });
  const { outcome, reply } = await say(occasion.say);
  if (outcome !== "started")
    throw new Error(`${occasion.say} did not start on day ${occasion.day}: ${reply}`);
  await clock.advance(seconds(occasion.judgesAfterSeconds));
  const missing = missingFrom(rig, occasion);
  if (missing.length > 0)
    throw new Error(`${occasion.say} played without ${missing.join(" and ")} on day ${occasion.day}.`);

  let corrections = 0;
  for (const concern of occasion.isIdle ? [] : concernsOf(rig, occasion)) {
    for (let tries = 0; tries < MOST_TRIES && concern.lack() !== 0; tries += 1) {
      corrections += 1;
      if (uses === "hands") concern.byHand(scatter(random, HAND_SPREAD));
      else await say(concern.words[concern.lack() > 0 ? 1 : 0]);
      await clock.advance(seconds(4));
    }
  }
  await clock.advance(seconds(6));
  // The rest of the run is not judged, and a flicker is dear to play, so the wall clock skips it.
  clock.jump(minutes(2));
  await clock.advance(seconds(2));
  if (ends === "switching off") {
    for (const id of LAMPS[room] ?? []) rig.house.byHand(id, { state: "off" });
    rig.house.byHand(speakerOf(room), { state: "paused" });
    await clock.advance(seconds(10));
  }
  await say(ends === "undo" ? "undo" : "stop");
  await clock.advance(seconds(12));
  for (const id of LAMPS[room] ?? []) rig.house.byHand(id, { state: "off" });
  await clock.advance(seconds(1));
  return corrections;
}

export interface Lived {
  occasion: Occasion;
  corrections: number;
}

export async function liveMonth(month: readonly Occasion[], learning: boolean): Promise<Lived[]> {
  const [clock, store] = [fakeClock(MIDNIGHT), new Store(":memory:")];
  const files = { "experiences/reading-light.yaml": READING_LIGHT };
  await using rig = await openHomie({ home: HOME, config: `learning: ${learning}`, clock, store, files });
  const lived: Lived[] = [];
  for (const occasion of month) {
    // Nothing happens between runs, so the wall clock skips there.
    clock.jump(MIDNIGHT + days(occasion.day) + hours(occasion.hour) - clock.now());
    await clock.advance(seconds(5));
    lived.push({ occasion, corrections: await live(rig, clock, occasion, seededRandom(occasion.handSeed)) });
  }
  return lived;
}
