import { type Clock, hours, minutes, RateLimited, SlidingWindow } from "@homie/core";
import type { SwitchboardConfig } from "./config.js";
import { OWNER_SEAT } from "./names.js";

/** The owner is never limited. */
export class RateLimits {
  readonly #messages: SlidingWindow;
  readonly #writes: SlidingWindow;
  readonly #turns: SlidingWindow;
  readonly #reports: SlidingWindow;
  readonly #lastSpeaker = new Map<string, string>();

  constructor(
    clock: Clock,
    private readonly config: SwitchboardConfig,
    private readonly reportLoop: (text: string) => void,
  ) {
    this.#messages = new SlidingWindow(clock, config.messagesPerMinute, minutes(1));
    this.#writes = new SlidingWindow(clock, config.writesPerMinute, minutes(1));
    this.#turns = new SlidingWindow(clock, config.turnsPerHour, hours(1));
    this.#reports = new SlidingWindow(clock, 1, hours(1));
  }

  message(seat: string): void {
    const waitMs = seat === OWNER_SEAT ? 0 : this.#messages.take(seat);
    if (waitMs)
      throw new RateLimited(`A seat may send ${this.config.messagesPerMinute} messages a minute.`, waitMs);
  }

  write(seat: string): void {
    const waitMs = seat === OWNER_SEAT ? 0 : this.#writes.take(seat);
    if (waitMs)
      throw new RateLimited(`A seat may make ${this.config.writesPerMinute} changes a minute.`, waitMs);
  }

  /** Models answer too slowly to meet a limit by the minute, so a pair's turns are counted by the hour. */
  turn(speaker: string, other: string): void {
    const pair = [speaker, other].sort();
    if (speaker === other || pair.includes(OWNER_SEAT)) return;
    const key = pair.join(" and ");
    if (this.#lastSpeaker.get(key) === speaker) return;
    const waitMs = this.#turns.take(key);
    if (waitMs) {
      const cause = `${key} have answered each other ${this.config.turnsPerHour} times within an hour`;
      if (!this.#reports.take(key))
        this.reportLoop(`${cause} and were stopped. See: homie board thread ${pair.join(" ")}`);
      throw new RateLimited(`${cause}, which looks like a loop. Do not reply.`, waitMs);
    }
    this.#lastSpeaker.set(key, speaker);
  }

  /** In a channel or group, a message answers whoever spoke there last. */
  turnIn(place: string, speaker: string): void {
    this.turn(speaker, this.#lastSpeaker.get(place) ?? speaker);
    this.#lastSpeaker.set(place, speaker);
  }
}
