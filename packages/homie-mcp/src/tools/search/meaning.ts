import { join } from "node:path";
import { type Cancel, formatDuration, hours, messageOf, minutes, seconds, within } from "@homie/core";
import type { Parts } from "../../parts.js";
import { pacer } from "../pace.js";
import { Embedder } from "./model/embedder.js";
import type { Sense } from "./score.js";
import { VectorCache } from "./vectors.js";
import { lineage, type SearchKind } from "./vocabulary.js";
import type { Entry } from "./word-index.js";

export type SearchState = "words" | "indexing" | "semantic";

const QUERY_LIMIT_MS = seconds(15);
const SAVE_EVERY = 500;
const FIRST_RETRY_MS = minutes(1);
const LONGEST_RETRY_MS = hours(6);

/** The model's half of search. It gives entries their vectors in the background, and never throws. */
export class Meaning {
  state: SearchState = "indexing";
  /** Why the model cannot be used, while `state` is `words`. */
  trouble: string | undefined;
  readonly #embedder: Embedder;
  readonly #cache: VectorCache;
  readonly #kindVectors = new Map<SearchKind, Int8Array[]>();
  #loading: Promise<void> | undefined;
  #wanted: readonly Entry[] = [];
  #isIndexing = false;
  #isClosed = false;
  #retryMs = FIRST_RETRY_MS;
  #cancelRetry: Cancel | undefined;
  #unsaved = 0;

  constructor(private readonly parts: Parts) {
    const folder = join(parts.settings.cacheDir, "all-MiniLM-L6-v2");
    this.#embedder = new Embedder({ clock: parts.clock, folder, endpoint: parts.settings.modelEndpoint });
    this.#cache = new VectorCache(join(folder, "vectors-1.bin"));
  }

  /** Replaces what is to be indexed. After a failure, it waits for the next retry. */
  index(entries: readonly Entry[]): void {
    this.#wanted = entries;
    if (!this.#isIndexing && !this.#cancelRetry) void this.#catchUp();
  }

  /** Undefined when the model cannot answer now. Entries that lack a vector still have their kind's. */
  async sense(query: string): Promise<Sense | undefined> {
    if (this.state === "words" || this.#kindVectors.size === 0) return undefined;
    const embedding = this.#embedder.embed(query, "query").catch((error: unknown) => this.#failed(error));
    const late = (): Error => new Error("The model is still starting.");
    const vector = await within(this.parts.clock, QUERY_LIMIT_MS, embedding, late).catch(() => undefined);
    return vector && { vector, vectorsOf: (kind) => this.#kindVectors.get(kind) ?? [] };
  }

  close(): void {
    this.#isClosed = true;
    this.#cancelRetry?.();
    this.#embedder.close();
  }

  async #catchUp(): Promise<void> {
    this.#isIndexing = true;
    try {
      await (this.#loading ??= this.#cache.load());
      // With every vector cached, only this shows that a model that failed works again.
      if (this.trouble) await this.#embedder.embed("hello", "index");
      if (this.state === "words") this.state = "indexing";
      for (let done: readonly Entry[] | undefined; done !== this.#wanted; ) {
        done = this.#wanted;
        await this.#fill(done);
        await this.#save();
      }
      if (this.state === "indexing") this.parts.logger.info("Search by meaning is ready.");
      if (!this.#cancelRetry)
        [this.state, this.trouble, this.#retryMs] = ["semantic", undefined, FIRST_RETRY_MS];
    } catch (error) {
      this.#failed(error);
    } finally {
      this.#isIndexing = false;
    }
  }

  /** Kinds go first: with them alone, most requests are already understood. */
  async #fill(entries: readonly Entry[]): Promise<void> {
    const pace = pacer(this.parts.clock);
    const classifications = new Set(entries.flatMap(({ classification }) => classification ?? []));
    const kinds = new Set(
      [...classifications].flatMap(({ kinds, usual }) => [...kinds, usual]).flatMap(lineage),
    );
    const made = new Map<SearchKind, Int8Array[]>();
    for (const kind of [...kinds].filter((own) => !this.#kindVectors.has(own))) {
      const vectors: Int8Array[] = [];
      for (const text of [kind.about, ...kind.examples]) vectors.push(await this.#vectorOf(text));
      made.set(kind, vectors);
      await pace();
    }
    for (const [kind, vectors] of made) this.#kindVectors.set(kind, vectors);
    for (const entry of entries) {
      entry.vector ??= await this.#vectorOf(entry.text);
      await pace();
    }
  }

  async #vectorOf(text: string): Promise<Int8Array> {
    const cached = this.#cache.get(text);
    if (cached) return cached;
    const vector = await this.#embedder.embed(text, "index");
    this.#cache.set(text, vector);
    this.#unsaved += 1;
    if (this.#unsaved >= SAVE_EVERY) await this.#save();
    return vector;
  }

  async #save(): Promise<void> {
    if (this.#unsaved === 0) return;
    this.#unsaved = 0;
    await this.#cache.save().catch((error: unknown) => {
      this.parts.logger.warn(
        `Cannot save the search index, so the next start makes it again: ${messageOf(error)}.`,
      );
    });
  }

  #failed(error: unknown): undefined {
    if (this.#isClosed || this.#cancelRetry) return undefined;
    const { clock, logger } = this.parts;
    const isNews = this.trouble !== messageOf(error);
    [this.state, this.trouble] = ["words", messageOf(error)];
    if (isNews)
      logger.warn(
        `Search uses words alone, as its model is unavailable: ${this.trouble}. Homie tries again in ${formatDuration(this.#retryMs)}. Set HOMIE_SEARCH=words to do without it.`,
      );
    this.#cancelRetry = clock.after(this.#retryMs, () => {
      this.#cancelRetry = undefined;
      this.index(this.#wanted);
    });
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    return undefined;
  }
}
