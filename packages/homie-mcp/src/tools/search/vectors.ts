import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { replaceFile } from "./model/files.js";

export const DIMENSIONS = 384;
// No part of one of this model's unit vectors comes near 0.3, so this scale uses a byte well.
const SCALE = 400;
const KEY_BYTES = 12;
const RECORD_BYTES = KEY_BYTES + DIMENSIONS;
/** Another home may share the cache folder, and a device may come back. */
const MOST_UNUSED = 3000;

/** A unit vector, a byte a dimension: 5,000 entities take 2 MB. */
export function quantize(values: ArrayLike<number>): Int8Array {
  const all = Array.from(values);
  const length = Math.hypot(...all) || 1;
  return Int8Array.from(all, (value) => Math.max(-127, Math.min(127, Math.round((value / length) * SCALE))));
}

/** The cosine of the angle between two. */
export function similarity(first: Int8Array, second: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < DIMENSIONS; at += 1) sum += (first[at] as number) * (second[at] as number);
  return sum / SCALE ** 2;
}

const digest = (data: string | Uint8Array): Buffer =>
  createHash("sha256").update(data).digest().subarray(0, KEY_BYTES);

/** Vectors by the hash of their text, so the file holds no names. It starts with a hash of the rest. */
export class VectorCache {
  /** The most recently used come last. */
  readonly #vectors = new Map<string, Int8Array>();
  readonly #used = new Set<string>();

  constructor(private readonly path: string) {}

  /** A missing or damaged file is an empty cache. */
  async load(): Promise<void> {
    const file = await readFile(this.path).catch(() => Buffer.alloc(0));
    if (!digest(file.subarray(KEY_BYTES)).equals(file.subarray(0, KEY_BYTES))) return;
    for (let at = KEY_BYTES; at + RECORD_BYTES <= file.length; at += RECORD_BYTES) {
      const vector = new Int8Array(file.buffer, file.byteOffset + at + KEY_BYTES, DIMENSIONS);
      this.#vectors.set(file.toString("latin1", at, at + KEY_BYTES), vector);
    }
  }

  get(text: string): Int8Array | undefined {
    const key = digest(text).toString("latin1");
    const vector = this.#vectors.get(key);
    if (vector) this.#use(key, vector);
    return vector;
  }

  set(text: string, vector: Int8Array): void {
    this.#use(digest(text).toString("latin1"), vector);
  }

  async save(): Promise<void> {
    const kept = [...this.#vectors].slice(-(this.#used.size + MOST_UNUSED));
    const file = Buffer.alloc(KEY_BYTES + kept.length * RECORD_BYTES);
    for (const [place, [key, vector]] of kept.entries()) {
      file.write(key, KEY_BYTES + place * RECORD_BYTES, "latin1");
      file.set(vector, 2 * KEY_BYTES + place * RECORD_BYTES);
    }
    file.set(digest(file.subarray(KEY_BYTES)));
    await mkdir(dirname(this.path), { recursive: true });
    await replaceFile(this.path, file);
  }

  #use(key: string, vector: Int8Array): void {
    this.#vectors.delete(key);
    this.#vectors.set(key, vector);
    this.#used.add(key);
  }
}
