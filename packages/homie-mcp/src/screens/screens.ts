import { createHash } from "node:crypto";
import { Emitter, newSecret } from "@homie/core";
import type { HomeEvent } from "../home/home.js";
import type { ToolContext } from "../tools/context.js";
import { Screen, type ScreenRecord } from "./screen.js";

const MIGRATIONS = [
  "CREATE TABLE screens (entity_id TEXT PRIMARY KEY, link_hash TEXT NOT NULL UNIQUE, record TEXT NOT NULL) STRICT",
];

// Links are looked up by their hash, so that the time of a look-up tells nothing of them.
const hashOf = (link: string): string => createHash("sha256").update(link).digest("hex");

/** Every screen that has a link: the browser screens, and the devices that have been sent something. */
export class Screens {
  readonly changed = new Emitter<Screen>();
  readonly #screens = new Map<string, Screen>();
  readonly #closing = new AbortController();

  constructor(private readonly context: ToolContext) {
    context.store.migrate("screens", MIGRATIONS);
    for (const { record } of context.store.all<{ record: string }>("SELECT record FROM screens"))
      this.#hold(JSON.parse(record) as ScreenRecord);
    context.home.events.on((event) => this.#follow(event), this.#closing.signal);
  }

  all(): Screen[] {
    return [...this.#screens.values()];
  }

  get(entityId: string): Screen | undefined {
    return this.#screens.get(entityId);
  }

  byLink(link: string): Screen | undefined {
    if (this.#closing.signal.aborted) return undefined;
    const row = this.context.store.get<{ entity_id: string }>(
      "SELECT entity_id FROM screens WHERE link_hash = ?",
      hashOf(link),
    );
    return row && this.get(row.entity_id);
  }

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  add(entityId: string, browser?: ScreenRecord["browser"]): Screen {
    const record = { entityId, link: newSecret(), browser };
    this.#save(record);
    return this.#hold(record);
  }

  remove(screen: Screen): void {
    this.context.store.run("DELETE FROM screens WHERE entity_id = ?", screen.record.entityId);
    this.#screens.delete(screen.record.entityId);
    screen.revokePages();
    screen.close();
  }

  close(): void {
    this.#closing.abort();
    for (const screen of this.#screens.values()) screen.close();
  }

  #save(record: ScreenRecord): void {
    this.context.store.run(
      "INSERT OR REPLACE INTO screens VALUES (?, ?, ?)",
      record.entityId,
      hashOf(record.link),
      JSON.stringify(record),
    );
  }

  #hold(record: ScreenRecord): Screen {
    const screen = new Screen(this.context, record, (changed) => this.#save(changed));
    this.#screens.set(record.entityId, screen);
    screen.changed.on(() => this.changed.emit(screen), this.#closing.signal);
    return screen;
  }

  /** Any event but a state's may change what the policy lets a screen show, or whether its data is fresh. */
  #follow(event: HomeEvent): void {
    for (const screen of this.#screens.values())
      if (event.type !== "state" || screen.reading?.watches.has(event.entity.id)) screen.refresh();
  }
}
