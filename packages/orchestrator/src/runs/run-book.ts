import { type Clock, Emitter, type Feed, type Store } from "@homie/core";
import type { LogLine, Run, RunEvent } from "./run.js";

const MIGRATIONS = [
  `CREATE TABLE runs (id TEXT PRIMARY KEY, started_at INTEGER NOT NULL, ended_at INTEGER, body TEXT NOT NULL) STRICT;
   CREATE INDEX runs_by_start ON runs (started_at);
   CREATE TABLE run_log (
     run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
     at INTEGER NOT NULL, agent TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL
   ) STRICT;
   CREATE INDEX run_log_by_run ON run_log (run)`,
];

const MOST_TROUBLES = 30;

/** Every run and its log. Active runs are live objects: change one, then `save` it. */
export class RunBook {
  readonly #events = new Emitter<RunEvent>();
  readonly events: Feed<RunEvent> = this.#events;
  readonly #active = new Map<string, Run>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    store.migrate("runs", MIGRATIONS);
    store.history.rule("runs", (beforeMs) => {
      store.history.retire("run_log", "run IN (SELECT id FROM runs WHERE ended_at < ?)", beforeMs);
      store.history.retire("runs", "ended_at < ?", beforeMs);
    });
    for (const run of this.#select("ended_at IS NULL ORDER BY started_at, rowid"))
      this.#active.set(run.id, run);
  }

  /** Oldest first. */
  active(): Run[] {
    return [...this.#active.values()];
  }

  /** Newest first. */
  recent(limit: number): Run[] {
    return this.#select("1 ORDER BY started_at DESC, rowid DESC LIMIT ?", limit);
  }

  get(id: string): Run | undefined {
    return this.#active.get(id) ?? this.#select("id = ?", id)[0];
  }

  log(id: string): LogLine[] {
    return this.store
      .all<LogLine>("SELECT at, agent, kind, text FROM run_log WHERE run = ? ORDER BY rowid", id)
      .map((line) => ({ ...line }));
  }

  save(run: Run, type: Exclude<RunEvent["type"], "line"> = "changed"): void {
    this.store.run(
      "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET ended_at = excluded.ended_at, body = excluded.body",
      run.id,
      Math.round(run.startedAt),
      run.endedAt === undefined ? null : Math.round(run.endedAt),
      JSON.stringify(run),
    );
    if (run.state === "ended") this.#active.delete(run.id);
    else this.#active.set(run.id, run);
    this.#events.emit({ type, run });
  }

  note(run: Run, agent: string, kind: LogLine["kind"], text: string): void {
    const line = { at: Math.round(this.clock.now()), agent, kind, text };
    this.store.run("INSERT INTO run_log VALUES (?, ?, ?, ?, ?)", run.id, line.at, agent, kind, text);
    this.#events.emit({ type: "line", run, line });
  }

  /** Something that the person should hear of, now and in the summary. Each is told once. */
  trouble(run: Run, agent: string, text: string): void {
    if (run.troubles.includes(text) || run.troubles.length >= MOST_TROUBLES) return;
    run.troubles.push(text);
    this.save(run);
    this.note(run, agent, "trouble", text);
  }

  #select(where: string, ...values: (string | number)[]): Run[] {
    const rows = this.store.all<{ id: string; body: string }>(
      `SELECT id, body FROM runs WHERE ${where}`,
      ...values,
    );
    return rows.map(({ id, body }) => this.#active.get(id) ?? (JSON.parse(body) as Run));
  }
}
