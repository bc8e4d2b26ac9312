import { type Clock, minutes, seconds } from "@homie/core";
import type { StateContext } from "../home-assistant/states.js";
import type { Abilities } from "./abilities.js";
import { type Channel, channelsOf, levelsFrom, reads, readsAll, span } from "./channels.js";
import type { Intent } from "./commands.js";
import type { Levels } from "./cue.js";

// After a device has reported a command's target, it may still tell of the way there.
const AFTERMATH_MS = seconds(2);
export const TRAVEL_MS = minutes(2);
const CONTEXTS_KEPT = 64;
// More than any effect has in its aftermath, and few enough that a burst of calls stays cheap.
const OBEYED_KEPT = 12;

/** A command of ours, for as long as the device may still be reporting on it. Times are elapsed ones. */
export interface Echo extends Intent {
  from: Levels;
  /** It may pause, stop or switch off a player. */
  silences: boolean;
  /** Absent while it is in flight. */
  answeredAt?: number;
  confirmedAt?: number;
  contextId?: string;
}

/** What Homie has lately told one device, and so where the device is taken to be. */
export class Echoes {
  #echoes: Echo[] = [];
  #contextIds: string[] = [];
  #aim: Levels = {};

  constructor(
    private readonly clock: Clock,
    private readonly abilities: () => Abilities,
  ) {}

  /** The last level sent on each channel, however long ago. */
  get aim(): Levels {
    return this.#aim;
  }

  /** Oldest first. */
  live(): readonly Echo[] {
    const now = this.clock.elapsed();
    const isLive = (echo: Echo): boolean => this.expiry(echo) > now;
    if (!this.#echoes.every(isLive)) this.#echoes = this.#echoes.filter(isLive);
    return this.#echoes;
  }

  expiry({ answeredAt, confirmedAt, fadeMs = 0, levels }: Echo): number {
    if (answeredAt === undefined) return Number.POSITIVE_INFINITY;
    if (confirmedAt !== undefined) return Math.max(answeredAt, confirmedAt) + fadeMs + AFTERMATH_MS;
    return answeredAt + fadeMs + (levels.position === undefined ? this.abilities().reportDelayMs : TRAVEL_MS);
  }

  /** The device's own report, unless that lags behind a command or is only its rounding of one. */
  believed(seen: Levels): Levels {
    const { tolerance } = this.abilities();
    const live = this.live();
    const aimed = levelsFrom(channelsOf(this.#aim), (channel) => {
      const [aim, value] = [this.#aim[channel], seen[channel]];
      const isUnderway = live.some(({ levels }) => levels[channel] !== undefined);
      const holds = aim !== undefined && (value === undefined || reads(channel, aim, value, tolerance));
      return isUnderway || holds ? aim : undefined;
    });
    const levels = Object.assign({}, seen, aimed);
    return levels.brightness === 0 ? { brightness: 0 } : levels;
  }

  sent(intent: Intent, from: Levels, silences = false): Echo {
    const { levels, fadeMs, lights, vague } = intent;
    // Spelt out, so that all echoes have one shape. Spread, each had its own, and reading them was a tenth of a step.
    const echo: Echo = {
      levels,
      fadeMs,
      lights,
      vague,
      from,
      silences,
      answeredAt: undefined,
      confirmedAt: undefined,
      contextId: undefined,
    };
    const obeyed = this.#echoes.filter(({ confirmedAt }) => confirmedAt !== undefined);
    const forgotten = obeyed.slice(0, -OBEYED_KEPT);
    this.#echoes = [...this.#echoes.filter((each) => !forgotten.includes(each)), echo];
    if (intent.vague || intent.levels.brightness === 0 || (intent.lights && this.#aim.brightness === 0))
      this.#aim = {};
    this.#aim = Object.assign({}, this.#aim, levels);
    return echo;
  }

  /** With no context, the call failed or its outcome is unknown. */
  answered(echo: Echo, contextId?: string): void {
    echo.answeredAt = this.clock.elapsed();
    echo.contextId = contextId;
    if (contextId) this.#contextIds = [...this.#contextIds.slice(-CONTEXTS_KEPT), contextId];
    else this.forgetAim(channelsOf(echo.levels));
  }

  /** Marks the command that a report most likely answers, and those before it that it could answer as well. */
  confirm(seen: Levels): void {
    const { tolerance } = this.abilities();
    const answered = this.live().filter(
      ({ levels, lights, confirmedAt }) =>
        confirmedAt === undefined && !(lights && !seen.brightness) && readsAll(levels, seen, tolerance),
    );
    const spans = answered.map(({ levels }) => span(levels, seen));
    for (const echo of answered.slice(0, spans.indexOf(Math.min(...spans)) + 1))
      echo.confirmedAt = this.clock.elapsed();
  }

  /** Whether another user, or an automation that was triggered, certainly made this change. */
  isForeign({ id, userId, parentId }: StateContext): boolean {
    if (this.#contextIds.includes(id) || this.#contextIds.includes(parentId ?? "")) return false;
    // A call's context is learnt only from its result, which can come after its report.
    return Boolean(userId ?? parentId) && this.live().every(({ contextId }) => contextId !== undefined);
  }

  forgetAim(channels: readonly Channel[] = channelsOf(this.#aim)): void {
    this.#aim = levelsFrom(channelsOf(this.#aim), (name) =>
      channels.includes(name) ? undefined : this.#aim[name],
    );
  }

  /** Returns the commands that the device had not yet been seen to obey. */
  clear(): Echo[] {
    const unseen = this.live().filter(({ confirmedAt }) => confirmedAt === undefined);
    [this.#echoes, this.#aim] = [[], {}];
    return unseen;
  }
}
