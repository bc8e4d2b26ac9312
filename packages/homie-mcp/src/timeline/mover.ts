import { seconds } from "@homie/core";
import { isAvailable } from "../home/entity.js";
import { nearestLevels } from "./abilities.js";
import { type Channel, changes, channelsOf, pick, readsAll } from "./channels.js";
import { callFor, intentOf, type Move } from "./commands.js";
import type { FilteredCall, Levels, Outcome } from "./cue.js";
import { finalLevels, wantedAt } from "./curve.js";
import {
  backoffMs,
  failure,
  isDisconnection,
  isPassing,
  MOST_TRIES,
  SILENT,
  SUPERSEDED,
  unavailable,
} from "./failures.js";
import { Landing } from "./landing.js";
import type { Errand } from "./lane.js";
import { addNote } from "./ledger.js";
import { readLevels } from "./levels.js";
import { endsOff, glides, isLive, isOverlay, type LiveCue } from "./live-cue.js";
import { finalMove, LONGEST_STEP_MS, needsSteps, planStep } from "./steps.js";
import { channelsTaken, hasRunItsCourse, inheritedLevels } from "./takeover.js";
import type { Device, World } from "./world.js";

const CALL_LIMIT_MS = seconds(10);

interface MoverHooks {
  /** Whether steps must wait, as while a speaker is being started. */
  isHeld(): boolean;
  /** Steps have kept failing; with no outcome, one has worked again. */
  troubled(outcome?: Outcome): void;
}

/** Plays one device's sets, ramps and effects. It keeps no queue: each command is worked out as it can be sent. */
export class Mover {
  /** In the order that they started. */
  #cues: LiveCue[] = [];
  readonly #landings = new WeakMap<LiveCue, Landing>();
  /** Those that have had a turn at the device, as against having been missed. */
  readonly #played = new WeakSet<LiveCue>();
  #stepAt = 0;
  #failedSteps = 0;

  constructor(
    private readonly device: Device,
    private readonly world: World,
    private readonly hooks: MoverHooks,
  ) {}

  get playing(): readonly LiveCue[] {
    return (this.#cues = this.#cues.filter(isLive));
  }

  /** The moments at which there may be something to do. */
  get dueTimes(): number[] {
    const times = this.playing.map((cue) => this.#landings.get(cue)?.dueAt ?? cue.endsAt);
    return this.#gliding().length > 0 ? [...times, this.#stepAt] : times;
  }

  isLanding(cue: LiveCue): boolean {
    return this.#landings.has(cue);
  }

  believed(): Levels {
    return this.device.echoes.believed(readLevels(this.device.entity()));
  }

  /** The device or the clock is not where it was thought to be. */
  resync(): void {
    this.#stepAt = 0;
    for (const cue of this.playing) this.#landings.delete(cue);
  }

  start(cue: LiveCue): void {
    const { ledger, clock } = this.world;
    if (cue.status === "waiting") {
      const given = cue.change.type === "ramp" ? cue.change.from : undefined;
      cue.from = { ...inheritedLevels(cue, this.playing), ...given };
      cue.stepped = needsSteps(cue, this.believed(), this.device.abilities());
      for (const other of this.playing)
        this.take(other, channelsTaken(cue, other, clock.now()), cue.startsAt);
      ledger.start(cue);
      if (glides(cue) && !this.#learnStart(cue)) ledger.save(cue);
    }
    this.#cues.push(cue);
    this.#stepAt = 0;
  }

  take(cue: LiveCue, taken: readonly Channel[] | "all", atMs: number): void {
    const { ledger } = this.world;
    const left = taken === "all" ? [] : cue.channels.filter((channel) => !taken.includes(channel));
    if (taken !== "all" && left.length === cue.channels.length) return;
    const landing = this.#landings.get(cue);
    if (left.length > 0) {
      cue.channels = left;
      this.#landings.delete(cue);
      ledger.save(cue);
    } else if (!this.#played.has(cue)) ledger.end(cue, "dropped", SUPERSEDED);
    else if (glides(cue) && !hasRunItsCourse(cue, atMs)) ledger.end(cue, "cancelled", SUPERSEDED);
    else
      ledger.settle(
        cue,
        (landing ?? this.#landingOf(cue)).outcomeSoFar(this.device.entity(), this.device.abilities()),
      );
  }

  /** Ends the cues whose outcome is known, and has those whose time is up send their final levels. */
  review(nowMs: number): void {
    const { ledger } = this.world;
    const [entity, abilities] = [this.device.entity(), this.device.abilities()];
    for (const cue of this.playing) {
      if (!isLive(cue) || cue.pausedAt !== undefined) continue;
      if (glides(cue)) this.#learnStart(cue);
      if (!this.#landings.has(cue) && (!glides(cue) || nowMs >= cue.endsAt)) this.#land(cue);
      const landing = this.#landings.get(cue);
      const isStranded = landing?.isOwed && !isAvailable(entity) && nowMs >= landing.dueAt;
      const outcome = isStranded
        ? landing.failed(unavailable(entity), nowMs)
        : landing?.outcome(entity, nowMs, abilities);
      if (outcome) ledger.settle(cue, outcome);
    }
  }

  next(nowMs: number): Errand | undefined {
    if (!isAvailable(this.device.entity())) return undefined;
    const owed = this.playing.filter((cue) => cue.pausedAt === undefined && this.#landings.get(cue)?.isOwed);
    const due = owed.filter((cue) => (this.#landings.get(cue)?.dueAt ?? 0) <= nowMs);
    const landing = due.length > 0 ? this.#landingErrand(owed, nowMs) : undefined;
    if (landing || owed.length > due.length) return landing;
    if (due.length > 0) this.review(nowMs);
    return nowMs >= this.#stepAt && !this.hooks.isHeld() ? this.#stepErrand(nowMs) : undefined;
  }

  /** Ramps and effects that are under way, with what shows on top last. */
  #gliding(): LiveCue[] {
    const isOnTop = (cue: LiveCue): number => Number(isOverlay(cue) || cue.change.type === "set");
    return this.playing
      .filter((cue) => glides(cue) && cue.pausedAt === undefined && !cue.silenced && !this.#landings.has(cue))
      .sort((first, second) => isOnTop(first) - isOnTop(second));
  }

  /** Fills in where a ramp starts from, once the device tells. Returns whether there was anything to learn. */
  #learnStart(cue: LiveCue): boolean {
    const unknown = cue.channels.filter((channel) => cue.from?.[channel] === undefined);
    if (unknown.length === 0 || cue.silenced || this.hooks.isHeld()) return false;
    const now = this.believed();
    // A dark lamp is lit in the colour that it is going to.
    const learnt = pick(
      now.brightness === 0 && "to" in cue.change ? { ...cue.change.to, ...now } : now,
      unknown,
    );
    if (channelsOf(learnt).length === 0 || (cue.change.type === "effect" && this.#played.has(cue)))
      return false;
    cue.from = { ...cue.from, ...learnt };
    this.#stepAt = 0;
    return this.world.ledger.save(cue);
  }

  #landingOf(cue: LiveCue): Landing {
    return new Landing(finalMove(cue, this.believed(), this.device.abilities()), cue.direct && !glides(cue));
  }

  #land(cue: LiveCue): void {
    const { ledger } = this.world;
    if (cue.silenced) return ledger.end(cue, "dropped", SILENT);
    const others = this.playing.filter((other) => other !== cue);
    if (isOverlay(cue)) {
      cue.channels = cue.channels.filter(
        (channel) => !others.some((other) => other.channels.includes(channel)),
      );
      this.#stepAt = 0;
      if (channelsOf(finalLevels(cue)).length === 0) return ledger.settle(cue, { status: "done" });
    } else if (glides(cue)) {
      if (this.hooks.isHeld() || others.some((other) => isOverlay(other) && other.pausedAt === undefined))
        return;
      if (endsOff(cue.change) && cue.channels.includes("brightness"))
        for (const other of others) this.take(other, "all", cue.endsAt);
    }
    this.#landings.set(cue, this.#landingOf(cue));
  }

  /** Undefined if a filter refuses, which fails the cues. */
  #prepare(move: Move, cues: readonly LiveCue[]): (FilteredCall & { levels: Levels }) | undefined {
    const [entity, cue] = [this.device.entity(), cues.at(-1)];
    try {
      const call = callFor(entity, move, this.device.abilities());
      const filtered = this.world.filter(call, { entity, cue, restoring: cue?.restoring ?? false });
      for (const each of cues) addNote(each, filtered.note);
      return { levels: Object.assign({}, move.levels, intentOf(filtered.call, entity).levels), ...filtered };
    } catch (error) {
      for (const each of cues) this.world.ledger.settle(each, failure(error));
      return undefined;
    }
  }

  #landingErrand(cues: readonly LiveCue[], nowMs: number): Errand | undefined {
    const { ledger, clock } = this.world;
    const [entity, abilities, now] = [this.device.entity(), this.device.abilities(), this.believed()];
    const landings = cues.flatMap((cue) => this.#landings.get(cue) ?? []);
    // A dark lamp that is sent a colour alone would light at its last level.
    const wanted = now.brightness === 0 ? wantedAt(this.#gliding(), nowMs) : {};
    for (const { move } of landings) Object.assign(wanted, move.levels);
    const move = { levels: nearestLevels(wanted, abilities), fadeMs: landings.at(-1)?.move.fadeMs };
    const prepared = this.#prepare(move, cues);
    if (!prepared) return undefined;

    const { levels } = prepared;
    const lights = abilities.isLamp && levels.brightness !== 0 && !now.brightness;
    const isSent =
      !lights && channelsOf(changes(levels, now)).length === 0 && !landings.some((each) => each.isRetry);
    const sending = (from?: typeof entity): void => {
      for (const cue of cues) {
        this.#played.add(cue);
        this.#landings.get(cue)?.sending(pick(levels, cue.channels), from);
      }
    };
    const answered = (): void => landings.forEach((landing) => landing.answered(clock.now(), abilities));
    if (isSent && cues.every(glides)) {
      sending();
      answered();
      return undefined;
    }
    if (isSent && readsAll(levels, readLevels(entity), abilities.tolerance)) {
      for (const cue of cues) ledger.settle(cue, { status: glides(cue) ? "done" : "unchanged" });
      return undefined;
    }
    return {
      call: prepared.call,
      before: prepared.before,
      order: Math.min(...cues.map((cue) => cue.order)),
      urgent: true,
      limitMs: CALL_LIMIT_MS,
      sending: () => {
        sending(entity);
        // A ramp on another channel may have had its fade cut short.
        this.#stepAt = Math.min(this.#stepAt, nowMs + (move.fadeMs ?? 0));
      },
      answered,
      failed: (error) => {
        for (const cue of cues) {
          const outcome = this.#landings.get(cue)?.failed(failure(error), clock.now());
          if (outcome) ledger.settle(cue, outcome);
        }
      },
    };
  }

  #stepErrand(nowMs: number): Errand | undefined {
    const cues = this.#gliding();
    if (cues.length === 0) return undefined;
    const now = this.believed();
    const { move, nextAt } = planStep(cues, nowMs, now, this.device.abilities());
    const prepared = move && this.#prepare(move, cues);
    const taken = (): void => {
      this.#stepAt = nextAt;
      for (const cue of cues) this.#played.add(cue);
    };
    if (!prepared || channelsOf(changes(prepared.levels, now)).length === 0) {
      taken();
      return undefined;
    }
    return {
      // Not spread: V8 would give each step a shape of its own.
      call: prepared.call,
      before: prepared.before,
      order: Number.POSITIVE_INFINITY,
      urgent: false,
      limitMs: CALL_LIMIT_MS,
      sending: () => {
        taken();
        for (const set of this.playing)
          if (this.#landings.has(set)) this.take(set, channelsOf(prepared.levels), nowMs);
      },
      answered: () => {
        if (this.#failedSteps >= MOST_TRIES) this.hooks.troubled();
        this.#failedSteps = 0;
      },
      failed: (error) => this.#stepFailed(cues, failure(error)),
    };
  }

  /** After three tries the owner is told, and the device is offered each later step in case it comes back. */
  #stepFailed(cues: readonly LiveCue[], outcome: Outcome): void {
    if (!isPassing(outcome.code)) return cues.forEach((cue) => this.world.ledger.settle(cue, outcome));
    if (!isDisconnection(outcome.code) && ++this.#failedSteps === MOST_TRIES) this.hooks.troubled(outcome);
    const waitMs =
      this.#failedSteps < MOST_TRIES ? backoffMs(Math.max(1, this.#failedSteps), true) : LONGEST_STEP_MS;
    this.#stepAt = this.world.clock.now() + waitMs;
  }
}
