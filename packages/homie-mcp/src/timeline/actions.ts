import { HomieError, sleep } from "@homie/core";
import { isAvailable, textAttribute } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { callFor } from "./commands.js";
import type { Expectation, Levels, Outcome, Performer, Stage } from "./cue.js";
import { TRAVEL_MS } from "./echoes.js";
import { isMet, waitFor } from "./expectation.js";
import {
  backoffMs,
  failure,
  isDisconnection,
  isPassing,
  leftAlone,
  MOST_TRIES,
  noResponse,
  SUPERSEDED,
  unavailable,
} from "./failures.js";
import { cancelled, type Lane } from "./lane.js";
import { isRepeatable, tooLate } from "./lateness.js";
import { addNote } from "./ledger.js";
import { isLive, type LiveCue, SLACK_MS, subjectOf } from "./live-cue.js";
import { noEffectOf } from "./quirks.js";
import type { Device, World } from "./world.js";

export interface ActionHooks {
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
    for (const cue of this.playing) {
      const isReplaced = cue.change.type === "perform" || isRepeatable(cue, this.device.entity(), this.world);
      if (!isReplaced || subjectOf(cue) !== subjectOf(next)) continue;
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

  /** The stage of a performance from before a restart. */
  restage(cue: LiveCue, performer: string): Stage {
    const staged = this.#staged.get(performer);
    return this.stageOf(cue, (staged?.cue.id === cue.id ? staged.abort : this.#stage(cue, performer)).signal);
  }

  stageOf(cue: LiveCue, signal: AbortSignal): Stage {
    return {
      signal,
      send: (call) => this.#send(call, cue, signal),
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
    const { change } = cue;
    if (change.type === "call") return this.#call(cue, change.call, change.expect, isRepeat, signal);
    if (change.type === "effect") return this.#playEffect(cue, change.effect, change.brightness, signal);
    const performer = change.type === "perform" ? this.world.performers.get(change.performer) : undefined;
    if (!performer) throw new HomieError("unsupported", "Nothing in this Homie can play that cue.");
    return this.#perform(performer, cue, signal);
  }

  #perform(performer: Performer, cue: LiveCue, signal: AbortSignal): Promise<Outcome> {
    const turn = this.#performances.then(() =>
      signal.aborted ? SUPERSEDED : performer.perform(cue, this.stageOf(cue, signal)),
    );
    // The next need not wait for one that was called off and is slow to notice.
    this.#performances = new Promise<void>((resolve) => {
      const before = this.#performances;
      signal.addEventListener("abort", () => void before.then(() => resolve()), { once: true });
      turn.then(
        () => resolve(),
        () => resolve(),
      );
    });
    return turn;
  }

  async #call(
    cue: LiveCue,
    call: ServiceCall,
    expect: Expectation | undefined,
    isRepeat: boolean,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const before = this.device.entity();
    const isQuiet =
      !this.lane.busy && this.device.echoes.live().every((echo) => echo.confirmedAt !== undefined);
    const wasMet = expect !== undefined && isMet(expect, before, before);
    // Data that the expectation does not cover may still change something.
    const isCovered =
      Object.keys(call.data ?? {}).length === 0 ||
      expect?.attributes !== undefined ||
      before.domain !== "light";
    if (wasMet && isQuiet && isRepeat && isCovered && cue.change.type === "call" && !expect.tolerance)
      return { status: "unchanged" };
    await this.#send(call, cue, signal, true);
    if (!expect) return { status: "pending", note: "Sent. The device gives no sign of whether it happened." };

    const wait = (seen: Parameters<typeof waitFor>[2], ms: number): Promise<boolean> =>
      waitFor(this.world, this.device.id, seen, ms, signal);
    const isDone: Parameters<typeof waitFor>[2] = (entity) => isMet(expect, entity, before);
    await wait(
      (entity) => isDone(entity) || Boolean(expect.underway?.includes(entity.state)),
      this.device.abilities().reportDelayMs,
    );
    const { state } = this.device.entity();
    if (!isDone(this.device.entity()) && expect.underway?.includes(state)) {
      this.world.ledger.answer(cue, { status: "pending", note: `It is ${state}.` });
      await wait((entity) => isDone(entity) || !expect.underway?.includes(entity.state), TRAVEL_MS);
    }
    const after = this.device.entity();
    if (isDone(after)) return { status: wasMet && after === before ? "unchanged" : "done" };
    if (!this.device.isConnected())
      return {
        status: "failed",
        code: "connection_lost",
        note: "The connection to Home Assistant dropped before the device was seen to obey.",
      };
    if (after.state === before.state) return noResponse(after);
    return isAvailable(after)
      ? { status: "failed", code: "not_reached", note: `It is ${after.state}.` }
      : unavailable(after);
  }

  async #playEffect(
    cue: LiveCue,
    effect: string,
    brightness: number | undefined,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { clock } = this.world;
    const call = callFor(this.device.entity(), { levels: { brightness } }, this.device.abilities());
    await this.#send({ ...call, data: { ...call.data, effect } }, cue, signal);
    // In short sleeps, since the end moves with the wall clock and with its group.
    while (!signal.aborted && (cue.pausedAt !== undefined || clock.now() < cue.endsAt))
      await sleep(
        clock,
        cue.pausedAt === undefined ? Math.min(cue.endsAt - clock.now(), 10 * SLACK_MS) : SLACK_MS,
        signal,
      );
    const wasShown = textAttribute(this.device.entity(), "effect") === effect;
    if (!signal.aborted) this.#endEffect(cue);
    return wasShown ? { status: "done" } : { status: "pending", note: "The lamp did not report the effect." };
  }

  #endEffect(cue: LiveCue): void {
    const entity = this.device.entity();
    const call = {
      domain: "light",
      service: "turn_on",
      entityId: entity.id,
      data: { effect: noEffectOf(entity) },
    };
    const check = (): void => {
      if (this.device.entity().state !== "on") throw cancelled();
    };
    this.lane
      .send(call, cue, check)
      .catch((error: unknown) =>
        this.world.logger.debug(`The effect on ${entity.id} was not ended.`, { ...failure(error) }),
      );
  }

  async #send(
    call: ServiceCall,
    cue: LiveCue,
    signal: AbortSignal,
    mustBeOnTime = false,
  ): ReturnType<Stage["send"]> {
    const { note, ...result } = await this.lane.send(call, cue, () => {
      if (signal.aborted) throw cancelled();
      const entity = this.device.entity();
      const late = mustBeOnTime ? tooLate(cue, entity, this.world.clock.now(), this.world) : undefined;
      if (late && !isRepeatable(cue, entity, this.world)) throw new HomieError("stale", late.note ?? "");
    });
    addNote(cue, note);
    return result;
  }
}
