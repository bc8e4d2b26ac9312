import { validate } from "@homie/core";
import type { Device } from "../context.js";
import { CUE_SCHEMAS, type LightCue } from "../format/cues.js";
import type { LightStep, Stage, Step } from "../plan.js";
import { castRoles, lampsFor } from "./casting.js";
import { devicesFor } from "./stage.js";

// Beside lamps that dim, one that cannot is on only while the light is at least this bright.
const FULL_LIGHT_PERCENT = 50;

const idsOf = (devices: readonly Device[]): string[] => devices.map((device) => device.id);

function switchStep(
  { brightness, effect, over = 0 }: LightCue,
  lamps: readonly Device[],
  atMs: number,
  isOnlyLight: boolean,
  hasSleeper: boolean,
): LightStep[] {
  if (brightness === undefined || (effect && over > 0) || (hasSleeper && isOnlyLight && over === 0))
    return [];
  const on = isOnlyLight ? brightness > 0 : brightness >= FULL_LIGHT_PERCENT;
  const waits = hasSleeper || !(on && isOnlyLight);
  return [
    {
      sense: "light",
      atMs: atMs + (waits ? over : 0),
      targets: idsOf(lamps),
      brightness: on ? 100 : 0,
      switches: true,
    },
  ];
}

function lightSteps(
  cue: LightCue,
  room: readonly Device[],
  startMs: number,
  hasSleeper = false,
): LightStep[] {
  const { over, color, colors, effect, brightness } = cue;
  const playing = lampsFor(cue.lamps, castRoles(room));
  const colorFirst = playing.toSorted((a, b) => Number(b.makes === "color") - Number(a.makes === "color"));
  const lamps = cue.only_one ? colorFirst.slice(0, 1) : colorFirst;
  const switches = (lamp: Device): boolean => lamp.makes === "on_off";
  const switched = switchStep(
    cue,
    lamps.filter(switches),
    startMs + cue.at,
    room.every(switches),
    hasSleeper,
  );

  const targets = idsOf(lamps.filter((lamp) => !switches(lamp)));
  const step: LightStep = { sense: "light", atMs: startMs + cue.at, targets, brightness, overMs: over };
  if (effect) return [{ ...step, effect, colors: colors ?? (color && [color]) }, ...switched];
  if (!colors?.length) return [{ ...step, color }, ...switched];
  const dealt = colors.map((its, turn) => ({
    ...step,
    color: its,
    targets: targets.filter((_, index) => index % colors.length === turn),
  }));
  return [...dealt, ...switched];
}

/** A group's leader plays for all of it, and each speaker has its own volume. */
function soundSteps(written: unknown, { speaker, joined = [], apart = [] }: Stage, startMs: number): Step[] {
  const { at, over, ...change } = validate(CUE_SCHEMAS.sound, written);
  const timed = { sense: "sound", atMs: startMs + at, overMs: over } as const;
  const { volume, effect, say } = change;
  return [
    { ...timed, targets: idsOf(speaker ? [speaker, ...apart] : []), ...change },
    ...(volume === undefined || effect || say ? [] : [{ ...timed, targets: idsOf(joined), volume }]),
  ];
}

function stepsOfCue(sense: string, written: unknown, stage: Stage, startMs: number): Step[] {
  const devices = devicesFor(sense, stage);
  switch (sense) {
    case "light": {
      const cue = validate(CUE_SCHEMAS.light, written);
      return stage.lamps.flatMap(({ devices: lamps, lagMs }) =>
        lightSteps(cue, lamps, startMs + lagMs, stage.hasSleeper),
      );
    }
    case "sound":
      return soundSteps(written, stage, startMs);
    case "screen": {
      const { at, ...change } = validate(CUE_SCHEMAS.screen, written);
      const show =
        change.show === "camera" ? (stage.camera ?? (change.text ? "text" : "clock")) : change.show;
      return [{ sense, atMs: startMs + at, targets: idsOf(devices), ...change, show }];
    }
    default: {
      const { at, devices: sort, action, ...fields } = validate(CUE_SCHEMAS.further, written);
      const targets = idsOf(devices.filter(({ of }) => !sort || of?.sort === sort));
      return [{ sense: "further", of: sense, atMs: startMs + at, targets, action, fields }];
    }
  }
}

const isInstant = (step: LightStep): boolean => !step.overMs && !step.effect;

/** Of two light cues for one moment, the later has the lamps that both name: "all", then "accent". */
function withoutOverridden(steps: readonly Step[]): Step[] {
  return steps.map((step, index) => {
    if (step.sense !== "light") return step;
    const later = steps
      .slice(index + 1)
      .filter(
        (other) =>
          other.sense === "light" && other.atMs === step.atMs && isInstant(other) === isInstant(step),
      );
    return {
      ...step,
      targets: step.targets.filter((target) => !later.some((other) => other.targets.includes(target))),
    };
  });
}

/** Written cues, with their parameters filled in, as steps for the devices of this stage. */
export function stepsFor(sense: string, cues: readonly unknown[], stage: Stage, startMs = 0): Step[] {
  const steps = withoutOverridden(cues.flatMap((written) => stepsOfCue(sense, written, stage, startMs)));
  return steps.filter((step) => step.targets.length > 0).sort((a, b) => a.atMs - b.atMs);
}
