import { type Cancel, type Clock, every, seconds } from "@homie/core";

const CHECK_EVERY_MS = seconds(2);
const JUMP_MS = 500;

/** Timers run on a clock that never jumps, and cues on one that can. This notices, while there is a cue to care. */
export class ClockWatch {
  #cancel: Cancel | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly hooks: { isNeeded(): boolean; jumped(): void },
  ) {}

  start(): void {
    const { clock, hooks } = this;
    if (this.#cancel || !hooks.isNeeded()) return;
    let offsetMs = clock.now() - clock.elapsed();
    this.#cancel = every(clock, CHECK_EVERY_MS, () => {
      const before = offsetMs;
      offsetMs = clock.now() - clock.elapsed();
      if (Math.abs(offsetMs - before) > JUMP_MS) hooks.jumped();
      if (!hooks.isNeeded()) this.stop();
    });
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
