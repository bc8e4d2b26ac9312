import { type Cancel, minutes, seconds, shorten } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { outranks, type Run } from "../../runs/run.js";
import { HOUSE } from "../house/triggers.js";
import type { WayIn } from "../way-in.js";
import { cameraNear, isOpening } from "./disturbance.js";
import { isPanel, type Posture, type Vigil } from "./vigil.js";

const SENDER = "security";
// A panel hears of its door a moment after Homie does, and may then begin an entry delay.
const PANEL_MS = seconds(1);
// Whoever says "stop" knows who is in the house. A sensor that could start nothing is not told of again at once either.
const REST_MS = minutes(15);
// To a camera, the lamps going out are movement.
const SETTLING_MS = seconds(30);
const MOST_UPDATES = 5;

/** Starts Security for a disturbance, tells the owner of further ones, and stands it down. */
export class Alarm {
  /** The sensors that the owner has been told of, while an alarm lasts. */
  readonly #told = new Set<string>();
  /** While it is about to be raised: what else has happened, which nobody hears of unless it is. */
  #held: string[] | undefined;
  #cancelWait: Cancel | undefined;
  #failedAt = Number.NEGATIVE_INFINITY;
  #armedAt: number;
  #latest: Run | undefined;

  constructor(
    private readonly way: WayIn,
    private readonly vigil: Vigil,
  ) {
    const { book, closing } = way.desk;
    this.#latest = book.active().find(outranks) ?? book.recent(20).find(outranks);
    this.#armedAt = Math.max(
      ...vigil.panels.flatMap(({ state, changedAt }) => (state.startsWith("armed") ? changedAt : [])),
    );
    book.events.on(({ type, run }) => {
      if (type === "started" && outranks(run)) this.#latest = run;
      if (type === "ended" && outranks(run) && !this.#held) this.#told.clear();
    }, closing);
    closing.addEventListener("abort", () => this.#cancelWait?.());
  }

  /** Ends the rest that follows a "stop". */
  armed(): void {
    this.#armedAt = this.way.desk.bridge.clock.now();
  }

  wasRaisedSince(momentMs: number): boolean {
    return this.#latest !== undefined && (this.#latest.endedAt ?? momentMs) >= momentMs;
  }

  disturbed(sensor: Entity, happening: string, { cause }: Posture): void {
    const { bridge, config } = this.way.desk;
    const what = shorten(happening, 100);
    if (this.#held ?? this.#isSounding) return this.#update(sensor, what);
    if (this.#isResting(sensor)) return;
    this.#told.clear();
    this.#told.add(sensor.id);
    this.#held = [];
    const waitMs = cause === "empty" ? config.security.entry_delay : isPanel(sensor) ? 0 : PANEL_MS;
    this.#cancelWait = bridge.clock.after(waitMs, () => void this.#raise(sensor, what));
  }

  standDownIfSafe(): void {
    const { book, controls, team } = this.way.desk;
    const run = this.#latest;
    if (run?.sender !== SENDER || !this.#isSounding || !this.vigil.isVouchedFor()) return;
    book.note(run, team.kai, "decision", "The house is no longer watched, so it stands down.");
    void controls.end(run, "finished");
  }

  get #isSounding(): boolean {
    return this.#latest !== undefined && this.#latest.state !== "ended";
  }

  #isResting(sensor: Entity): boolean {
    if (isPanel(sensor)) return false;
    const nowMs = this.way.desk.bridge.clock.now();
    const { ending, endedAt = Number.NEGATIVE_INFINITY } = this.#latest ?? {};
    const restsFrom = ending === "finished" ? this.#failedAt : Math.max(endedAt, this.#failedAt);
    const isWithin = (fromMs: number, lengthMs: number): boolean => Math.abs(nowMs - fromMs) < lengthMs;
    return (
      (restsFrom > this.#armedAt && isWithin(restsFrom, REST_MS)) ||
      (!isOpening(sensor) && isWithin(endedAt, SETTLING_MS))
    );
  }

  #update({ id }: Entity, what: string): void {
    if (this.#told.has(id) || this.#told.size > MOST_UPDATES) return;
    this.#told.add(id);
    if (this.#held) this.#held.push(what);
    else void this.way.desk.board.notify(`Security: ${what}.`);
  }

  async #raise(sensor: Entity, what: string): Promise<void> {
    const { bridge, board, closing } = this.way.desk;
    const posture = this.vigil.posture();
    if (!posture) return void (this.#held = undefined);
    const clause = `${what} while the house is ${posture.cause}`;
    const { outcome, reply } = await this.way.ask({
      text: "Security",
      intent: "start",
      room: bridge.policy.rooms(HOUSE).find(({ id }) => id === sensor.room?.id)?.name,
      caller: HOUSE,
      sender: { id: SENDER },
      speed: 1,
      alarm: { what: clause, camera: cameraNear(bridge, sensor) },
    });
    const further = this.#held ?? [];
    this.#held = undefined;
    if (closing.aborted) return;
    const wasAnswered = outcome === "started" || outcome === "done";
    if (!wasAnswered && !bridge.home.trouble) this.#failedAt = bridge.clock.now();
    if (outcome !== "started")
      void board.notify(`Security: ${clause}.${wasAnswered ? "" : ` Homie could not answer it. ${reply}`}`);
    for (const more of further) void board.notify(`Security: ${more}.`);
    this.standDownIfSafe();
  }
}
