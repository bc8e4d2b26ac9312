import { type Cancel, messageOf } from "@homie/core";
import { type Entity, isAvailable } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { type Abilities, abilitiesOf, nearestLevels } from "./abilities.js";
import { Actions } from "./actions.js";
import { callFor } from "./commands.js";
import type { Levels, Outcome } from "./cue.js";
import { wantedAt } from "./curve.js";
import { Custody, type CustodyWorld } from "./custody.js";
import { Echoes } from "./echoes.js";
import { SUPERSEDED } from "./failures.js";
import { Lane } from "./lane.js";
import { isRepeatable, tooLate } from "./lateness.js";
import { byStart, endsOff, glides, isLive, type LiveCue, movesLevels, subjectOf } from "./live-cue.js";
import { Mover } from "./mover.js";
import type { QuirkBook } from "./quirks.js";
import type { Device } from "./world.js";

export interface TrackWorld extends CustodyWorld {
  quirks: QuirkBook;
  trackOf(entityId: string): Track | undefined;
}

/** One device's part of the timeline: it starts each cue at its time, and has the one timer for that. */
export class Track implements Device {
  readonly id: string;
  readonly echoes: Echoes;
  readonly actions: Actions;
  readonly mover: Mover;
  readonly custody: Custody;
  readonly #lane: Lane;
  /** Yet to start, or to start again after a restart. Soonest first. */
  #waiting: LiveCue[] = [];
  #entity: Entity;
  #known: { layoutVersion: number; abilities: Abilities } | undefined;
  #cancelTimer: Cancel | undefined;
  #state: "asleep" | "awake" | "again" | "closed" = "asleep";

  constructor(
    entity: Entity,
    private readonly world: TrackWorld,
  ) {
    this.id = entity.id;
    this.#entity = entity;
    this.echoes = new Echoes(world.clock, () => this.abilities());
    this.#lane = new Lane(this, world, {
      nextLevels: () => (this.isConnected() ? this.mover.next(world.clock.now()) : undefined),
      deviceFor: (id) => world.trackOf(id),
      beforeSending: (call, isStep) => this.custody.sending(call, isStep),
    });
    this.mover = new Mover(this, world, {
      isHeld: () =>
        this.custody.inDoubt || this.actions.playing.some(({ change }) => change.type === "perform"),
      troubled: (outcome) => this.custody.troubled(outcome),
    });
    this.actions = new Actions(this, world, this.#lane, {
      levelsNow: () => wantedAt(this.mover.playing, world.clock.now()),
      performed: (cue, outcome) => this.#performed(cue, outcome),
      postponed: (cue) => this.add([cue]),
    });
    this.custody = new Custody(this, world, {
      cues: () => this.cues,
      staged: () => this.actions.staged,
      halt: (cue) => this.actions.halt(cue),
      resync: () => this.mover.resync(),
      putBack: (levels) => this.#putBack(levels),
    });
  }

  get cues(): LiveCue[] {
    return [...this.mover.playing, ...this.actions.playing, ...this.#waiting.filter(isLive)];
  }

  entity(): Entity {
    const entity = this.world.home.entity(this.id);
    if (entity) this.#entity = entity;
    else if (isAvailable(this.#entity)) this.#entity = { ...this.#entity, state: "unavailable" };
    return this.#entity;
  }

  abilities(): Abilities {
    const { layoutVersion } = this.world.home;
    if (this.#known?.layoutVersion !== layoutVersion)
      this.#known = {
        layoutVersion,
        abilities: abilitiesOf(this.entity(), this.world.quirks.of(this.entity())),
      };
    return this.#known.abilities;
  }

  isConnected(): boolean {
    return !this.world.home.trouble || this.entity().platform === "homie";
  }

  /** Takes cues, or with none, notes that the times of those it has were changed. */
  add(cues: readonly LiveCue[] = []): void {
    this.#waiting = [...this.#waiting, ...cues].sort(byStart);
  }

  readonly wake = (): void => {
    if (this.#state === "closed") return;
    if (this.#state !== "asleep") {
      this.#state = "again";
      return;
    }
    try {
      do {
        this.#state = "awake";
        this.#advance();
      } while ((this.#state as string) === "again");
    } catch (error) {
      this.#logFailure(error);
    }
    this.#state = "asleep";
  };

  startQuietly(): void {
    const nowMs = this.world.clock.now();
    if (this.#state !== "asleep" || !this.isConnected()) return;
    const due = this.#waiting.filter((cue) => cue.startsAt <= nowMs);
    if (due.length === 0 || !due.every(movesLevels)) return;
    this.#state = "awake";
    try {
      this.#catchUpTo(nowMs);
    } catch (error) {
      this.#logFailure(error);
    }
    this.#state = "asleep";
  }

  close(): void {
    this.#state = "closed";
    this.#cancelTimer?.();
    this.actions.close();
    this.custody.close();
    this.#lane.close();
  }

  #logFailure(error: unknown): void {
    this.world.logger.error(`The timeline failed on ${this.id}: ${messageOf(error)}`);
  }

  #catchUpTo(nowMs: number): void {
    for (const cue of this.mover.playing) {
      const late =
        cue.pausedAt === undefined &&
        nowMs > cue.endsAt &&
        !this.mover.isLanding(cue) &&
        tooLate(cue, this.entity(), nowMs, this.world);
      if (late) this.world.ledger.end(cue, "dropped", late);
    }
    this.#startDue(nowMs);
  }

  #advance(): void {
    const { clock, wakings } = this.world;
    const nowMs = clock.now();
    this.#cancelTimer?.();
    if (this.isConnected()) {
      this.#catchUpTo(nowMs);
      this.mover.review(nowMs);
    }
    this.#lane.pump();
    if (!this.isConnected()) return;
    this.custody.review();
    const next = this.#waiting.find(
      (cue) => isLive(cue) && cue.pausedAt === undefined && cue.startsAt > nowMs,
    );
    const dueAt = Math.min(...[next?.startsAt ?? 0, ...this.mover.dueTimes].filter((at) => at > nowMs));
    if (Number.isFinite(dueAt)) this.#cancelTimer = wakings.at(dueAt, this);
  }

  /** Cues that were missed start in order, each taking over from the last, before anything is sent. */
  #startDue(nowMs: number): void {
    const { ledger } = this.world;
    const mayStart = (cue: LiveCue): boolean =>
      cue.status === "playing" ||
      (cue.startsAt <= nowMs && cue.pausedAt === undefined && (cue.direct || !this.custody.inDoubt));
    const due = this.#waiting.filter(mayStart);
    if (due.length === 0) return;
    this.#waiting = this.#waiting.filter((cue) => isLive(cue) && !due.includes(cue));
    const entity = this.entity();
    const stale: [LiveCue, Outcome][] = [];
    for (const [index, cue] of due.entries()) {
      if (!isLive(cue)) continue;
      const late = cue.pausedAt === undefined ? tooLate(cue, entity, nowMs, this.world) : undefined;
      const isReplaced = (later: LiveCue): boolean =>
        later.startsAt > cue.startsAt && subjectOf(later) === subjectOf(cue);
      if (late && !movesLevels(cue)) ledger.end(cue, "dropped", late);
      else if (
        !movesLevels(cue) &&
        isRepeatable(cue, entity, this.world) &&
        due.slice(index).some(isReplaced)
      )
        ledger.end(cue, "dropped", SUPERSEDED);
      else if (glides(cue)) ledger.together(() => this.#start(cue, late !== undefined));
      else this.#start(cue, late !== undefined);
      // It is started all the same, so that a ramp that follows it knows where it would have ended.
      if (late) stale.push([cue, late]);
    }
    for (const [cue, late] of stale) ledger.end(cue, "dropped", late);
  }

  #start(cue: LiveCue, isStale: boolean): void {
    if (cue.status === "waiting") {
      const { change } = cue;
      const isOff =
        change.type === "perform"
          ? this.world.performers.get(change.performer)?.silences
          : change.type !== "ramp" && endsOff(change);
      if (isOff && !isStale) this.custody.switchedOff(cue);
      this.custody.starting(cue, this.mover.believed());
      cue.silenced = this.custody.holdings.isSilenced(cue, this.mover.believed()) || undefined;
      this.actions.supersede(cue);
    }
    if (movesLevels(cue)) return this.mover.start(cue);
    for (const other of this.mover.playing)
      if (subjectOf(other) === subjectOf(cue)) this.mover.take(other, this.#channelsSetBy(cue), cue.startsAt);
    this.actions.start(cue);
  }

  /** A call that only switches a lit lamp on leaves its ramps be. */
  #channelsSetBy({ change }: LiveCue): Parameters<Mover["take"]>[1] {
    if (change.type !== "call" || change.call.service !== "turn_on") return "all";
    const keys = Object.keys(change.call.data ?? {}).join();
    if (/effect|profile|percentage|preset/.test(keys)) return "all";
    return (["brightness", "color"] as const).filter((channel) => keys.includes(channel));
  }

  /** A volume ramp goes on after a performance only if there is something to hear. */
  #performed(cue: LiveCue, outcome: Outcome): void {
    if (!this.custody.holdings.performed(cue, outcome)) return;
    for (const ramp of this.mover.playing.filter(glides)) {
      ramp.silenced = outcome.status === "failed" || undefined;
      this.world.ledger.save(ramp);
    }
    this.mover.resync();
  }

  #putBack(levels: Levels): void {
    const abilities = this.abilities();
    const call: ServiceCall = callFor(
      this.entity(),
      { levels: nearestLevels(levels, abilities), fadeMs: 0 },
      abilities,
    );
    this.#lane
      .send(call)
      .catch((error: unknown) =>
        this.world.logger.warn(`${this.id} could not be put back as a person left it: ${messageOf(error)}`),
      );
  }
}
