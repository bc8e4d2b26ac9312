import type { Store } from "@homie/core";
import type { Levels } from "./cue.js";

const MIGRATIONS = ["CREATE TABLE timeline_devices (entity_id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT"];

export interface DeviceNote {
  /** What it last reported and what it was last sent: enough to tell, after a restart, that a person has been. */
  last?: { state: string; seen: Levels; aim: Levels; updatedAt: number; inEffect: boolean };
  /** How a lamp shone before it was last switched off. */
  lastLit?: Levels;
  /** Homie has told Adaptive Lighting to leave it alone. */
  keptFromAdapting?: boolean;
}

/** What the timeline must remember of a device across a restart. */
export class DeviceNotes {
  readonly #notes = new Map<string, DeviceNote>();

  constructor(
    private readonly store: Store,
    private readonly safely: (write: () => void) => void,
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

  update(entityId: string, change: DeviceNote): void {
    const note = { ...this.of(entityId), ...change };
    this.#notes.set(entityId, note);
    this.safely(() =>
      this.store.run("INSERT OR REPLACE INTO timeline_devices VALUES (?, ?)", entityId, JSON.stringify(note)),
    );
  }
}
