import { foldName } from "@homie/core";
import { bareMessage } from "@homie/experiences";
import { readTiming, type Timing } from "./read-timing.js";

export type Verb = "pause" | "resume" | "skip" | "unskip" | "delete" | "cancel";

/** Something to be done to schedules that exist. */
export interface Order {
  verb: Verb;
  /** What it calls them. `alarm` is any wake-up. */
  noun?: "alarm" | "schedule";
  all: boolean;
  /** The words that are left to name one. */
  words: string[];
  timing: Timing;
  /** Whether the day that it names is the day to start again. */
  until: boolean;
  week?: "this" | "next";
}

const ALARMS = "alarms?|wake ?ups?(?: calls?| alarms?| times?)?";
const LISTING = new RegExp(
  [
    `(?:(?:list|show|show me|tell me|read|what are) )?(?:all )?(?:of )?(?:the |my |our )?(?:schedules|alarms|wake ?ups)`,
    `(?:whats|what is|what have (?:i|we|you)(?: got)?|is anything) scheduled`,
    `(?:what|which) (?:schedules|alarms|wake ?ups) (?:do (?:i|we) have|have (?:i|we) (?:got|set)|are there|are set)(?: set)?`,
    `(?:when|what time)(?: is|s) (?:my|our|the next) (?:next )?(?:${ALARMS})(?: set)?(?: for)?`,
    `(?:when|what time) (?:will you wake|are you waking) (?:me|us)(?: up)?`,
    `is my (?:${ALARMS}) (?:set|on)|do (?:i|we) have (?:an?|any) (?:${ALARMS}|schedules)(?: set)?`,
  ]
    .map((source) => `^(?:${source})(?: (?:for )?tomorrow(?: morning)?)?$`)
    .join("|"),
);

const OPENING = /^(?:(?:hey|hi|ok|okay|kai|homie|please|can you|could you|actually),? )*/i;
const VERBS: readonly [Verb, RegExp][] = [
  ["unskip", /^(?:un-?skip|(?:don'?t|do not) skip|stop skipping|(?:undo|cancel) (?:the |that )?skip)\b/i],
  [
    "skip",
    /^(?:skip|no(?= alarm| wake)|(?:don'?t|do not|no need to)(?= wake)|let (?:me|us)(?= sleep in))\b/i,
  ],
  ["pause", /^(?:pause|suspend|disable|(?:turn|switch) off|(?:turn|switch)(?=.* off\W*$))\b/i],
  [
    "resume",
    /^(?:resume|unpause|(?:re-?)?enable|(?:turn|switch) (?:back )?on|(?:turn|switch)(?=.* on\W*$))\b/i,
  ],
  ["delete", /^(?:delete|remove|forget|clear|unschedule|stop(?= waking))\b/i],
  ["cancel", /^(?:cancel|stop|dismiss|silence)\b/i],
];
const FILLERS = new Set(
  "the my our a that it for in of to on off back again next one time please all every after me us up".split(
    " ",
  ),
);

/** Undefined if it is no question about schedules; else whether it is about wake-ups alone. */
export function readListing(text: string): { wakeUps: boolean } | undefined {
  const bare = bareMessage(text);
  return LISTING.test(bare) ? { wakeUps: /alarm|wak/.test(bare) } : undefined;
}

export function readOrder(said: string, keep: readonly string[]): Order | undefined {
  const text = said.replaceAll("’", "'").replace(OPENING, "");
  const [verb, pattern] = VERBS.find(([, each]) => each.test(text)) ?? [];
  if (!verb || !pattern) return undefined;
  const WEEK = /\b(?:for )?(?:the rest of )?(this|next|the) week\b(?:'s)?/i;
  const UNTIL = /\b(?:until|till)\b/i;
  const week = WEEK.exec(text)?.[1]?.toLowerCase();
  const object = text
    .replace(pattern, "")
    .replace(WEEK, "")
    .replace(UNTIL, "")
    .replace(/\btomorrows\b/i, "tomorrow")
    // "The weekend alarm" names a schedule, and not the coming weekend.
    .replace(/(?<!this |next )\bweekend(?= (alarm|schedule|wake|one))/i, "weekends");
  const timing = readTiming(
    object,
    keep.filter((phrase) => !/^wake/i.test(phrase)),
  );
  const rest = foldName(timing.rest);
  const alarm = new RegExp(`\\b(?:${ALARMS}|wak(?:e|ing) (?:me|us)|sleep in)\\b`, "g");
  const schedule = /\bschedule[sd]?\b(?! [0-9a-f]{10})/g;
  return {
    verb,
    noun: rest.match(alarm) ? "alarm" : rest.match(schedule) ? "schedule" : undefined,
    all: /\b(all|every|alarms|schedules|wake ?ups)\b/.test(rest),
    words: rest
      .replace(alarm, "")
      .replace(schedule, "")
      .split(" ")
      .filter((word) => word && !FILLERS.has(word)),
    timing,
    until: UNTIL.test(text),
    week: week === undefined ? undefined : week === "next" ? "next" : "this",
  };
}
