import {
  type Cancel,
  type Clock,
  Emitter,
  every,
  newSecret,
  type PageReport,
  type ScreenMessage,
  seconds,
} from "@homie/core";

const PING_MS = seconds(15);
// A tablet that loses power or Wi-Fi closes no socket: only its silence shows that it is gone.
const SILENCE_LIMIT_MS = seconds(50);
export const MOST_PAGES = 8;

export interface PageStream {
  send(message: ScreenMessage): void;
  end(): void;
}

interface Page {
  stream: PageStream;
  heardAt: number;
  report?: PageReport;
  stopPings: Cancel;
}

/** The pages that have one screen's link open, and what each last said of itself. */
export class Pages {
  /** A page opened, reported or closed. */
  readonly changed = new Emitter<void>();
  readonly #pages = new Map<string, Page>();

  constructor(private readonly clock: Clock) {}

  get anyOpen(): boolean {
    return this.#pages.size > 0;
  }

  /** Whether a page has answered, which a mere request for its stream does not show. */
  get anyHeard(): boolean {
    return [...this.#pages.values()].some((page) => page.report);
  }

  /** The page that makes this screen's sound: the first one touched. */
  get speaker(): Pick<Page, "stream" | "report"> | undefined {
    return [...this.#pages.values()].find((page) => page.report?.sound);
  }

  shows(viewId: string): boolean {
    return [...this.#pages.values()].some((page) => page.report?.shown === viewId);
  }

  /** Returns what to call when the stream closes. */
  open(stream: PageStream, speaker: string | undefined): Cancel {
    const [oldest] = this.#pages.keys();
    if (oldest && this.#pages.size >= MOST_PAGES) this.#close(oldest);
    const id = newSecret();
    const page: Page = {
      stream,
      heardAt: this.clock.elapsed(),
      stopPings: every(this.clock, PING_MS, () => {
        if (this.clock.elapsed() - page.heardAt > SILENCE_LIMIT_MS) this.#close(id);
        else stream.send({ type: "ping", nowMs: this.clock.now() });
      }),
    };
    this.#pages.set(id, page);
    stream.send({ type: "hello", page: id, nowMs: this.clock.now(), speaker });
    this.changed.emit();
    return () => this.#close(id);
  }

  /** False for a page that is not open. */
  hear(report: PageReport): boolean {
    const page = this.#pages.get(report.page);
    if (!page) return false;
    page.heardAt = this.clock.elapsed();
    if (report.count > (page.report?.count ?? -1)) page.report = report;
    this.changed.emit();
    return true;
  }

  send(message: ScreenMessage): void {
    for (const page of this.#pages.values()) page.stream.send(message);
  }

  closeAll(): void {
    for (const id of this.#pages.keys()) this.#close(id);
  }

  #close(id: string): void {
    const page = this.#pages.get(id);
    if (!page) return;
    this.#pages.delete(id);
    page.stopPings();
    page.stream.end();
    this.changed.emit();
  }
}
