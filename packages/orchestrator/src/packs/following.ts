import { HomieError, messageOf, OWNER, quote, toKey } from "@homie/core";
import { type ApiRoutes, packSequencesOf } from "@homie/mcp";
import { Hono } from "hono";
import { titleOf } from "../runs/summary.js";
import type { Schedules } from "../ways-in/schedules/schedules.js";
import type { WayIn } from "../ways-in/way-in.js";
import type { Packs } from "./packs.js";

// Kept so that a pack which went while Homie was not running is noticed too.
const MIGRATIONS = [
  "CREATE TABLE pack_experiences (id TEXT PRIMARY KEY, pack TEXT NOT NULL) STRICT",
  "CREATE TABLE pack_seats (seat TEXT PRIMARY KEY) STRICT",
];

/** What `POST /packs/refresh` gives. */
export interface Refreshed {
  /** What was stopped or paused, a sentence each. */
  consequences: string[];
}

/** Keeps a running Homie in step with its packs: offers their sequences, and winds up what a pack that went had going. */
export class PackFollower {
  readonly routes: ApiRoutes = new Hono();
  #turn: Promise<unknown> = Promise.resolve();
  #started = false;

  constructor(
    private readonly way: WayIn,
    private readonly packs: Packs,
    private readonly schedules: Schedules,
  ) {
    way.desk.bridge.store.migrate("packs", MIGRATIONS);
    this.routes.post("/packs/refresh", async (call) => {
      if (call.var.caller.kind !== "owner")
        throw new HomieError("forbidden", "Only the owner can change packs.");
      return call.json({ consequences: this.#started ? await this.#refresh() : [] } satisfies Refreshed);
    });
  }

  /** Call it after runs have resumed, and before schedules start. */
  start(): void {
    const { bridge, closing } = this.way.desk;
    const tellOf = (work: Promise<string[]>): void =>
      void work.then(
        (consequences) => consequences.forEach(this.way.tell),
        (error: unknown) =>
          closing.aborted || bridge.logger.error(`Cannot follow the packs: ${messageOf(error)}`),
      );
    this.#started = true;
    tellOf(this.#follow());
    this.packs.changed.on(() => tellOf(this.#refresh()), closing);
  }

  #refresh(): Promise<string[]> {
    const following = this.#turn.then(() => (this.way.desk.closing.aborted ? [] : this.#follow()));
    this.#turn = following.catch(() => undefined);
    return following;
  }

  async #follow(): Promise<string[]> {
    const { bridge, book, controls, team } = this.way.desk;
    const installed = this.packs.installed();
    for (const { problem } of this.packs.broken()) this.way.tell(problem);
    const sequences = packSequencesOf(bridge.features);
    sequences?.offer(installed);
    team.gather();
    const paused = this.#pauseOrphans();

    const orphans = book.active().filter(({ plan: { pack: granted } }) => {
      const pack = installed.find(({ name }) => name === granted?.name);
      return granted && !granted.categories.every((category) => pack?.categories.includes(category));
    });
    await Promise.all(orphans.map((run) => controls.end(run, "stopped")));
    const silenced = (await sequences?.stopAllBut(installed.map(({ name }) => name))) ?? [];
    await this.#retireAgents();
    return [
      ...orphans.map((run) => `${titleOf(run)} was stopped, as its pack is gone or has changed.`),
      ...silenced.map((name) => `A sequence of the pack ${name} was stopped.`),
      ...paused,
    ];
  }

  async #retireAgents(): Promise<void> {
    const { team, bridge, closing } = this.way.desk;
    if (closing.aborted) return;
    const { store } = bridge;
    for (const { seat, pack } of team.further)
      if (pack) store.run("INSERT OR IGNORE INTO pack_seats VALUES (?)", seat);
    const held = [...Object.values(team.agents), ...team.further].map(({ seat }) => seat);
    const gone = store
      .all<{ seat: string }>("SELECT seat FROM pack_seats")
      .filter(({ seat }) => !held.includes(seat));
    for (const { seat } of gone) store.run("DELETE FROM pack_seats WHERE seat = ?", seat);
    await Promise.all(gone.map(({ seat }) => team.retire(seat)));
  }

  /** Left alone, such a schedule would fail each time, or a model would improvise in its place. */
  #pauseOrphans(): string[] {
    const { library, bridge } = this.way.desk;
    const { store } = bridge;
    const { experiences } = library.read();
    const gone = store
      .all<{ id: string; pack: string }>("SELECT * FROM pack_experiences")
      .filter(({ id }) => !experiences.some((experience) => experience.id === id));
    const paused = this.schedules.visible(OWNER).flatMap((schedule) => {
      const lost = gone.find(({ id }) => id === toKey(schedule.title ?? ""));
      if (!lost || schedule.paused) return [];
      this.schedules.pause(schedule, OWNER);
      return `The schedule ${schedule.id} is paused, as ${quote(schedule.title ?? "")} went with the pack ${lost.pack}. Delete it, or resume it once the pack is back.`;
    });
    for (const { id } of gone) store.run("DELETE FROM pack_experiences WHERE id = ?", id);
    for (const { id, pack } of experiences)
      if (pack) store.run("INSERT OR REPLACE INTO pack_experiences VALUES (?, ?)", id, pack.name);
    return paused;
  }
}
