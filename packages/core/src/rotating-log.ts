import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";

const TAIL_BYTES = 256 * 1024;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** One character a byte, so that a length is also an offset. */
function tailOf(path: string): string {
  const size = sizeOf(path);
  if (size === 0) return "";
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  const file = openSync(path, "r");
  try {
    readSync(file, tail, 0, tail.length, size - tail.length);
  } finally {
    closeSync(file);
  }
  return tail.toString("latin1");
}

/** `NAME.jsonl` in a folder. A full one becomes `NAME-000001.jsonl` and so on, and the oldest of those go. */
export class RotatingLog {
  readonly path: string;

  constructor(
    private readonly dir: string,
    private readonly name: string,
    /** `files` counts the one being written. */
    private readonly most = { fileBytes: Number.POSITIVE_INFINITY, files: Number.POSITIVE_INFINITY },
  ) {
    this.path = join(dir, `${name}.jsonl`);
  }

  /** Oldest first. */
  files(): string[] {
    return readdirSync(this.dir)
      .filter((file) => file === `${this.name}.jsonl` || this.#numberOf(file) > 0)
      .sort()
      .map((file) => join(this.dir, file));
  }

  /** The last whole line. A torn one after it, from a kill or a full disk, is cut off: it would stop jq. */
  lastLine(): string {
    const lines = tailOf(this.path).split("\n");
    const torn = lines.pop();
    if (torn) truncateSync(this.path, sizeOf(this.path) - torn.length);
    return Buffer.from(lines.at(-1) ?? "", "latin1").toString();
  }

  /** If it throws, some lines may be in the file all the same: `lastLine` tells how far it got. */
  append(lines: readonly string[]): void {
    if (lines.length === 0) return;
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    if (sizeOf(this.path) >= this.most.fileBytes) this.#rotate();
    appendFileSync(this.path, `${lines.join("\n")}\n`, { mode: 0o600 });
  }

  #numberOf(file: string): number {
    const [, name, number] = /^(.+)-(\d+)\.jsonl$/.exec(file) ?? [];
    return name === this.name ? Number(number) : 0;
  }

  #rotate(): void {
    const last = Math.max(0, ...readdirSync(this.dir).map((file) => this.#numberOf(file)));
    renameSync(this.path, join(this.dir, `${this.name}-${String(last + 1).padStart(6, "0")}.jsonl`));
    const full = this.files();
    for (const path of full.slice(0, Math.max(0, full.length + 1 - this.most.files))) rmSync(path);
  }
}
