import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Cancel, messageOf, writeFileAtomically } from "@homie/core";
import type { Parts } from "../parts.js";
import { projectRoomState, type RoomState } from "./room-state.js";
import type { Run } from "./run.js";

// A flickering room changes many times a second, and the file may be on an SD card.
const OBSERVED_EVERY_MS = 500;

/** The one writer of `room-state.json`. The file is a projection of the store and the home: Homie never reads it. */
export class RoomStateFile {
  readonly #path: string;
  #newest: Run | undefined;
  #written = "";
  #failing = false;
  #cancelWrite: Cancel | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly seats: readonly string[],
  ) {
    const { settings, bridge, book, closing } = parts;
    this.#path = join(settings.stateDir, "room-state.json");
    this.#newest = book.active().at(-1) ?? book.recent(1)[0];
    book.events.on(({ type, run }) => {
      if (type === "started" || type === "ended") this.#newest = book.active().at(-1) ?? run;
      if (type === "changed" || type === "line") this.#writeSoon();
      else this.#write();
    }, closing);
    bridge.home.events.on((event) => {
      if (event.type === "connected") this.#write();
      else if (event.type === "state" && this.#newest?.devices[event.entity.id]) this.#writeSoon();
    }, closing);
    bridge.upkeep.add(() => {
      const isAmiss = this.#failing || (this.#written !== "" && !existsSync(this.#path));
      if (isAmiss && !closing.aborted) this.#write();
    });
    closing.addEventListener("abort", () => this.#cancelWrite && this.#write());
  }

  /** `sees` leaves out the runs that a caller may not know of. */
  read(sees: (run: Run) => boolean = () => true): RoomState {
    const active = this.parts.book.active().filter(sees);
    const newest = this.#newest && sees(this.#newest) ? this.#newest : active.at(-1);
    return projectRoomState(newest, active, this.parts.bridge.home, this.seats);
  }

  #writeSoon(): void {
    this.#cancelWrite ??= this.parts.bridge.clock.after(OBSERVED_EVERY_MS / (this.#newest?.speed ?? 1), () =>
      this.#write(),
    );
  }

  #write(): void {
    this.#cancelWrite?.();
    this.#cancelWrite = undefined;
    const text = `${JSON.stringify(this.read(), null, 2)}\n`;
    if (text === this.#written && !this.#failing && existsSync(this.#path)) return;
    try {
      mkdirSync(this.parts.settings.stateDir, { recursive: true, mode: 0o700 });
      writeFileAtomically(this.#path, text);
      [this.#written, this.#failing] = [text, false];
    } catch (error) {
      if (!this.#failing)
        this.parts.bridge.logger.warn(
          `Cannot write ${this.#path}: ${messageOf(error)}. Runs go on, and Homie tries again. Check the free space.`,
        );
      this.#failing = true;
    }
  }
}
