import { once } from "node:events";
import { HomieError, messageOf, sleep } from "@homie/core";
import { isAvailable } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { confirmCall, isNeedless } from "./calls.js";
import type { Levels, Outcome, Performer, Stage } from "./cue.js";
import { waitFor } from "./expectation.js";
import {
  backoffMs,
  failure,
  isDisconnection,
  isPassing,
  leftAlone,
  MOST_TRIES,
  SUPERSEDED,
  unavailable,
} from "./failures.js";
import { cancelled, type Lane } from "./lane.js";
import { isRepeatable, tooLate } from "./lateness.js";
import { addNote } from "./ledger.js";
import { isLive, type LiveCue, subjectOf } from "./live-cue.js";
import { endOfEffect, playNativeEffect } from "./native-effect.js";
import type { Device, World } from "./world.js";

interface ActionHooks {
  levelsNow(): Levels;
  performed(cue: LiveCue, outcome: Outcome): void;
  /** Home Assistant was lost before the cue was seen through. */
  postponed(cue: LiveCue): void;
}

/** Plays one device's calls and performances, and the effects that a lamp plays itself. */
export class Actions {
  readonly #running = new Map<LiveCue, AbortController>();
  /** The latest of each performer. Its stage stays open after it has ended. */
  readonly #staged = new Map<string, { cue: LiveCue; abort: AbortController }>();
  #performances: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly device: Device,
    private readonly world: World,
    private readonly lane: Lane,
    private readonly hooks: ActionHooks,
  ) {}

  get playing(): LiveCue[] {
    return [...this.#running.keys()].filter(isLive);
  }

  get staged(): LiveCue[] {
    return [...this.#staged.values()].map(({ cue }) => cue);
  }

  start(cue: LiveCue): void {
    const { ledger } = this.world;
    const isRepeat = isRepeatable(cue, this.device.entity(), this.world);
    if (cue.status === "playing" && !isRepeat)
      return ledger.end(cue, "dropped", {
        status: "pending",
        code: "interrupted",
        note: "Homie stopped as it was being sent. It may have happened, so it was not sent again.",
      });
    ledger.start(cue);
    // Written before anything is sent, so that a one-off never fires twice.
    if (!ledger.save(cue) && !isRepeat)
      return ledger.settle(cue, {
        status: "failed",
        code: "store_unwritable",
        note: "It could not be recorded, so it was not sent.",
      });
    const abort =
      cue.change.type === "perform" ? this.#stage(cue, cue.change.performer) : new AbortController();
    this.#running.set(cue, abort);
    void this.#play(cue, isRepeat, abort.signal).finally(() => {
      if (this.#running.get(cue) === abort) this.#running.delete(cue);
      this.device.wake();
    });
  }

  /** Ends what a starting cue makes pointless. One-offs are left to happen. */
  supersede(next: LiveCue): void {
    const performerOf = ({ change }: LiveCue): Performer | undefined =>
      change.type === "perform" ? this.world.performers.get(change.performer) : undefined;
    for (const cue of this.playing) {
      const isSilenced = performerOf(next)?.silences && performerOf(cue)?.continuous;
      const isReplaced = cue.change.type === "perform" || isRepeatable(cue, this.device.entity(), this.world);
      if (!isSilenced && (!isReplaced || subjectOf(cue) !== subjectOf(next))) continue;
      this.world.ledger.end(cue, "cancelled", SUPERSEDED);
      this.halt(cue);
    }
  }

  /** For a cue that has ended. A lamp's own effect is stopped too, unless a person now has the lamp. */
  halt(cue: LiveCue): void {
    const wasRunning = this.#running.has(cue);
    this.#running.get(cue)?.abort();
    this.#running.delete(cue);
    for (const [name, staged] of this.#staged) {
      if (staged.cue.id !== cue.id) continue;
      staged.abort.abort();
      this.#staged.delete(name);
    }
    if (wasRunning && cue.native && cue.status !== "released") this.#endEffect(cue);
  }

  haltGroup(id: string): void {
    for (const cue of [...this.#running.keys(), ...this.staged]) if (cue.group === id) this.halt(cue);
  }

  stageOf(cue: LiveCue, signal: AbortSignal): Stage {
    return {
      signal,
      send: (call, limitMs) => this.#send(call, cue, signal, { limitMs }),
      sendToPart: (call) => this.#send(call, cue, signal, { toPart: true }),
      waitFor: (seen, limitMs) => waitFor(this.world, this.device.id, seen, limitMs, signal),
      levelsNow: () => this.hooks.levelsNow(),
      report: (outcome) => {
        if (!signal.aborted)
          this.world.ledger.conclude(cue, outcome.status === "failed" ? "failed" : "done", outcome);
      },
    };
  }

  close(): void {
    for (const abort of this.#running.values()) abort.abort();
    for (const { abort } of this.#staged.values()) abort.abort();
  }

  #stage(cue: LiveCue, performer: string): AbortController {
    const abort = new AbortController();
    this.#staged.get(performer)?.abort.abort();
    this.#staged.set(performer, { cue, abort });
    return abort;
  }

  async #play(cue: LiveCue, isRepeat: boolean, signal: AbortSignal): Promise<void> {
    for (let tries = 1; !signal.aborted; tries += 1) {
      const wasThere = isAvailable(this.device.entity());
      // A performer has fallbacks of its own, so only what it throws is tried again.
      let isFinal = wasThere && cue.change.type === "perform";
      const attempt = wasThere
        ? this.#attempt(cue, isRepeat, signal)
        : Promise.resolve(unavailable(this.device.entity()));
      const outcome = await attempt.catch((error: unknown) => {
        isFinal = false;
        return failure(error);
      });
      if (signal.aborted) return;
      if (isRepeat && isDisconnection(outcome.code) && !this.device.isConnected()) {
        this.#running.delete(cue);
        return this.hooks.postponed(cue);
      }
      if (outcome.code === "stale")
        return this.world.ledger.end(cue, "dropped", leftAlone("stale", outcome.note ?? ""));
      if (isFinal || tries === MOST_TRIES || !isPassing(outcome.code) || (wasThere && !isRepeat)) {
        if (cue.change.type === "perform") this.hooks.performed(cue, outcome);
        return this.world.ledger.settle(cue, outcome);
      }
      await sleep(this.world.clock, backoffMs(tries, cue.direct), signal);
    }
  }

  async #attempt(cue: LiveCue, isRepeat: boolean, signal: AbortSignal): Promise<Outcome> {
    const { device, world } = this;
    const { change } = cue;
    const stage = this.stageOf(cue, signal);
    if (change.type === "call") {
      if (isRepeat && isNeedless(change.call.data, change.expect, device)) return { status: "unchanged" };
      const before = device.entity();
      await this.#send(change.call, cue, signal, { mustBeOnTime: !isRepeat });
      const underway = (outcome: Outcome): void => world.ledger.answer(cue, outcome);
      return confirmCall(change.expect, before, { device, waitFor: stage.waitFor, underway });
    }
    if (change.type === "effect") {
      const outcome = await playNativeEffect(cue, change, { device, clock: world.clock, stage });
      if (!signal.aborted) this.#endEffect(cue);
      return outcome;
    }
    const performer = change.type === "perform" ? world.performers.get(change.performer) : undefined;
    if (!performer) throw new HomieError("unsupported", "Nothing in this Homie can play that cue.");
    return this.#inTurn(() => performer.perform(cue, stage), signal);
  }

  /** Performances go one at a time, but none waits for one that was called off and is slow to notice. */
  #inTurn(perform: () => Promise<Outcome>, signal: AbortSignal): Promise<Outcome> {
    const earlier = this.#performances;
    const turn = earlier.then(() => (signal.aborted ? SUPERSEDED : perform()));
    const calledOff = once(signal, "abort").then(() => earlier);
    this.#performances = Promise.race([turn.catch(() => undefined), calledOff]);
    return turn;
  }

  #endEffect(cue: LiveCue): void {
    const check = (): void => {
      if (this.device.entity().state !== "on") throw cancelled();
    };
    this.lane
      .send(endOfEffect(this.device.entity()), { cue, check })
      .catch((error: unknown) =>
        this.world.logger.debug(`The effect on ${cue.entityId} was not ended: ${messageOf(error)}`),
      );
  }

  async #send(
    call: ServiceCall,
    cue: LiveCue,
    signal: AbortSignal,
    { mustBeOnTime, ...options }: { mustBeOnTime?: boolean; limitMs?: number; toPart?: boolean },
  ): ReturnType<Stage["send"]> {
    const check = (): void => {
      if (signal.aborted) throw cancelled();
      const late = mustBeOnTime && tooLate(cue, this.device.entity(), this.world.clock.now(), this.world);
      if (late) throw new HomieError("stale", late.note ?? "");
    };
    const { note, ...result } = await this.lane.send(call, { ...options, cue, check });
    addNote(cue, note);
    return result;
  }
}
