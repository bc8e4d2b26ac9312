import type { Cancel, Clock, Store } from "@homie/core";
import type { Levels } from "./cue.js";
import type { Ledger } from "./ledger.js";
import type { Settings } from "./settings.js";

const MIGRATIONS = ["CREATE TABLE timeline_devices (entity_id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT"];

const BATCH_MS = 300;

export interface Sighting {
  state: string;
  seen: Levels;
  aim: Levels;
  settings?: Settings;
  updatedAt: number;
  notedAt: number;
  inEffect: boolean;
  /** No cue was playing on it. */
  atRest?: boolean;
}

interface DeviceNote {
  /** What it last reported and what it was last sent: enough to tell, after a restart, that a person has been. */
  last?: Sighting;
  /** How a lamp shone before it was last switched off. */
  lastLit?: Levels;
  /** Homie has told Adaptive Lighting to leave it alone. */
  keptFromAdapting?: boolean;
}

/** What the timeline must remember of a device across a restart. */
export class DeviceNotes {
  readonly #notes = new Map<string, DeviceNote>();
  readonly #unwritten = new Set<string>();
  #cancelBatch: Cancel | undefined;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly ledger: Ledger,
  ) {
    store.migrate("timeline_devices", MIGRATIONS);
    for (const row of store.all<{ entity_id: string; body: string }>("SELECT * FROM timeline_devices"))
      this.#notes.set(row.entity_id, JSON.parse(row.body) as DeviceNote);
  }

  get entityIds(): string[] {
    return [...this.#notes.keys()];
  }

  of(entityId: string): DeviceNote {
    return this.#notes.get(entityId) ?? {};
  }

  /** `soon` writes it a moment later, with others, so that many steps that fall due together do not wait for the disk. */
  update(entityId: string, change: DeviceNote, when: "now" | "soon" = "now"): void {
    this.#notes.set(entityId, { ...this.of(entityId), ...change });
    if (when === "now") return this.#write(entityId);
    this.#unwritten.add(entityId);
    this.#cancelBatch ??= this.clock.after(BATCH_MS, () => this.flush());
  }

  flush(): void {
    this.#cancelBatch?.();
    this.#cancelBatch = undefined;
    if (this.#unwritten.size > 0)
      this.ledger.together(() => this.#unwritten.forEach((entityId) => this.#write(entityId)));
  }

  #write(entityId: string): void {
    this.#unwritten.delete(entityId);
    const body = JSON.stringify(this.of(entityId));
    this.ledger.safely(() =>
      this.store.run("INSERT OR REPLACE INTO timeline_devices VALUES (?, ?)", entityId, body),
    );
  }
}
