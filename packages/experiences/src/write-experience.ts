import { describeColor, formatDuration, parseYaml } from "@homie/core";
import { Document, visit } from "yaml";
import { ROLES } from "./context.js";
import { type Experience, experienceSchema } from "./format/experience.js";
import { type LightStep, type Plan, SENSES, type Sense, type Step } from "./plan.js";
import { castRoles, lampsFor } from "./planning/casting.js";
import { stepsOf } from "./planning/join-late.js";
import { devicesFor } from "./planning/stage.js";

type Written = Record<string, unknown>;

const percent = (value: number | undefined): string | undefined =>
  value === undefined ? undefined : `${value}%`;
const length = (ms: number | undefined): string | undefined => (ms ? formatDuration(ms) : undefined);
// A "$" would be read back as a parameter.
const plain = (text: string | undefined): string | undefined => text?.replace(/\$(?=[a-z])/gi, "$ ");

/** An experience names no entity, so each role plays what its first lamp played, in the colours of all. */
function lightCues(plan: Plan, steps: readonly Step[], startMs: number): Written[] {
  const room = plan.stage.lamps.find(({ devices }) => devices.length > 0)?.devices ?? [];
  const roles = castRoles(room);
  const dimming = room.some((lamp) => lamp.makes !== "on_off");
  const parts = ROLES.flatMap((role) => {
    const lamps = lampsFor(role, roles).filter(
      (lamp) => roles.get(lamp) === role && (lamp.makes !== "on_off" || !dimming),
    );
    const played = lamps
      .map((lamp) => stepsOf(steps, lamp.id) as LightStep[])
      .filter((its) => its.length > 0);
    const cues = (played[0] ?? []).map(({ atMs, brightness, effect, overMs, colors }, index): Written => {
      const all = colors ?? played.flatMap((its) => its[index]?.color ?? []);
      const words = [...new Set(all.map(describeColor))];
      const colored = words.length > 1 ? { colors: words.slice(0, 8) } : { color: words[0] };
      return {
        at: length(atMs - startMs),
        brightness: percent(brightness),
        ...colored,
        effect,
        over: length(overMs),
      };
    });
    return cues.length > 0 ? { role, cues } : [];
  });
  // The first role speaks for all lamps, so that the file also lights rooms that have other roles.
  return parts.flatMap(({ role, cues }, index) => {
    if (index === 0) return cues;
    return JSON.stringify(cues) === JSON.stringify(parts[0]?.cues)
      ? []
      : cues.map((cue) => ({ lamps: role, ...cue }));
  });
}

function cuesOf(sense: Sense, plan: Plan, steps: readonly Step[], startMs: number): Written[] {
  if (sense === "light") return lightCues(plan, steps, startMs);
  return steps.flatMap<Written>((step) => {
    const at = length(step.atMs - startMs);
    if (step.sense === "light" || step.sense !== sense) return [];
    // How speakers are joined is worked out afresh for the rooms that it plays in.
    if (step.sense === "sound" && (step.join ?? step.unjoin)) return [];
    if (!step.targets.includes(devicesFor(sense, plan.stage)[0]?.id ?? "")) return [];
    if (step.sense === "screen")
      return {
        at,
        show: step.show,
        title: plain(step.title),
        text: plain(step.text),
        colors: step.colors?.map(describeColor),
      };
    return {
      at,
      play: plain(step.play),
      volume: percent(step.volume),
      over: length(step.overMs),
      effect: step.effect,
      say: plain(step.say),
      stop: step.stop,
    };
  });
}

function furtherParts({ stage }: Plan, steps: readonly Step[], startMs: number): Written | undefined {
  const parts: Record<string, { cues: Written[] }> = {};
  for (const { of, atMs, targets, action, fields } of steps.filter((step) => step.sense === "further")) {
    const sorts = new Set(stage.others?.filter(({ id }) => targets.includes(id)).map((its) => its.of?.sort));
    parts[of] ??= { cues: [] };
    for (const devices of sorts)
      parts[of].cues.push({ at: length(atMs - startMs), devices, action, ...fields });
  }
  return Object.keys(parts).length > 0 ? parts : undefined;
}

/** What a run played, as the text of an experience file. Throws `invalid_file` if that would not load. */
export function writeExperience(
  name: string,
  plan: Plan,
  steps: readonly Step[],
  spans?: Experience["spans"],
): string {
  const phases = plan.phases.map(({ name: phaseName, startMs, scene }, index) => {
    const endMs = plan.phases[index + 1]?.startMs;
    const within = steps.filter((step) => step.atMs >= startMs && step.atMs < (endMs ?? Infinity));
    const parts = SENSES.map((sense) => ({ sense, cues: cuesOf(sense, plan, within, startMs) })).filter(
      ({ cues }) => cues.length > 0,
    );
    const written = parts.map(({ sense, cues }) => [
      sense,
      { scene: sense === "light" ? scene : undefined, cues },
    ]);
    return {
      name: phaseName,
      length: endMs && length(endMs - startMs),
      ...Object.fromEntries(written),
      with: furtherParts(plan, within, startMs),
    };
  });
  const { intention, purpose, longestMs, compensates, rooms, following } = plan;
  const document = new Document(
    {
      name,
      intention,
      purpose,
      spans,
      follows: following && { linger: formatDuration(following.lingerMs) },
      usual_room: rooms[0],
      longest: length(longestMs),
      compensate: compensates,
      phases,
    },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Map(_key, map, path) {
      map.flow = path.some((parent) => "key" in parent && String(parent.key) === "cues");
    },
  });
  const text = document.toString({ lineWidth: 120 });
  parseYaml(text, experienceSchema, name);
  return text;
}
