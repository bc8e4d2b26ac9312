import type { Entity } from "../home/entity.js";
import type { Abilities } from "./abilities.js";
import { changes, channelsOf, pick, readsAll } from "./channels.js";
import type { Move } from "./commands.js";
import type { Levels, Outcome } from "./cue.js";
import { describeLevels } from "./describe.js";
import { TRAVEL_MS } from "./echoes.js";
import { backoffMs, isDisconnection, isPassing, MOST_TRIES, NOT_SEEN_YET, noResponse } from "./failures.js";
import { readLevels } from "./levels.js";

/** The last part of a cue: getting its final levels to the device, and seeing them there. */
export class Landing {
  /** When it is next to be sent or, once sent, given up on. */
  dueAt = 0;
  /** Present from when it is sent until it has to be sent again. */
  #sent: { levels: Levels; entity?: Entity; answered: boolean } | undefined;
  #tries = 0;

  constructor(
    readonly move: Move,
    private readonly direct: boolean,
  ) {}

  get isOwed(): boolean {
    return !this.#sent;
  }

  get isRetry(): boolean {
    return this.#tries > 0;
  }

  /** With no `entity`, an earlier step sent these levels, and their report may have come already. */
  sending(levels: Levels, entity?: Entity): void {
    this.#sent = { levels, entity, answered: false };
    this.#tries += 1;
    this.dueAt = Number.POSITIVE_INFINITY;
  }

  answered(nowMs: number, { reportDelayMs }: Abilities): void {
    if (!this.#sent) return;
    this.#sent.answered = true;
    const travelMs = this.#sent.levels.position === undefined ? (this.move.fadeMs ?? 0) : TRAVEL_MS;
    this.dueAt = nowMs + travelMs + reportDelayMs;
  }

  /** Returns the outcome if there is to be no other try. Losing Home Assistant is not the device's fault. */
  failed(outcome: Outcome, nowMs: number): Outcome | undefined {
    if (this.isOwed) this.#tries += 1;
    if (isDisconnection(outcome.code)) this.#tries -= 1;
    if (this.#tries >= MOST_TRIES || !isPassing(outcome.code)) return outcome;
    this.#sent = undefined;
    this.dueAt = nowMs + backoffMs(Math.max(1, this.#tries), this.direct);
    return undefined;
  }

  /** How it has gone, once that is known. */
  outcome(entity: Entity, nowMs: number, { tolerance, isLamp }: Abilities): Outcome | undefined {
    if (!this.#sent) return undefined;
    const { levels, answered } = this.#sent;
    const seen = readLevels(entity);
    const hasReported = this.#sent.entity !== entity;
    const isThere =
      readsAll(levels, seen, tolerance) && (!isLamp || (levels.brightness === 0) === !seen.brightness);
    const isExact = channelsOf(changes(levels, seen)).length === 0;
    if (isThere && (hasReported || (isExact && answered))) return { status: "done" };
    if (answered && channelsOf(seen).length === 0 && entity.state !== "unavailable")
      return { status: "pending", note: "Sent, but the device does not report this level now." };
    if (nowMs < this.dueAt) return undefined;
    const note = `It reports ${describeLevels(pick(seen, channelsOf(levels)))}`;
    if (isThere) return { status: "unchanged", note: `${note}, which may be its nearest.` };
    // A device that answers with another level will only answer the same again.
    if (
      this.#sent.entity &&
      hasReported &&
      channelsOf(changes(seen, readLevels(this.#sent.entity))).length > 0
    )
      return { status: "failed", code: "not_reached", note: `${note}, not ${describeLevels(levels)}.` };
    return this.failed(noResponse(entity), nowMs);
  }

  /** For when a newer cue takes over before the outcome is known. */
  outcomeSoFar(entity: Entity, { tolerance }: Abilities): Outcome {
    return readsAll(this.#sent?.levels ?? this.move.levels, readLevels(entity), tolerance)
      ? { status: "done" }
      : NOT_SEEN_YET;
  }
}
