import { type Cancel, type DashboardItems, every, HomieError, messageOf, seconds } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { ToJson } from "./mask.js";

const COALESCE_MS = 100;
// Picks up what changes with no event, such as an edited experience, and shows the page that its stream is alive.
const BEAT_MS = seconds(5);
export const MOST_READERS = 32;

export type Collection = keyof DashboardItems;

export interface Sources {
  /** An item that is the same object as last time is not serialised again. */
  read: { [Name in Collection]: () => DashboardItems[Name][] };
  watch(changed: (...names: Collection[]) => void, signal: AbortSignal): void;
}

/** Each collection's items as JSON, by id. A map is replaced and never changed, so readers share them. */
type Snapshot = ReadonlyMap<Collection, ReadonlyMap<string, string>>;

function changesBetween(before: Snapshot, now: Snapshot): string {
  const collections = [...now].flatMap(([name, items]) => {
    const old = before.get(name);
    if (old === items) return [];
    const entries = [
      ...[...items].filter(([id, json]) => old?.get(id) !== json),
      ...[...(old?.keys() ?? [])].filter((id) => !items.has(id)).map((id) => [id, "null"]),
    ].map(([id, json]) => `${JSON.stringify(id)}:${json}`);
    return entries.length > 0 ? `"${name}":{${entries.join()}}` : [];
  });
  return collections.join();
}

/**
 * The dashboard's one stream. Nothing is queued for a reader: when its socket can take more, it is sent the
 * difference between what it last had and the present. With no reader, nothing is watched or kept.
 */
export class Live {
  readonly #stale = new Set<Collection>();
  readonly #json = new WeakMap<object, string>();
  readonly #wakers = new Set<() => void>();
  #snapshot: Snapshot = new Map();
  #beats = 0;
  #readers = 0;
  #watching: AbortController | undefined;
  #cancelFlush: Cancel | undefined;

  constructor(
    private readonly parts: { bridge: Bridge; closing: AbortSignal; sources: Sources; toJson: ToJson },
  ) {
    parts.closing.addEventListener("abort", () => this.#rest());
  }

  refresh(): void {
    this.#beats += 1;
    this.#changed(Object.keys(this.parts.sources.read) as Collection[]);
  }

  open(isStillIn: () => boolean): ReadableStream<Uint8Array> {
    const { bridge, closing } = this.parts;
    if (this.#readers >= MOST_READERS)
      throw new HomieError("too_many", `${MOST_READERS} dashboards are open, the limit. Close one first.`);
    this.#readers += 1;
    if (!this.#watching) this.#watch();
    let [sent, beat, open]: [Snapshot, number, boolean] = [new Map(), -1, true];
    const leave = (): void => {
      if (open && (this.#readers -= 1) === 0) this.#rest();
      open = false;
    };
    const pull = async (stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      if (!open) return;
      if (closing.aborted || !isStillIn()) {
        leave();
        return stream.close();
      }
      const changes = changesBetween(sent, this.#snapshot);
      sent = this.#snapshot;
      if (!changes && beat === this.#beats) {
        await new Promise<void>((wake) => this.#wakers.add(wake));
        return pull(stream);
      }
      beat = this.#beats;
      const moment = `"nowMs":${Math.round(bridge.clock.now())},"timeZone":${JSON.stringify(bridge.home.timeZone)}`;
      stream.enqueue(Buffer.from(`data: {${moment},"changes":{${changes}}}\n\n`));
    };
    return new ReadableStream({ pull, cancel: leave }, { highWaterMark: 0 });
  }

  #watch(): void {
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    this.parts.sources.watch((...names) => this.#changed(names), signal);
    const stopBeating = every(this.parts.bridge.clock, BEAT_MS, () => this.refresh());
    signal.addEventListener("abort", stopBeating);
    this.refresh();
    this.#flush();
  }

  #rest(): void {
    this.#watching?.abort();
    this.#cancelFlush?.();
    [this.#watching, this.#cancelFlush, this.#snapshot] = [undefined, undefined, new Map()];
    this.#wake();
  }

  #changed(names: readonly Collection[]): void {
    if (!this.#watching) return;
    for (const name of names) this.#stale.add(name);
    this.#cancelFlush ??= this.parts.bridge.clock.after(COALESCE_MS, () => this.#flush());
  }

  #flush(): void {
    this.#cancelFlush?.();
    this.#cancelFlush = undefined;
    const next = new Map(this.#snapshot);
    for (const name of this.#stale) {
      try {
        next.set(
          name,
          new Map(this.parts.sources.read[name]().map((item) => [item.id, this.#serialize(item)])),
        );
      } catch (error) {
        this.parts.bridge.logger.warn(`The dashboard cannot show its ${name}: ${messageOf(error)}`);
      }
    }
    this.#stale.clear();
    this.#snapshot = next;
    this.#wake();
  }

  #serialize(item: object): string {
    const json = this.#json.get(item) ?? this.parts.toJson(item);
    this.#json.set(item, json);
    return json;
  }

  #wake(): void {
    for (const wake of this.#wakers) wake();
    this.#wakers.clear();
  }
}
