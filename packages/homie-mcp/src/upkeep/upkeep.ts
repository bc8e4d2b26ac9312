import { dirname, join } from "node:path";
import {
  type Cancel,
  Emitter,
  every,
  type Feed,
  HomieError,
  hours,
  messageOf,
  RotatingLog,
  seconds,
} from "@homie/core";
import type { Parts } from "../parts.js";
import { Reserve } from "./reserve.js";

const ROUND_EVERY_MS = seconds(10);
const EXPIRE_EVERY_MS = hours(1);
const REMIND_AFTER_MS = hours(12);

const IN_MEMORY =
  "Homie carries on, and saves its changes as soon as it can. Until then, a crash or a power cut loses them.";

/** Looks after the state folder while Homie runs: a full disk, deleted files, and rows past their time. */
export class Upkeep {
  readonly #notices = new Emitter<string>();
  /** What the owner should hear of. It has been logged. */
  readonly notices: Feed<string> = this.#notices;
  readonly #chores: (() => void)[];
  readonly #toldAt = new Map<string, number>();
  readonly #log: RotatingLog;
  readonly #reserve: Reserve | undefined;
  readonly #stop: Cancel;
  #expiredAt = Number.NEGATIVE_INFINITY;
  #owesGoodNews = false;
  /** Set once Homie goes on in a file that commands do not read. */
  #displaced: HomieError | undefined;

  constructor(private readonly parts: Pick<Parts, "store" | "clock" | "logger" | "settings" | "config">) {
    const { store, clock, settings, config } = parts;
    store.carryOnInMemory();
    this.#log = new RotatingLog(join(settings.stateDir, "history"), "history", config.store.log);
    this.#reserve = store.path === ":memory:" ? undefined : new Reserve(dirname(store.path));
    this.#reserve?.keep();
    this.#chores = [
      () => this.#writeBack(),
      () => this.#save(),
      () => this.#expire(),
      () => this.#reserve?.keep(),
    ];
    this.#stop = every(clock, ROUND_EVERY_MS, () => this.#round());
  }

  get trouble(): HomieError | undefined {
    const { trouble } = this.parts.store;
    if (!trouble || trouble.code === "store_damaged") return trouble ?? this.#displaced;
    return new HomieError(trouble.code, `${trouble.message} ${IN_MEMORY}`);
  }

  /** Runs every few seconds, until the bridge closes. If it throws, the owner is told. */
  add(chore: () => void): void {
    this.#chores.push(chore);
  }

  /** For news that was logged before it could be sent. */
  notify(text: string): void {
    this.#notices.emit(text);
  }

  /** Call it after the last write. */
  close(): void {
    const { store, logger } = this.parts;
    this.#stop();
    if (!store.isOpen) return;
    this.#do(() => this.#writeBack());
    if (store.save().saved) return;
    this.#reserve?.release();
    if (!store.save().saved)
      logger.error(
        `${store.trouble?.message} Homie is stopping, so its last ${store.unsaved} changes are lost.`,
      );
  }

  #round(): void {
    if (this.parts.store.isOpen) for (const chore of this.#chores) this.#do(chore);
  }

  #do(chore: () => void): void {
    try {
      chore();
    } catch (error) {
      const text =
        error instanceof HomieError
          ? error.message
          : `Cannot write in ${this.parts.settings.stateDir}: ${messageOf(error)}. Check its permissions and the free space. Homie tries again.`;
      // A full disk fails every chore, and is told once.
      if (!this.parts.store.trouble) this.#tell(error instanceof HomieError ? error.code : "chore", text);
    }
  }

  #writeBack(): void {
    const { store } = this.parts;
    const path = store.writeBackIfDeleted();
    if (path === store.path)
      this.#tell(
        "deleted",
        `The store at ${path} was deleted while Homie ran. Homie has written it back whole.`,
      );
    else if (path) {
      this.#displaced = new HomieError(
        "store_replaced",
        `Another file took the place of the store at ${store.path} while Homie ran. It is left alone, and Homie goes on with its own data in ${path}. Restart Homie to use the new file, or first run "homie restore ${path}" to keep the old data.`,
      );
      this.#tell(this.#displaced.code, this.#displaced.message);
    }
  }

  #save(): void {
    const { saved, conflicts } = this.parts.store.save();
    const { trouble } = this;
    if (trouble) this.#owesGoodNews = this.#tell(trouble.code, trouble.message) || this.#owesGoodNews;
    else if (saved && (this.#owesGoodNews || conflicts > 0)) {
      this.#owesGoodNews = false;
      const but = conflicts > 0 ? `, but for ${conflicts} that another program had contradicted` : "";
      const text = `The store can be written again, and every change is saved${but}.`;
      this.parts.logger.info(text);
      this.#notices.emit(text);
    }
  }

  #expire(): void {
    const { store, clock, config } = this.parts;
    if (clock.elapsed() - this.#expiredAt < EXPIRE_EVERY_MS || store.trouble) return;
    this.#expiredAt = clock.elapsed();
    store.history.expire(clock.now() - config.store.keepHistoryMs);
    store.history.moveTo(this.#log);
  }

  /** False if the same thing was told a short while ago. */
  #tell(key: string, text: string): boolean {
    const nowMs = this.parts.clock.elapsed();
    if (nowMs - (this.#toldAt.get(key) ?? Number.NEGATIVE_INFINITY) < REMIND_AFTER_MS) return false;
    this.#toldAt.set(key, nowMs);
    this.parts.logger.warn(text);
    this.#notices.emit(text);
    return true;
  }
}
