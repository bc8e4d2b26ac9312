import { minutes } from "@homie/core";
import { applyTrim, devicesFor, levelsAt, type Step, stepsOf } from "@homie/experiences";
import { type Entity, readLevels } from "@homie/mcp";
import { planTimeMs, type Run } from "../runs/run.js";
import { asPlanned, LEVELS, type Level, median, sideOf, type Values, valueIn } from "./aspects.js";
import { against } from "./readings.js";
import type { Touch } from "./touches.js";

// Later than this, people are turning the lights up to tidy, or the music off to talk.
const LEVELS_WITHIN_MS = minutes(30);
const SWITCHING_WITHIN_MS = minutes(10);
// The timeline takes less for rounding, so a faint lamp may have been turned with the rest unseen.
const SEEN_POINTS = 3;
/** What is switched off this soon before the room goes dark was switched off on the way out. */
export const LEAVING_MS = minutes(1);

/** The last word on one device. */
interface Note {
  person: string;
  /** How far from what the run gave it: factors, and a step in warmth. */
  turns: Partial<Record<Level, number>>;
  /** The run's levels that those were turned from, and how bright it had each lamp. */
  from: Record<Level, number>;
  lamps: readonly { id: string; percent: number }[];
  offAt?: number;
  isBack?: boolean;
}

const isOn = ({ domain, state }: Entity): boolean =>
  domain === "media_player"
    ? !["off", "standby", "paused", "idle", "unavailable"].includes(state)
    : state === "on";

function isWantedOn(steps: readonly Step[], atMs: number): boolean {
  const last = steps.findLast(
    (step) => step.atMs <= atMs && (step.sense !== "sound" || (step.play ?? step.stop)),
  );
  if (last?.sense === "light") return levelsAt(steps, atMs).brightness !== 0;
  return last?.sense === "screen" ? last.show !== "off" : last?.sense === "sound" && !last.stop;
}

export const turnedBy = (level: Level, from: number, turn: number): number =>
  level === "warmth" ? from + turn : from * turn;

/** What people have done to a run's devices, read against what its plan wanted at that moment. */
export class HandNotes {
  readonly #notes = new Map<string, Note>();

  /** `given`: what the run started with. */
  constructor(
    private readonly run: Run,
    private readonly given: Values,
  ) {}

  add({ before, after, at }: Touch, person: string, from: Record<Level, number>): void {
    const { run, given } = this;
    const { id } = after;
    const sinceStartMs = (at - run.startedAt) * run.speed;
    if (sinceStartMs > LEVELS_WITHIN_MS) return;
    const atMs = planTimeMs(run, at);
    const played = applyTrim(run.score, { ...run.trim, without: [], compensation: undefined });
    const steps = stepsOf(played, id);
    const lamps = devicesFor("light", run.plan.stage)
      .filter((lamp) => lamp.makes !== "on_off" && !given[`out:${lamp.id}`])
      .map((lamp) => ({ id: lamp.id, percent: levelsAt(stepsOf(played, lamp.id), atMs).brightness ?? 0 }));
    const note: Note = { turns: {}, from, lamps, ...this.#notes.get(id), person };
    this.#notes.set(id, note);
    const isEarly = sinceStartMs <= SWITCHING_WITHIN_MS;

    if (given[`off:${id}`] || given[`out:${id}`]) {
      // A film on a screen that Homie leaves alone is no invitation.
      note.isBack ||= isEarly && isOn(after) && !isOn(before) && run.devices[id]?.sense !== "screen";
      return;
    }
    if (!isOn(after)) {
      if (isEarly && isWantedOn(steps, atMs)) note.offAt ??= at;
      return;
    }
    note.offAt = undefined;
    const fromPlan = against(levelsAt(steps, atMs), readLevels(after));
    const fromBefore = against(readLevels(before), readLevels(after));
    for (const level of LEVELS) {
      const [turn, change] = [fromPlan[level], fromBefore[level]];
      // Turning down lamps that brightened for a dead one corrects Homie's repair, not the experience.
      if (turn === undefined || change === undefined || (level === "brightness" && run.trim.compensation))
        continue;
      // A lamp with a floor, or a speaker under a limit, was off the plan before anyone touched it.
      const side = sideOf(level, asPlanned(level), turn);
      const isMeant = side !== 0 && side === sideOf(level, asPlanned(level), change);
      note.turns[level] = isMeant ? turn : undefined;
      note.from = { ...note.from, [level]: from[level] };
    }
  }

  /** A direction has set this level afresh on every device that is still in the run. */
  overrule(level: Level): void {
    for (const [id, note] of this.#notes) if (!this.run.devices[id]?.left) note.turns[level] = undefined;
  }

  wentDark(at: number): void {
    for (const note of this.#notes.values()) if (at - (note.offAt ?? 0) <= LEAVING_MS) note.offAt = undefined;
  }

  people(): string[] {
    return [...this.#notes.values()].map(({ person }) => person);
  }

  /** Turning most of the lit lamps one way speaks of the room, and turning fewer of those lamps alone. */
  wantedBy(person: string): Values {
    const theirs = [...this.#notes].filter(([, note]) => note.person === person);
    const wanted: Values = {};
    for (const [id, { offAt, isBack }] of theirs) {
      const isDarkLamp = this.run.devices[id]?.sense === "light" && !this.given[`out:${id}`];
      if (isBack || offAt !== undefined) wanted[`${isDarkLamp ? "off" : "out"}:${id}`] = isBack ? 0 : 1;
    }
    for (const level of LEVELS) {
      const turned = theirs.flatMap(([id, { turns, from, lamps }]) => {
        const turn = turns[level];
        return turn === undefined ? [] : { id, turn, lamps, to: turnedBy(level, from[level], turn) };
      });
      const most = turned.filter(({ turn, lamps }) => {
        const alike = turned.filter((other) => other.turn > 1 === turn > 1).map(({ id }) => id);
        const rest = lamps.filter(
          ({ id, percent }) => !alike.includes(id) && percent * Math.abs(turn - 1) >= SEEN_POINTS,
        );
        return level !== "brightness" || alike.length > rest.length;
      });
      if (most.length > 0) wanted[level] = median(most.map(({ to }) => to));
      else for (const { id, turn } of turned) wanted[`lamp:${id}`] = valueIn(this.given, `lamp:${id}`) * turn;
    }
    return wanted;
  }
}
