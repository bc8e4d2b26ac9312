import { type Caller, every, hours, messageOf, seconds } from "@homie/core";
import { applyTrim, endOf, type Plan, type Step, type Trim } from "@homie/experiences";
import { type ApiRoutes, TrackRecord } from "@homie/mcp";
import type { Parts } from "../parts.js";
import type { Request, Understanding } from "../request.js";
import { planTimeMs, type Run, type RunEvent } from "../runs/run.js";
import { asPlanned, LEVELS, toTrim, type Values } from "./aspects.js";
import { valuesOf } from "./habit.js";
import { dayAt, LessonBook } from "./lesson-book.js";
import { Observer } from "./observer.js";
import { personOf } from "./people.js";
import { changeBetween } from "./readings.js";
import { Recall } from "./recall.js";
import { passedOver, watchReliability } from "./reliability.js";
import { memoryRoutes } from "./routes.js";
import { fitTo } from "./shaping.js";
import { memoryRequests } from "./understanding.js";
import { reasonFor } from "./wording.js";

// A model's fade is read where it ends, unless it is so long as to be a new plan.
const LONGEST_ADJUSTMENT_MS = seconds(60);

/** What the household has taught Homie: it shapes plans by that, and watches runs for more. */
export class Memory {
  readonly recall: Recall;
  readonly routes: ApiRoutes;
  /** "What have you learnt?", "Forget what you learnt about Movie Mode". */
  readonly understand: Understanding;
  readonly #lessons: LessonBook;
  readonly #record: TrackRecord;
  readonly #observers = new Map<string, Observer>();

  constructor(private readonly parts: Parts) {
    const { store, clock } = parts.bridge;
    this.#lessons = new LessonBook(store, clock, parts.config.learning.keep);
    this.#record = new TrackRecord(parts.bridge);
    this.recall = new Recall(parts, this.#lessons, this.#record, () => {
      // Or a run that is playing would write its lesson again.
      for (const [id, observer] of this.#observers) if (observer.isForgotten()) this.#dismiss(id);
    });
    this.routes = memoryRoutes(this.recall);
    this.understand = memoryRequests(this.recall);
  }

  /** Call once the home is loaded. */
  start(): void {
    const { bridge, book, config, closing } = this.parts;
    const expire = this.#guarded<void>(() => {
      this.#lessons.expire();
      this.#record.expire();
    });
    expire();
    const stopExpiring = every(bridge.clock, hours(6), expire);
    closing.addEventListener("abort", () => {
      stopExpiring();
      for (const id of this.#observers.keys()) this.#dismiss(id);
    });
    if (!config.learning.enabled) return;

    for (const run of book.active()) if (this.#lessons.ofRun(run.id).length > 0) this.#observe(run);
    watchReliability(this.parts, this.#record);
    book.events.on(
      this.#guarded((event) => this.#runChanged(event)),
      closing,
    );
    bridge.timeline.events.on(
      this.#guarded((event) => this.#observers.forEach((observer) => observer.cueChanged(event))),
      closing,
    );
    bridge.home.events.on(
      this.#guarded((event) => {
        if (event.type === "state")
          this.#observers.forEach((observer) => observer.stateChanged(event.entity));
      }),
      closing,
    );
  }

  /** The plan as its asker likes it on this kind of day, and why. Its steps stay as they were written. */
  shape(plan: Plan, { caller }: Pick<Request, "caller">): Plan {
    const { bridge, config } = this.parts;
    const { home, clock, policy } = bridge;
    if (!config.learning.enabled || plan.purpose === "security") return plan;
    const habit = this.#lessons.habit({
      person: personOf(caller),
      experience: plan.experience,
      room: plan.rooms[0] ?? "",
    });
    const day = dayAt(clock.now(), home.timeZone);
    const fitted = fitTo(plan, habit[day]);
    const canSee = (id: string): boolean =>
      [home.entity(id)].some((its) => its && policy.canSee(its, caller));
    const learnt = [
      ...[...fitted].map(([aspect, leaning]) => {
        const [weekday, weekend] = [habit.weekday, habit.weekend].map(
          (its) => its.get(aspect)?.value ?? asPlanned(aspect),
        );
        return reasonFor(aspect, leaning, (id) => home.nameOf(id), weekday === weekend ? undefined : day);
      }),
      ...passedOver(this.parts, this.#record, plan, canSee),
    ];
    const trim = toTrim(valuesOf(fitted));
    return {
      ...plan,
      ...(Object.keys(trim).length > 0 && { trim }),
      learnt,
      reasons: [...plan.reasons, ...learnt],
    };
  }

  unreliable(entityId: string): boolean {
    return this.#record.isTriedLast(entityId);
  }

  /** A direction has changed the run's trim from this one. */
  adjusted(run: Run, by: Caller, before: Trim): void {
    const turns: Values = {};
    for (const level of LEVELS.filter((its) => run.trim[its] !== before[its]))
      turns[level] = level === "warmth" ? run.trim.warmth - before.warmth : run.trim[level] / before[level];
    this.#observers.get(run.id)?.turned(by, turns);
  }

  leftOut(run: Run, by: Caller, entityIds: readonly string[]): void {
    this.#observers.get(run.id)?.leftOut(by, entityIds);
  }

  /** Call before a model redirects a run, and call the result afterwards. */
  redirecting(run: Run, by: Caller): () => void {
    const played = (): Step[] => applyTrim(run.score, { ...run.trim, compensation: undefined });
    const [before, known] = [played(), new Set(run.score.map((step) => `${step.atMs} ${step.sense}`))];
    return () => {
      const nowMs = planTimeMs(run, this.parts.bridge.clock.now());
      const ends = run.score.filter((step) => !known.has(`${step.atMs} ${step.sense}`)).map(endOf);
      const atMs = Math.min(nowMs + LONGEST_ADJUSTMENT_MS, Math.max(nowMs, ...ends));
      this.#observers.get(run.id)?.turned(by, changeBetween(before, played(), atMs));
    };
  }

  #runChanged({ type, run }: RunEvent): void {
    if (type === "started" && run.plan.learnt) this.#observe(run);
    if (run.state !== "ended" || type === "line") return;
    if (run.ending === "undone") {
      this.#dismiss(run.id);
      return this.#lessons.forgetRun(run.id);
    }
    this.#observers.get(run.id)?.finish(() => this.#dismiss(run.id));
  }

  #observe(run: Run): void {
    this.#observers.set(run.id, new Observer(this.parts, this.#lessons, run));
  }

  #dismiss(runId: string): void {
    this.#observers.get(runId)?.close();
    this.#observers.delete(runId);
  }

  /** A lesson that cannot be kept must not cost anyone their run. */
  #guarded<Event>(listener: (event: Event) => void): (event: Event) => void {
    return (event) => {
      try {
        listener(event);
      } catch (error) {
        this.parts.bridge.logger.warn(`Could not learn from a run: ${messageOf(error)}`);
      }
    };
  }
}
