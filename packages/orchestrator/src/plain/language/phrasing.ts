import { localTime, shorten } from "@homie/core";
import type { Language } from "./language.js";

const MOST_NAMED = 5;
const LONGEST_NAME = 80;

export type Values = Record<string, string | number | undefined>;

/** Makes sentences from a language's templates. */
export class Phrasing {
  constructor(
    private readonly language: Language,
    private readonly timeZone: string,
  ) {}

  has(key: string): boolean {
    return Object.hasOwn(this.language.replies, key);
  }

  /** `{name}` is a value, and `{one|many}` is chosen by `count`. */
  say(key: string, values: Values = {}): string {
    return (this.language.replies[key] ?? key).replace(/\{([^{}]*)\}/g, (_, slot: string) => {
      const [one = "", many] = slot.split("|");
      if (many !== undefined) return (values.count ?? 1) === 1 ? one : many;
      const value = values[slot] ?? "";
      return typeof value === "number" ? this.number(value) : value;
    });
  }

  number(value: number): string {
    const maximumFractionDigits = Math.abs(value) < 1 ? 3 : 1;
    return value.toLocaleString(this.language.code, { maximumFractionDigits, useGrouping: false });
  }

  /** Short enough to be spoken, and on one line whatever a name holds. */
  list(items: readonly string[], { most = MOST_NAMED, joiner = "and" } = {}): string {
    const lines = items.map((item) => shorten(item.replace(/\s+/g, " "), LONGEST_NAME));
    const named =
      lines.length > most
        ? [...lines.slice(0, most - 1), this.say("more", { count: lines.length - most + 1 })]
        : lines;
    return named.length < 2
      ? named.join("")
      : this.say(joiner, { first: named.slice(0, -1).join(", "), last: named.at(-1) });
  }

  /** Names as the subject of a sentence. One name can be plural, as "Office Blinds" is. */
  subject(names: readonly string[]): { names: string; count: number } {
    const { language } = this;
    const nouns = language
      .texts(names[0] ?? "")
      .flatMap((word) => language.lexicon.get(word) ?? [])
      .filter(({ kinds }) => kinds.length > 0);
    const isPlural = nouns.at(language.file.head_noun === "first" ? 0 : -1)?.plural;
    return { names: this.list(names), count: names.length === 1 && isPlural ? 2 : names.length };
  }

  duration(totalSeconds: number): string {
    const whole = Math.round(totalSeconds);
    const parts = {
      hours: Math.floor(whole / 3600),
      minutes: Math.floor(whole / 60) % 60,
      seconds: whole % 60,
    };
    return this.list(
      Object.entries(parts).flatMap(([unit, count]) => (count > 0 ? this.say(unit, { count }) : [])),
    );
  }

  time(atMs: number): string {
    return this.#format(atMs, { hour: "numeric", minute: "2-digit" });
  }

  date(atMs: number): string {
    return this.#format(atMs, { weekday: "long", day: "numeric", month: "long" });
  }

  /** "today", "tomorrow", "on Friday", or the date. */
  day(atMs: number, nowMs: number): string {
    const [then = 0, now = 0] = [atMs, nowMs].map((ms) => Date.parse(localTime(ms, this.timeZone).date));
    const ahead = (then - now) / 86_400_000;
    if (ahead <= 1) return this.say(ahead === 1 ? "tomorrow" : "today");
    return this.say("on_day", { day: ahead < 7 ? this.#format(atMs, { weekday: "long" }) : this.date(atMs) });
  }

  #format(atMs: number, options: Intl.DateTimeFormatOptions): string {
    return new Date(atMs)
      .toLocaleString(this.language.code, { ...options, timeZone: this.timeZone })
      .replace(/\s/g, " ");
  }
}
