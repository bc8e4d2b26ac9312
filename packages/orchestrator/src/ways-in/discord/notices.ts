import { seconds } from "@homie/core";
import type { Parts } from "../../parts.js";
import { paced } from "./pacer.js";
import type { Poster } from "./poster.js";
import { Records, STALE_AFTER_MS } from "./records.js";
import { LONGEST_MESSAGE, takeWithin } from "./text.js";

// Notices that come close together make one message, so that a chatty agent cannot flood a phone.
const GAP_MS = seconds(30);
const MOST_UNSENT = 200;

interface Unsent {
  owner: string;
  text: string;
  at: number;
}

/** The owner's notices, kept from the moment that Homie is made until each owner has them by direct message. */
export class Notices {
  readonly #unsent: Records<Unsent>;
  #sendSoon: (() => void) | undefined;

  constructor(private readonly parts: Parts) {
    const { bridge, board, config, closing } = parts;
    this.#unsent = new Records(bridge.store, "notice");
    board.events.on((event) => {
      if (event.type !== "message.sent" || event.message.kind !== "notice" || event.message.to !== "owner")
        return;
      const { id, content: text } = event.message;
      for (const { id: owner } of config.discord.owners)
        this.#unsent.save(`${id} ${owner}`, { owner, text, at: bridge.clock.now() });
      for (const [key] of this.#unsent.all().slice(0, -MOST_UNSENT)) this.#unsent.remove(key);
      this.#sendSoon?.();
    }, closing);
  }

  start(poster: Poster): void {
    const { bridge, config } = this.parts;
    this.#sendSoon = paced(this.parts, GAP_MS, async () => {
      for (const [key, { at, owner }] of this.#unsent.all()) {
        const isOwner = config.discord.owners.some(({ id }) => id === owner);
        if (!isOwner || bridge.clock.now() - at > STALE_AFTER_MS) this.#unsent.remove(key);
      }
      for (const { id } of config.discord.owners) await this.#sendTo(id, poster);
    });
    if (this.#unsent.all().length > 0) this.#sendSoon();
  }

  async #sendTo(owner: string, poster: Poster): Promise<void> {
    const waiting = this.#unsent.all().filter(([, notice]) => notice.owner === owner);
    const batch = takeWithin(waiting, ([, { text }]) => text.length + 2, LONGEST_MESSAGE);
    if (batch.length === 0) return;
    const channel = await poster.directChannel(owner);
    if (channel) await poster.say({ channel }, batch.map(([, { text }]) => text).join("\n\n"));
    for (const [key] of batch) this.#unsent.remove(key);
    if (batch.length < waiting.length) this.#sendSoon?.();
  }
}
