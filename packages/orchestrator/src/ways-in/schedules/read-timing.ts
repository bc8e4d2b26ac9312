import { WEEKDAYS, type Weekday } from "@homie/core";
import type { Condition } from "../../home/conditions.js";
import { DATE, DAY_LIST, readDayList } from "./read-days.js";
import { CLOCK, LENGTH, readClock, readLengthMs, readSun, type SaidTime, SUN } from "./read-time.js";

export type PartOfDay = "morning" | "afternoon" | "evening" | "night";

/** All that a sentence says of when, and the words that are left. */
export interface Timing {
  rest: string;
  time?: SaidTime;
  /** What stood where a time should, and is none. */
  badTime?: string;
  finishes: boolean;
  inMs?: number;
  cron?: string;
  /** Days on which it repeats. */
  days?: Weekday[];
  /** Days of the week that were named once, as in "on Friday". */
  comingDays?: Weekday[];
  /** As it was said. */
  date?: string;
  partOfDay?: PartOfDay;
  conditions: Condition[];
}

const PART = "(?: (morning|afternoon|evening|night)s?)?";
const FINISHED =
  "(?:(?:and |so (?:that )?it'?s |so (?:that )?it is |to )?(?:be )?(?:finish(?:ed|ing)?|done|over|end(?:ing)?) (?:by|at)|by)";
const SOMEONE = "(?:some ?one|somebody|any ?one|anybody)(?: is|'s)|we(?: are|'re)|i(?: am|'m)";
const NOBODY = "(?:no ?one|no-one|nobody)(?: is|'s)";
const AT_HOME = "(?:at home|home|in)";
const CONDITIONS: readonly [string, holds: Condition, opposite: Condition][] = [
  [`(?:${SOMEONE}) ${AT_HOME}`, "someone_home", "nobody_home"],
  [
    `(?:${NOBODY}) ${AT_HOME}|(?:we(?: are|'re)|i(?: am|'m)|every(?:one|body)(?: is|'s)) (?:away|out|not (?:at )?home)|the house is empty`,
    "nobody_home",
    "someone_home",
  ],
  ["it(?: is|'s) dark(?: outside| out)?", "dark", "daylight"],
  ["it(?: is|'s) (?:light|daylight)(?: outside| out)?", "daylight", "dark"],
];

// It is in Latin-1, as V8 compiles each pattern once more for text that is not.
const MARK = "\u0001";
const IN_WORD = /[\p{L}\d']$/iu;
// Every request is read for a time, and compiling these takes a hundred times as long as running them.
const clauses = new Map<string, RegExp>();

/** The matches that start a word. A look-behind in each pattern would be most of what there is to compile. */
function clausesIn(text: string, source: string): RegExpExecArray[] {
  const pattern = clauses.get(source) ?? new RegExp(source, "giu");
  clauses.set(source, pattern);
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (IN_WORD.test(text.slice(Math.max(0, match.index - 2), match.index)))
      pattern.lastIndex = match.index + 1;
    else matches.push(match);
  }
  return matches;
}

let lastKept: { key: string; pattern: RegExp } | undefined;

function anyOf(phrases: readonly string[]): RegExp {
  const key = phrases.join("\n");
  if (lastKept?.key !== key) {
    const sources = phrases
      .toSorted((a, b) => b.length - a.length)
      .map((phrase) => phrase.replace(/[^\p{L}\p{N}]+/gu, "\\W*"));
    lastKept = { key, pattern: new RegExp(`(?<!\\p{L})(?:${sources.join("|")})(?!\\p{L})`, "iu") };
  }
  return lastKept.pattern;
}

/** A sentence from which clauses are taken, one by one. */
class Sentence {
  constructor(public text: string) {}

  /** Takes out the last match that `fits`, and gives it. */
  take(source: string, fits: (match: RegExpExecArray) => boolean = () => true): RegExpExecArray | undefined {
    const match = clausesIn(this.text, source).findLast(fits);
    if (match)
      this.text =
        `${this.text.slice(0, match.index)} ${this.text.slice(match.index + match[0].length)}`.replace(
          / +/g,
          " ",
        );
    return match;
  }
}

function takeConditions(sentence: Sentence): Condition[] {
  return CONDITIONS.flatMap(([source, wanted, opposite]) => {
    const match = sentence.take(
      `(?:but |and )?(?:only )?(if|when|while|unless|except (?:if|when)|not (?:if|when)|and) (?:${source})\\b`,
    );
    if (!match) return [];
    return /^(unless|except|not)/i.test(match[1] ?? "") ? opposite : wanted;
  });
}

function takeTime(sentence: Sentence): Pick<Timing, "time" | "badTime" | "finishes"> {
  const offset = sentence.take(`(?:(${FINISHED}) |at )?(${LENGTH}) (before|after) (${SUN})`);
  if (offset) {
    const [, by, length = "", side = "", sun = ""] = offset;
    return {
      time: readSun(sun, readLengthMs(length) * (/before/i.test(side) ? -1 : 1)),
      finishes: Boolean(by),
    };
  }
  const sun = sentence.take(`(?:(${FINISHED})|at) (${SUN})|when the sun (sets|goes down|rises|comes up)`);
  if (sun) {
    const event = sun[2] ?? (/sets|down/i.test(sun[3] ?? "") ? "sunset" : "sunrise");
    return { time: readSun(event, 0), finishes: Boolean(sun[1]) };
  }
  const isDefinite = (match: RegExpExecArray): boolean => {
    const time = readClock(match[2] ?? "");
    return time !== undefined && "definite" in time && time.definite;
  };
  const led = `(?:(${FINISHED})|at|for|@) (?:about |around )?(${CLOCK})`;
  const clock =
    sentence.take(led, isDefinite) ??
    sentence.take(`()(?<![:.])(${CLOCK})`, isDefinite) ??
    sentence.take(led);
  const time = clock && readClock(clock[2] ?? "");
  return { time, badTime: time ? undefined : clock?.[2], finishes: Boolean(clock?.[1]) };
}

function takeDays(sentence: Sentence): Pick<Timing, "days" | "comingDays" | "date"> & { part?: string } {
  const except = sentence.take(
    `(?:except|but not|but|apart from|other than) (?:for |on |at )?(?:the )?(${DAY_LIST})`,
  );
  const without = (days: readonly Weekday[]): Weekday[] =>
    days.filter((day) => !readDayList(except?.[1] ?? "").includes(day));
  const daily = sentence.take(
    "(?:every|each) ?(?:single )?(?:day|(morning|afternoon|evening|night))\\b|daily\\b|(night)ly\\b",
  );
  const date = sentence.take(`(?:on |for )?(${DATE})(?:'s)?${PART}`);
  // "sun" and "sat" are words too, so a short name needs something in front of it, or another beside it.
  const listed = sentence.take(
    `(?:(every|each|on|at|for|this|next|from) )?(?:the |next |this )?(${DAY_LIST})(?:'s)?${PART}`,
    ([, lead = "", names = ""]) => /day|week|[ ,-]/i.test(names) || /^(every|each|on)$/i.test(lead),
  );
  const [, lead = "", names = "", listedPart] = listed ?? [];
  const part =
    daily?.[1] ?? daily?.[2] ?? date?.[2] ?? listedPart ?? /night/i.exec(`${date?.[1]} ${names}`)?.[0];
  const isOnce =
    /^(this|next)$/i.test(lead) ||
    (!/^(every|each)$/i.test(lead) && !/(?:days|ends|nights)\b|weekday| to | thr|[-–]/i.test(names));
  if (listed && isOnce && !daily) return { comingDays: without(readDayList(names)), date: date?.[1], part };
  const days = listed ? readDayList(names) : daily || except ? WEEKDAYS : undefined;
  return { days: days && without(days), date: date?.[1], part };
}

/** `keep` are words that say nothing of time however they look, such as the name "Cozy Sunday". */
export function readTiming(said: string, keep: readonly string[] = []): Timing {
  const text = said.replaceAll("’", "'").replace(/\s+/g, " ");
  const kept = keep.length > 0 ? anyOf(keep).exec(text)?.[0] : undefined;
  const sentence = new Sentence(kept ? text.replace(kept, MARK) : text);

  const cron = sentence.take(
    `(?:on |at |with |by )?cron:? ["']?((?:[\\d*][^\\s"']*)(?: [\\w*?][^\\s"',]*(?:,\\w[^\\s"',]*)*){4})["']?`,
  )?.[1];
  const conditions = takeConditions(sentence);
  const after = sentence.take(
    `(?:in|after) (${LENGTH})(?! (?:before|after))(?: from now|'? time)?|(?:for )?(${LENGTH}) from now`,
  );
  const time = takeTime(sentence);
  const { part, ...days } = takeDays(sentence);
  const loosePart = sentence.take("(?:in the|(this)|at) (morning|afternoon|evening|night)\\b(?:'s)?");
  const rest = sentence.text.replace(MARK, () => kept ?? "").replace(/ ,/g, ",");
  return {
    ...time,
    ...days,
    date: days.date ?? (loosePart?.[1] ? "today" : undefined),
    cron,
    conditions,
    inMs: after && readLengthMs(after[1] ?? after[2] ?? ""),
    partOfDay: (part ?? loosePart?.[2])?.toLowerCase() as PartOfDay | undefined,
    rest: rest.replace(/^[\s,.:;]+|[\s,.:;!?]+$/g, ""),
  };
}
