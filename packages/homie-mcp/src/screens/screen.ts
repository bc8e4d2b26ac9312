import {
  type Caller,
  type Cancel,
  Emitter,
  messageOf,
  minutes,
  newSecret,
  OWNER,
  seconds,
} from "@homie/core";
import type { CueGroupRef } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";
import type { AdapterName } from "./config.js";
import type { Content } from "./content.js";
import { type PageStream, Pages } from "./pages.js";
import { type Reading, readContent } from "./reading.js";

/** What a cue has put on a screen. */
export interface Showing {
  /** The cue's id, which the page acknowledges. */
  id: string;
  content: Content;
  caller: Caller;
  group?: CueGroupRef;
  /** `missed`: its cue failed, because the device had not shown it in time. */
  status: "sent" | "seen" | "missed";
}

/** What is kept of a screen across a restart. */
export interface ScreenRecord {
  entityId: string;
  /** The secret part of its URLs. */
  link: string;
  /** Set for a browser screen. */
  browser?: { name: string; room: string };
  showing?: Showing;
  /** How the device was last sent something of ours, until that is taken down or replaced. */
  adapter?: AdapterName;
  /** What the device had open before ours. */
  pageBefore?: string;
  recasts?: number;
  /** When it last used up its recasts. */
  droppedAt?: number;
  /** When someone left our page for something else. */
  leftAt?: number;
}

const RESTING = {
  id: "resting",
  content: { palette: [], cards: [{ kind: "clock", resting: true }] } satisfies Content,
  caller: OWNER,
};

/** One screen's content, kept live for the pages that show it. */
export class Screen {
  readonly pages: Pages;
  /** Its pages, its picture or its data changed. */
  readonly changed = new Emitter<void>();
  reading: Reading | undefined;
  /** The still that the device was last sent. */
  picture:
    | { id: string; png: Uint8Array<ArrayBuffer>; of: string; drawnAt: number; fetched: boolean }
    | undefined;
  /** The cue that is being performed on it. */
  turn: AbortController | undefined;
  #record: ScreenRecord;
  #cancelRefresh: Cancel | undefined;
  #refreshing = false;
  #refreshAgain = false;
  #closed = false;

  constructor(
    private readonly context: ToolContext,
    record: ScreenRecord,
    private readonly save: (record: ScreenRecord) => void,
  ) {
    this.#record = record;
    this.pages = new Pages(context.clock);
    this.pages.changed.on(() => this.changed.emit());
  }

  get record(): Readonly<ScreenRecord> {
    return this.#record;
  }

  get url(): string {
    return `${this.context.publicAddress.url}/screen/${this.#record.link}`;
  }

  get #watched(): boolean {
    return !this.#closed && (this.pages.anyOpen || this.#record.adapter === "picture");
  }

  update(change: Partial<ScreenRecord>): void {
    this.#record = { ...this.#record, ...change };
    if (!this.#closed) this.save(this.#record);
  }

  setStatus(status: Showing["status"]): void {
    const { showing } = this.#record;
    if (showing) this.update({ showing: { ...showing, status } });
  }

  show(showing: Showing, reading: Reading): void {
    this.update({ showing });
    this.#publish(reading);
  }

  /** A browser screen goes back to rest. A device's link ends, for it has been through logs and attributes. */
  clear(): void {
    const link = this.#record.browser ? this.#record.link : newSecret();
    this.update({ link, showing: undefined, adapter: undefined, recasts: undefined, leftAt: undefined });
    [this.reading, this.picture] = [undefined, undefined];
    if (this.#record.browser) this.refresh();
    else this.revokePages();
    this.changed.emit();
  }

  revokePages(): void {
    this.pages.send({ type: "revoked" });
    this.pages.closeAll();
  }

  /** Returns what to call when the page's stream closes. */
  open(stream: PageStream): Cancel {
    const wasLive = this.#watched || this.turn !== undefined;
    const close = this.pages.open(stream, this.#record.browser?.name);
    if (wasLive && this.reading) stream.send({ type: "view", view: this.reading.view });
    else this.refresh(true);
    return close;
  }

  /** Reads the data again, if anyone is looking. Requests made during a reading become one more. */
  refresh(resend = false): void {
    if (!this.#watched || !this.context.home.loaded) return;
    if (resend && this.reading) this.reading = { ...this.reading, view: { ...this.reading.view, id: "" } };
    this.#refreshAgain = this.#refreshing;
    if (this.#refreshing) return;
    this.#refreshing = true;
    const subject = this.#record.showing ?? RESTING;
    void readContent(this.context, subject, this.#record.link, this.reading ?? { lastGood: [] })
      .then((reading) => {
        if ((this.#record.showing ?? RESTING).id === subject.id && !this.#closed) this.#publish(reading);
      })
      .catch((error: unknown) =>
        this.context.logger.warn(`Cannot refresh ${this.#record.entityId}: ${messageOf(error)}`),
      )
      .finally(() => {
        this.#refreshing = false;
        if (this.#refreshAgain) this.refresh();
      });
  }

  close(): void {
    this.#closed = true;
    this.turn?.abort();
    this.#cancelRefresh?.();
    this.pages.closeAll();
  }

  #publish(reading: Reading): void {
    const isNews = JSON.stringify(reading.view) !== JSON.stringify(this.reading?.view);
    this.reading = reading;
    if (isNews) this.pages.send({ type: "view", view: reading.view });
    this.changed.emit();

    // Forecasts and calendars change with no event. On the clock's own beat, a refresh also falls at midnight.
    const { clock } = this.context;
    const hasCamera = [...reading.watches].some((id) => id.startsWith("camera."));
    const ticks = hasCamera || reading.view.cards.some(({ kind, notice }) => kind === "clock" || notice);
    // Each picture wakes the camera, which a battery can bear only in an alarm.
    const isUrgent = hasCamera && this.#record.showing?.group?.purpose === "security";
    const everyMs = isUrgent ? seconds(2) : minutes(ticks ? 1 : 5);
    this.#cancelRefresh?.();
    this.#cancelRefresh = clock.after(everyMs - (clock.now() % everyMs) + 100, () => this.refresh());
  }
}
