interface Thought {
  sender: string;
  room: string | undefined;
  control: AbortController;
}

/** Requests that a model is still thinking about. They have no run yet, and must not start after a stop. */
export class PendingRequests {
  readonly #thoughts = new Set<Thought>();

  /** Undefined if the request was withdrawn meanwhile. */
  async unlessWithdrawn<T>(
    sender: string,
    room: string | undefined,
    think: (signal: AbortSignal) => Promise<T>,
  ): Promise<T | undefined> {
    const thought = { sender, room, control: new AbortController() };
    const { signal } = thought.control;
    this.#thoughts.add(thought);
    try {
      const result = await think(signal);
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.#thoughts.delete(thought);
    }
  }

  /** Drops those of this sender, or from these rooms. Says whether there were any. */
  withdraw(sender: string | undefined, rooms: readonly string[] = []): boolean {
    const dropped = [...this.#thoughts].filter(
      (thought) => thought.sender === sender || rooms.includes(thought.room ?? ""),
    );
    for (const { control } of dropped) control.abort();
    return dropped.length > 0;
  }
}
