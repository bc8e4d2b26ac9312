import type { Cancel, Clock } from "@homie/core";
import { Session, type SessionOptions } from "./session.js";

/** How long `ws` waits for the peer to answer a close. */
const CLOSE_TIMEOUT_MS = 30_000;

interface SocketEvents {
  message: { data: string };
  close: { code: number };
  error: { message: string };
}

type Listeners = { [Type in keyof SocketEvents]: Set<(event: SocketEvents[Type]) => void> };

/** A client's end of a connection in memory, with the part of `ws`'s WebSocket that a client needs. */
export class HouseSocket {
  readonly OPEN = 1;
  readonly CLOSING = 2;
  readonly CLOSED = 3;
  readyState: number = this.OPEN;
  readonly #listeners: Listeners = { message: new Set(), close: new Set(), error: new Set() };
  readonly #session: Session;
  readonly #clock: Clock;
  readonly #toHouse: string[] = [];
  readonly #toClient: string[] = [];
  #coalesces = false;
  #frozen = false;
  #hungUp = false;
  #pumpIsDue = false;
  #cancelCloseTimer?: Cancel;

  constructor(options: SessionOptions) {
    this.#clock = options.hub.clock;
    this.#session = new Session(options, {
      send: (message) => {
        if (this.#hungUp || this.readyState !== this.OPEN) return;
        this.#toClient.push(JSON.stringify(message));
        this.#schedule();
      },
      coalesce: () => (this.#coalesces = true),
      hangUp: () => {
        this.#hungUp = true;
        this.#schedule();
      },
    });
    if (options.hub.phase === "DOWN") queueMicrotask(() => this.terminate());
    else this.#session.greet();
  }

  addEventListener<Type extends keyof SocketEvents>(
    type: Type,
    listener: (event: SocketEvents[Type]) => void,
  ): void {
    this.#listeners[type]?.add(listener);
    this.#schedule();
  }

  removeEventListener<Type extends keyof SocketEvents>(
    type: Type,
    listener: (event: SocketEvents[Type]) => void,
  ): void {
    this.#listeners[type]?.delete(listener);
  }

  send(data: string): void {
    if (this.readyState !== this.OPEN) return;
    this.#toHouse.push(data);
    this.#schedule();
  }

  /** Needs the house's answer, so a frozen house keeps it waiting. `terminate` does not. */
  close(): void {
    if (this.readyState !== this.OPEN) return;
    this.readyState = this.CLOSING;
    if (this.#frozen) this.#cancelCloseTimer = this.#clock.after(CLOSE_TIMEOUT_MS, () => this.terminate());
    this.#schedule();
  }

  terminate(): void {
    this.#finish(1006);
  }

  /** While frozen, nothing passes either way, and nothing is lost. */
  setFrozen(frozen: boolean): void {
    this.#frozen = frozen;
    this.#schedule();
  }

  #finish(code: number): void {
    if (this.readyState === this.CLOSED) return;
    this.readyState = this.CLOSED;
    this.#cancelCloseTimer?.();
    this.#session.end();
    queueMicrotask(() => this.#emit("close", { code }));
  }

  #emit<Type extends keyof SocketEvents>(type: Type, event: SocketEvents[Type]): void {
    for (const listener of Array.from(this.#listeners[type])) listener(event);
  }

  #schedule(): void {
    if (this.#pumpIsDue) return;
    this.#pumpIsDue = true;
    queueMicrotask(() => {
      this.#pumpIsDue = false;
      if (!this.#frozen && this.readyState !== this.CLOSED) this.#pump();
    });
  }

  #pump(): void {
    for (const text of this.#toHouse.splice(0)) if (!this.#hungUp) this.#session.receive(text);
    // One frame a turn, so that a client can act on it, and swap its listeners, before the next.
    if (this.#toClient.length && this.#listeners.message.size) {
      const texts = this.#toClient.splice(0, this.#coalesces ? Infinity : 1);
      this.#emit("message", { data: texts.length > 1 ? `[${texts.join(",")}]` : texts.join("") });
      this.#schedule();
    } else if (this.#hungUp || this.readyState === this.CLOSING) this.#finish(1000);
  }
}
