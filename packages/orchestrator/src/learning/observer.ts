import { type Caller, type Cancel, minutes } from "@homie/core";
import { devicesFor, SENSES } from "@homie/experiences";
import type { CueEvent, Entity } from "@homie/mcp";
import type { Parts } from "../parts.js";
import type { Run } from "../runs/run.js";
import {
  bounded,
  deviceOf,
  entriesOf,
  LEVELS,
  type Level,
  toValues,
  type Values,
  valueIn,
} from "./aspects.js";
import { valuesOf } from "./habit.js";
import { HandNotes, LEAVING_MS, turnedBy } from "./hand-notes.js";
import { isCorrected, type Lesson } from "./lesson.js";
import { dayAt, type HabitKey, type LessonBook } from "./lesson-book.js";
import { creditedTo, personOf } from "./people.js";
import { hasPart, isIndispensable } from "./shaping.js";
import { type Touch, Touches } from "./touches.js";

// A run that is stopped sooner, and left as it was, is no sign that it pleased.
const SHORTEST_APPROVAL_MS = minutes(1);

/** Follows one run, and keeps a lesson up to date for each person who has a say in it. */
export class Observer {
  readonly #given: Values;
  readonly #place: Omit<HabitKey, "person">;
  readonly #touches: Touches;
  readonly #notes: HandNotes;
  /** Each person's lesson, as their words alone make it. */
  readonly #said = new Map<string, Lesson>();
  /** Against the plan as it was written. The run's own trim is not, once a model has rewritten the score. */
  readonly #levels: Record<Level, number>;
  #isDeserted = false;
  #cancelLingering: Cancel | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly lessons: LessonBook,
    readonly run: Run,
  ) {
    const { plan, trim } = run;
    this.#given = toValues(plan.trim ?? {});
    this.#levels = { brightness: trim.brightness, warmth: trim.warmth, volume: trim.volume };
    this.#notes = new HandNotes(run, this.#given);
    this.#touches = new Touches(parts.bridge, run, (touch) => this.#touched(touch));
    const earlier = lessons.ofRun(run.id);
    for (const { person, lesson } of earlier) this.#said.set(person, lesson);
    this.#place = { experience: plan.experience, room: earlier[0]?.room ?? plan.rooms[0] ?? "" };
    for (const { id } of SENSES.flatMap((sense) => devicesFor(sense, plan.stage)))
      this.#touches.watch(id, Boolean(this.#given[`off:${id}`] ?? this.#given[`out:${id}`]));
    this.#write(personOf(run.caller));
  }

  /** `turns` are factors, and a step in warmth. */
  turned(by: Caller, turns: Values): void {
    const person = creditedTo(this.run.caller, by);
    const { given, wanted } = this.#lessonOf(person);
    for (const level of LEVELS) {
      const [from, turn] = [this.#levels[level], turns[level]];
      if (turn === undefined) continue;
      this.#levels[level] = turnedBy(level, from, turn);
      this.#notes.overrule(level);
      if (level === "brightness" && this.run.trim.compensation) continue;
      given[level] ??= from;
      wanted[level] = this.#levels[level];
    }
    for (const each of this.#said.keys()) this.#write(each);
  }

  leftOut(by: Caller, entityIds: readonly string[]): void {
    const person = creditedTo(this.run.caller, by);
    for (const id of entityIds) this.#lessonOf(person).wanted[`out:${id}`] = 1;
    this.#write(person);
  }

  stateChanged(entity: Entity): void {
    const { run } = this;
    const { home, clock } = this.parts.bridge;
    if (!run.devices[entity.id]) return;
    if (run.state !== "ended") this.#touches.stateChanged(entity);
    const lamps = devicesFor("light", run.plan.stage).filter(({ room }) => room === entity.room?.name);
    if (!lamps.some(({ id }) => id === entity.id)) return;
    this.#isDeserted = lamps.every(({ id }) => home.entity(id)?.state !== "on");
    if (!this.#isDeserted) return;
    this.#notes.wentDark(clock.now());
    for (const person of new Set(this.#notes.people())) this.#write(person);
  }

  cueChanged(event: CueEvent): void {
    if (this.run.state !== "ended") this.#touches.cueChanged(event);
  }

  /** The run has ended. The room may yet go dark, so it is a while before this is `done`. */
  finish(done: () => void): void {
    const { run, lessons } = this;
    if (this.#cancelLingering) return;
    this.#touches.flush();
    this.#cancelLingering = this.parts.bridge.clock.after(LEAVING_MS, done);
    const lastedMs = ((run.endedAt ?? run.startedAt) - run.startedAt) * run.speed;
    if (lastedMs >= SHORTEST_APPROVAL_MS || lessons.ofRun(run.id).some(({ lesson }) => isCorrected(lesson)))
      return;
    lessons.forgetRun(run.id);
    done();
  }

  /** Whether any of its lessons has been deleted since. */
  isForgotten(): boolean {
    return this.lessons.ofRun(this.run.id).length < this.#said.size;
  }

  close(): void {
    this.#touches.close();
    this.#cancelLingering?.();
  }

  #touched(touch: Touch): void {
    const { run } = this;
    const { id } = touch.after;
    const isAnothers = this.parts.book
      .active()
      .some(
        (other) =>
          other.id !== run.id &&
          other.startedAt >= run.startedAt &&
          other.devices[id] &&
          !other.devices[id].left,
      );
    if (isAnothers || run.yieldsTo) return;
    const concerned = this.#notes.people();
    const person = creditedTo(run.caller, touch.by);
    this.#notes.add(touch, person, { ...this.#levels });
    if (this.#isDeserted) this.#notes.wentDark(touch.at);
    for (const each of new Set([...concerned, person])) this.#write(each);
  }

  #lessonOf(person: string): Lesson {
    const { run, lessons } = this;
    const known = this.#said.get(person);
    if (known) return known;
    const day = dayAt(run.startedAt, this.parts.bridge.home.timeZone);
    const asked = person === personOf(run.caller);
    const given = asked ? entriesOf(this.#given).filter(([aspect]) => hasPart(run.plan, aspect)) : [];
    const habit = valuesOf(lessons.habit({ ...this.#place, person })[day]);
    const lesson = { day, asked, habit, given: Object.fromEntries(given), wanted: {} };
    this.#said.set(person, lesson);
    return lesson;
  }

  #write(person: string): void {
    const { id, plan, startedAt } = this.run;
    const said = this.#lessonOf(person);
    const lesson: Lesson = { ...said, given: { ...said.given }, wanted: {} };
    for (const [aspect, value] of entriesOf({ ...said.wanted, ...this.#notes.wantedBy(person) })) {
      if (isIndispensable(plan, aspect)) continue;
      lesson.given[aspect] ??= valueIn(deviceOf(aspect) ? this.#given : this.#levels, aspect);
      lesson.wanted[aspect] = Math.round(bounded(aspect, value, plan.purpose) * 1000) / 1000;
    }
    this.lessons.put({ id, title: plan.title, startedAt }, { ...this.#place, person }, lesson);
  }
}
