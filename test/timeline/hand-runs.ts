import { colorDistance, OWNER, parseColor, type Random, seededRandom } from "@homie/core";
import { type Levels, readLevels } from "@homie/mcp";
import { House, PROFILE_NAMES, profileNamed } from "@homie/simulator";
import { fakeClock } from "#test/support/fake-clock.js";
import type { Change, CueRequest } from "../../packages/homie-mcp/src/timeline/cue.js";
import { rig } from "./rig.js";

const COLORS = ["deep_orange", "warm_orange", "soft_yellow", "warm_white", "daylight_white", "green"].map(
  parseColor,
);
const EFFECTS = ["flicker", "pulse", "breathe", "color_cycle", "lightning", "celebration"];
const BLUE = { rgb: [0, 0, 255] } as const;

/** A group of members is expanded, so only the members' profiles matter. */
export const PROFILES = [undefined, ...PROFILE_NAMES.filter((name) => name !== "hue_group")];

/** These report so seldom that a hand's level can be one that Homie itself sent since the last report. */
export const UNTELLABLE = ["polled", "speaker_polled"];

const between = (random: Random, low: number, high: number) => Math.round(low + random() * (high - low));
const oneOf = <Item>(random: Random, items: readonly Item[]) => items[Math.floor(random() * items.length)]!;

function randomChange(random: Random, isLamp: boolean): Change {
  const durationMs = between(random, 10, 90) * 1000;
  const kind = random();
  if (!isLamp) {
    const to = { volume: between(random, 5, 60) };
    return kind < 0.3 ? { type: "set", to } : { type: "ramp", to, durationMs };
  }
  const to = {
    brightness: random() < 0.1 ? 0 : between(random, 1, 100),
    color: random() < 0.5 ? oneOf(random, COLORS) : undefined,
  };
  if (kind < 0.25) return { type: "set", to, transitionMs: oneOf(random, [undefined, 1000, 4000]) };
  return kind < 0.85
    ? { type: "ramp", to, durationMs }
    : { type: "effect", effect: oneOf(random, EFFECTS), durationMs: durationMs / 4 };
}

/** What a person does: switches, or goes well away from where the device is. */
function randomHand(random: Random, house: House, id: string) {
  const { brightness, volume = 0 } = house.physical(id);
  if (brightness === undefined) {
    const wanted = Math.round(
      volume > 30 ? volume - between(random, 10, 25) : volume + between(random, 10, 25),
    );
    return {
      change: { attributes: { volume_level: wanted / 100 } },
      isSeen: (seen: Levels) => Math.abs(seen.volume! - wanted) < 2.5,
    };
  }
  const kind = random();
  if (brightness > 0 && kind < 0.45)
    return { change: { state: "off" }, isSeen: (seen: Levels) => seen.brightness === 0 };
  const hasColors = (house.state(id).attributes.supported_color_modes as string[]).some(
    (mode) => mode !== "color_temp",
  );
  if (brightness > 0 && kind < 0.65 && hasColors)
    return {
      change: { attributes: { rgb_color: BLUE.rgb } },
      isSeen: ({ color }: Levels) => color !== undefined && colorDistance(color, BLUE) < 0.06,
    };
  const wanted =
    brightness > 55 ? brightness - between(random, 25, 40) : brightness + between(random, 25, 40);
  const change = { state: "on", attributes: { brightness: Math.round(wanted * 2.55) } };
  return { change, isSeen: (seen: Levels) => Math.abs(seen.brightness! - wanted) < 1 };
}

export interface HandRun {
  seed: number;
  profile: string;
  playing?: string;
  hand?: string;
  /** Released with no hand. */
  falseRelease: boolean;
  /** The hand's change reached Homie, and was not overwritten by a command first. */
  reported: boolean;
  /** Calls after that, but for one that puts the person's value back. */
  commandsAfter: number;
}

/** Random cues on one device, and in two runs out of three a hand at a random moment. */
export async function handRun(seed: number): Promise<HandRun> {
  const random = seededRandom(seed);
  const profile = PROFILES[seed % PROFILES.length];
  const isLamp = profileNamed(profile).domain !== "media_player";
  const id = isLamp ? "light.lamp" : "media_player.speaker";
  const start = isLamp
    ? { state: oneOf(random, ["on", "off"]), attributes: { brightness: between(random, 30, 255) } }
    : { state: "playing", attributes: { volume_level: 0.2 } };
  const clock = fakeClock();
  const house = new House({
    home: { entities: [{ entity_id: id, area: "den", profile, ...start }] },
    clock,
    random,
  });
  const bridge = rig({ at: house, clock, seed });
  await clock.until(bridge.start());

  let endMs = 0;
  const requests = Array.from({ length: between(random, 2, 4) }, (): CueRequest => {
    const request = { entityId: id, change: randomChange(random, isLamp), delayMs: endMs };
    const lengthMs = "durationMs" in request.change ? request.change.durationMs! : 4000;
    endMs += Math.round(lengthMs * oneOf(random, [0.5, 1, 1, 1.3]));
    return request;
  });
  const run: HandRun = {
    seed,
    profile: profile ?? "plain",
    falseRelease: false,
    reported: false,
    commandsAfter: 0,
  };
  bridge.timeline.events.on(({ type }) => (run.falseRelease ||= type === "device_released" && !run.hand));
  void bridge.timeline.play(requests, { caller: OWNER, group: { id: "run" } });

  await clock.advance(between(random, 100, endMs));
  if (random() < 2 / 3 && !run.falseRelease) {
    const { change, isSeen } = randomHand(random, house, id);
    const playing = bridge.timeline.cues().findLast(({ status }) => status === "playing")?.change;
    Object.assign(run, {
      hand: JSON.stringify(change),
      playing: playing?.type === "effect" ? playing.effect : playing?.type,
    });
    // Home Assistant may show the person's level already, as the target of our own fade.
    const isNews = !isSeen(readLevels(bridge.home.entity(id)!));
    const [commandsBefore, { report_delay_ms: delayMs }] = [house.commands.length, profileNamed(profile)];
    let callsBefore = 0;
    bridge.home.events.on((event) => {
      if (run.reported || !isNews || event.type !== "state" || !isSeen(readLevels(event.entity))) return;
      const wasOverwritten = house.commands
        .slice(commandsBefore)
        .some(({ at }) => at <= clock.now() - delayMs);
      if (!wasOverwritten) [run.reported, callsBefore] = [true, house.calls.length];
    });
    house.byHand(id, change);
    await clock.advance(endMs + 60_000);
    const after = run.reported ? house.calls.slice(callsBefore) : [];
    const endsAsChosen = isSeen({ ...house.physical(id) });
    run.commandsAfter = after.length - (after.length > 0 && endsAsChosen ? 1 : 0);
  } else await clock.advance(endMs + 60_000);

  await bridge.close();
  bridge.store.close();
  house.close();
  return run;
}
