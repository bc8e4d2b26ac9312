import { seconds } from "@homie/core";
import type { Channel } from "./channels.js";
import { switchesOff } from "./commands.js";
import type { Change, Cue, Levels } from "./cue.js";

/** A cue with all that is needed to play it on after a restart. */
export interface LiveCue extends Cue {
  /** Rises with each cue accepted. */
  order: number;
  /** It was asked for with no delay. */
  direct: boolean;
  /** Those that no newer cue has taken. */
  channels: Channel[];
  /** Where a ramp began, or what an effect plays on and returns to. Filled in as it becomes known. */
  from?: Levels;
  /** Makes an effect's chance repeatable. */
  seed: number;
  /** A `set` whose transition Homie plays in steps. */
  stepped?: boolean;
  /** An effect that the lamp plays itself. */
  native?: boolean;
  restoring?: boolean;
  /** A volume ramp that waits for a performance to succeed. */
  silenced?: boolean;
  /** What it does in place of what was asked. */
  note?: string;
}

/** Up to this, a cue counts as on time, and two cues as consecutive. */
export const SLACK_MS = seconds(1);

export const byStart = (first: LiveCue, second: LiveCue): number =>
  first.startsAt - second.startsAt || first.order - second.order;

export const isLive = ({ status }: Cue): boolean => status === "waiting" || status === "playing";

/** Whether it moves levels, as against being one call or performance. */
export const movesLevels = ({ change, native }: LiveCue): boolean =>
  change.type !== "call" && change.type !== "perform" && !native;

/** Whether its levels change with the clock. */
export const glides = (cue: LiveCue): boolean =>
  movesLevels(cue) && (cue.change.type !== "set" || cue.stepped === true);

/** An effect with a duration plays over a device's other cues, which then show again. */
export const isOverlay = ({ change }: LiveCue): boolean =>
  change.type === "effect" && change.durationMs !== undefined;

export function endsOff(change: Change): boolean {
  if (change.type === "call") return switchesOff(change.call);
  return "to" in change && (change.to.brightness === 0 || change.to.fanSpeed === 0);
}

const MAIN_SERVICE =
  /^(turn_|toggle$|(open|close|stop)_(cover|valve)$|set_(percentage|\w+r_position|valve_position)$)/;

/** Cues of one subject undo each other, so that only the latest of them matters. */
export function subjectOf({ change, channels }: LiveCue): string {
  if (change.type === "perform") return `perform ${change.performer}`;
  if (change.type !== "call")
    return channels.includes("volume")
      ? "volume_set"
      : channels.includes("temperature")
        ? "set_temperature"
        : "main";
  const { service, data = {} } = change.call;
  if (MAIN_SERVICE.test(service) || /^(un)?lock$/.test(service)) return "main";
  if (/^media_(play|pause|stop)$/.test(service)) return "playback";
  return service === "volume_set" || service === "set_temperature"
    ? service
    : `${service} ${Object.keys(data).join()} ${String(data.item)}`;
}
