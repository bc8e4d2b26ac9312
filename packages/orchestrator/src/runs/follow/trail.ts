import { minutes } from "@homie/core";

// With others at home, motion is the same person's only if their own room stirred this recently.
const TRAIL_MS = minutes(3);
// Someone else, who may be sitting still, keeps their light this long.
const OTHERS_LINGER_MS = minutes(10);

interface Trace {
  occupied: boolean;
  stillSinceMs: number;
  /** Whether it is the followed person who was there, and not someone else. */
  own: boolean;
}

/** Works out from sensors which rooms have someone in them, and which of those the followed person has been in. */
export class Trail {
  readonly #traces = new Map<string, Trace>();
  #here: string | undefined;
  /** Until a sensor has seen them, they could be the cause of any motion. */
  #wasSeen = false;

  /** `rooms` are where the person has been, the latest last. */
  constructor(
    rooms: readonly string[],
    private readonly lingerMs: number,
    nowMs: number,
  ) {
    for (const room of rooms) this.#traces.set(room, { occupied: false, stillSinceMs: nowMs, own: true });
    this.#here = rooms.at(-1);
  }

  sense(room: string, occupied: boolean, nowMs: number, alone: boolean): void {
    const trace = this.#traces.get(room);
    if (occupied === (trace?.occupied ?? false)) return;
    if (!occupied)
      return void this.#traces.set(room, { own: trace?.own ?? false, occupied, stillSinceMs: nowMs });
    const from = this.#traces.get(this.#here ?? "");
    const isTrail = !from || !this.#wasSeen || from.occupied || nowMs - from.stillSinceMs <= TRAIL_MS;
    const own = alone || isTrail || room === this.#here;
    this.#traces.set(room, { occupied, stillSinceMs: nowMs, own: own || (trace?.own ?? false) });
    if (own) [this.#here, this.#wasSeen] = [room, true];
  }

  /** Forgets the rooms that have been left, and gives the rest, the person's own room last. Someone who sits still keeps theirs. */
  rooms(nowMs: number): { room: string; own: boolean }[] {
    const here = this.#traces.get(this.#here ?? "");
    const [stayed] = [...this.#traces].find(([, { own, occupied }]) => own && occupied) ?? [];
    if (here && stayed && nowMs >= this.#endOf(here)) this.#here = stayed;
    for (const [room, trace] of this.#traces)
      if (room !== this.#here && nowMs >= this.#endOf(trace)) this.#traces.delete(room);
    return [...this.#traces]
      .map(([room, { own }]) => ({ room, own }))
      .sort((a, b) => Number(a.room === this.#here) - Number(b.room === this.#here));
  }

  /** When a room may next be left, if no sensor speaks before. */
  nextChangeMs(nowMs: number): number | undefined {
    const ends = [...this.#traces.values()].map((trace) => this.#endOf(trace));
    return ends.filter((endMs) => endMs > nowMs && Number.isFinite(endMs)).sort((a, b) => a - b)[0];
  }

  #endOf({ occupied, stillSinceMs, own }: Trace): number {
    if (occupied) return Number.POSITIVE_INFINITY;
    return stillSinceMs + (own ? this.lingerMs : Math.max(this.lingerMs, OTHERS_LINGER_MS));
  }
}
