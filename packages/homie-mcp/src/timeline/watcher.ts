import { type Cancel, type Clock, seconds } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Abilities } from "./abilities.js";
import { changes, channelsOf, pick, readsAll } from "./channels.js";
import type { Levels } from "./cue.js";
import type { Echo, Echoes } from "./echoes.js";
import { judgeLevels, type Verdict } from "./hands.js";
import { readLevels } from "./levels.js";

// Music that fails looks the same as music that was stopped, and its performer gets this long to recover it.
const IDLE_GRACE_MS = seconds(5);
const SOUNDING = ["playing", "buffering"];
const SILENCED = ["paused", "off", "standby"];
// Kinds whose state is a setting, as against a reading, or a job that ends by itself.
const SWITCHED = [
  "switch",
  "input_boolean",
  "fan",
  "humidifier",
  "climate",
  "water_heater",
  "lock",
  "cover",
  "valve",
];
const isAtRest = (state: string): boolean => !/^(opening|closing|locking|unlocking|unknown)$/.test(state);

/**
 * What Homie has on a device: a performance under way, music, a performance whose performer judges
 * "off" for itself, an effect of the lamp's own, anything else, or nothing.
 */
export type Playing = "performing" | "continuous" | "watched" | "native_effect" | "something" | undefined;

interface WatcherHooks {
  abilities(): Abilities;
  playing(): Playing;
  byHand(): void;
  /** A command that was on its way has overwritten what the person chose. */
  putBack(levels: Levels): void;
}

/** Follows one device's reports, and tells when a person has changed it. */
export class Watcher {
  /** The last levels that were accounted for. */
  #accounted: Levels;
  #cancelDoubt: Cancel | undefined;
  #overtaken: { echoes: Echo[]; chosen: Levels } | undefined;

  constructor(
    entity: Entity,
    private readonly echoes: Echoes,
    private readonly clock: Clock,
    private readonly hooks: WatcherHooks,
  ) {
    this.#accounted = readLevels(entity);
  }

  /** While in doubt, steps and delayed cues wait: they might be overriding a person. */
  get inDoubt(): boolean {
    return this.#cancelDoubt !== undefined;
  }

  /** Takes these levels as they are, with no judgement. */
  accept(levels: Levels): void {
    this.#accounted = levels;
    this.endDoubt();
  }

  /** Something new was asked of the device, so what a person may have done before no longer matters. */
  endDoubt(): void {
    this.#cancelDoubt?.();
    [this.#cancelDoubt, this.#overtaken] = [undefined, undefined];
  }

  observe(entity: Entity, previousState: string): void {
    const seen = readLevels(entity);
    if (this.#undoOvertaking(seen)) return;
    const foreign = this.echoes.isForeign(entity.context);
    const levels = this.#judgeLevels(seen, foreign);
    const state = entity.state === previousState ? "drift" : this.#judgeState(entity, previousState, foreign);
    if (levels === "hand" || state === "hand") return this.#yield(seen);
    if (levels === "ours" || state === "ours") this.echoes.confirm(seen);
    if (levels !== "drift") this.#accounted = seen;
    if (state === "doubt") this.#doubt(IDLE_GRACE_MS, seen);
    else if (levels === "doubt") this.#doubt(this.#lastEchoMs(), seen);
    else if (entity.domain === "media_player" ? entity.state !== "idle" : levels === "ours") this.endDoubt();
  }

  #judgeLevels(seen: Levels, foreign: boolean): Verdict {
    const { echoes } = this;
    const { tolerance, isLamp, takesTransition } = this.hooks.abilities();
    if (this.hooks.playing() === "native_effect" && seen.brightness && !foreign) return "ours";
    return judgeLevels({
      seen,
      before: this.#accounted,
      echoes: echoes.live(),
      aim: echoes.aim,
      foreign,
      tolerance,
      jumps: isLamp && !takesTransition,
    });
  }

  #judgeState({ domain, state }: Entity, was: string, foreign: boolean): Verdict {
    const echoes = this.echoes.live();
    if (domain === "media_player") {
      const playing = this.hooks.playing();
      const isSilenced = SILENCED.includes(state) && (SOUNDING.includes(was) || state === "off");
      const isIdle = state === "idle" && SOUNDING.includes(was) && playing === "continuous";
      if (!playing || !(isSilenced || isIdle)) return "ours";
      if (foreign) return "hand";
      if (playing === "performing" || echoes.some((echo) => echo.silences)) return "ours";
      if (playing === "watched" && state !== "paused") return "ours";
      return isIdle ? "doubt" : "hand";
    }
    if (!SWITCHED.includes(domain)) return "drift";
    const isAwaited = echoes.some((echo) => echo.confirmedAt === undefined);
    const hasArrived = !isAtRest(was) && !foreign;
    return isAwaited || hasArrived || (echoes.length > 0 && !isAtRest(state)) ? "ours" : "hand";
  }

  #lastEchoMs(): number {
    const now = this.clock.elapsed();
    const ends = this.echoes.live().map((echo) => this.echoes.expiry({ answeredAt: now, ...echo }));
    return Math.max(now, ...ends) - now;
  }

  #doubt(ms: number, seen: Levels): void {
    this.endDoubt();
    this.#cancelDoubt = this.clock.after(ms, () => this.#yield(seen));
  }

  #yield(chosen: Levels): void {
    this.accept(chosen);
    const echoes = this.echoes.clear().filter(({ levels }) => channelsOf(levels).length > 0);
    if (echoes.length > 0) this.#overtaken = { echoes, chosen };
    this.hooks.byHand();
  }

  /** Whether this report is a command of ours landing after the person's change. */
  #undoOvertaking(seen: Levels): boolean {
    if (!this.#overtaken) return false;
    const { echoes, chosen } = this.#overtaken;
    const { tolerance } = this.hooks.abilities();
    const awaited = echoes.filter((echo) => this.echoes.expiry(echo) > this.clock.elapsed());
    const hasLanded = awaited.some(({ levels }) => readsAll(levels, seen, tolerance));
    const touched = awaited.flatMap(({ levels }) => channelsOf(levels));
    if (!hasLanded || channelsOf(changes(chosen, seen)).length === 0) return false;
    this.accept(seen);
    // Others may still land before the command that puts it back.
    for (const echo of awaited) this.echoes.answered(this.echoes.sent(echo, chosen), echo.contextId);
    this.hooks.putBack(seen.brightness === 0 || chosen.brightness === 0 ? chosen : pick(chosen, touched));
    return true;
  }
}
