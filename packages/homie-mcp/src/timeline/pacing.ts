import type { Cancel, Clock } from "@homie/core";
import type { Pace } from "./quirks.js";

// Commands reach a bridge less evenly than they leave here.
const MARGIN = 1.05;

type Wake = () => void;

/** One bridge or network. It queues devices and not commands, so what is sent is never stale. */
class Network {
  readonly #sentAt: number[] = [];
  /** Whether each waits with an urgent command. */
  readonly #waiting = new Map<Wake, boolean>();
  #serving: Wake | undefined;
  #cancel: Cancel | undefined;

  constructor(
    private readonly pace: Pace,
    private readonly clock: Clock,
  ) {}

  admit(wake: Wake, urgent: boolean): boolean {
    const hasTurn = urgent || this.#waiting.size === 0 || this.#serving === wake;
    const admitted = hasTurn && this.#waitMs(urgent) <= 0;
    if (admitted) {
      this.#waiting.delete(wake);
      if (this.#sentAt.push(this.clock.elapsed()) > this.pace.commands) this.#sentAt.shift();
    } else this.#waiting.set(wake, urgent);
    this.#arm();
    return admitted;
  }

  close(): void {
    this.#cancel?.();
  }

  /** Urgent commands may use the whole allowance at once. Steps are spread, and leave one place for them. */
  #waitMs(urgent: boolean): number {
    const { commands, perMs } = this.pace;
    const windowMs = perMs * MARGIN;
    const after = (back: number, ms: number): number => (this.#sentAt.at(-back) ?? -ms) + ms;
    const fullUntil = this.#sentAt.length < commands ? 0 : after(commands, windowMs);
    const spreadUntil = urgent ? 0 : after(1, windowMs / Math.max(1, commands - 1));
    return Math.max(fullUntil, spreadUntil) - this.clock.elapsed();
  }

  #arm(): void {
    this.#cancel?.();
    if (this.#waiting.size === 0) return;
    const urgent = [...this.#waiting.values()].includes(true);
    this.#cancel = this.clock.after(this.#waitMs(urgent), () => this.#serve());
  }

  #serve(): void {
    for (const [wake, urgent] of [...this.#waiting].sort(([, a], [, b]) => Number(b) - Number(a))) {
      if (this.#waitMs(urgent) > 0) break;
      this.#waiting.delete(wake);
      this.#serving = wake;
      wake();
      this.#serving = undefined;
    }
    this.#arm();
  }
}

export class Pacer {
  readonly #networks = new Map<string, Network>();

  constructor(private readonly clock: Clock) {}

  /** Whether a command may go now, which counts it as gone. If not, `wake` is called when it is the device's turn. */
  admit(pace: Pace | undefined, wake: Wake, urgent: boolean): boolean {
    if (!pace) return true;
    const network = this.#networks.get(pace.network) ?? new Network(pace, this.clock);
    this.#networks.set(pace.network, network);
    return network.admit(wake, urgent);
  }

  close(): void {
    for (const network of this.#networks.values()) network.close();
  }
}
