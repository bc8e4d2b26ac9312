import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomically } from "@homie/core";

const RESERVE_BYTES = 2 * 1024 * 1024;
// SQLite's index of its log, the first writes, and owner.json.
const NEEDED_TO_START_BYTES = 256 * 1024;

/** A file of nothing that holds some of the disk, so that Homie can still stop and start once the rest is full. */
export class Reserve {
  readonly #path: string;

  constructor(private readonly stateDir: string) {
    this.#path = join(stateDir, "reserve");
  }

  /** Only where there is room to spare. */
  keep(): void {
    if (!existsSync(this.#path) && this.#freeBytes() >= 2 * RESERVE_BYTES) this.#write(RESERVE_BYTES);
  }

  /** On the way out: holds what is left of a nearly full disk, or whatever filled it would take that too. */
  keepForNextStart(): void {
    const spare = Math.min(this.#freeBytes(), RESERVE_BYTES);
    if (!existsSync(this.#path) && spare > 0) this.#write(spare);
  }

  release(): void {
    rmSync(this.#path, { force: true });
  }

  releaseIfTooFullToStart(): void {
    if (existsSync(this.#path) && this.#freeBytes() < NEEDED_TO_START_BYTES) this.release();
  }

  #write(bytes: number): void {
    try {
      // Zeros would take no room on a file system that compresses.
      writeFileAtomically(this.#path, randomBytes(bytes));
    } catch {
      // Homie works without one, and tries again.
    }
  }

  #freeBytes(): number {
    if (!existsSync(this.stateDir)) return 0;
    const { bavail, bsize } = statfsSync(this.stateDir);
    return bavail * bsize;
  }
}
