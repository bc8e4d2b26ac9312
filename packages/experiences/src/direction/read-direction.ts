import { minutes, parseDurationMs } from "@homie/core";
import { bareMessage } from "../requests/match-request.js";

/** Factors on brightness and volume, and a step in warmth. */
export interface Adjustment {
  brightness?: number;
  volume?: number;
  warmth?: number;
}

/** What a person can tell a run. `room` is as they wrote it. */
export type Direction = { room?: string } & (
  | { type: "stop"; everywhere?: boolean }
  | { type: "undo" }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "skip" }
  | { type: "awake" }
  | { type: "adjust"; word: string; by: Adjustment }
  | { type: "extend"; byMs: number }
  | { type: "leave_out"; what: string }
  | { type: "save"; name: string }
);

const COMMANDS = [
  ["stop", /^(stop|stop it|stop that|stop this|stop now|cancel|enough|thats enough|end it)$/],
  ["undo", /^(undo|undo (it|that|this)|put (it|everything) back|go back to (normal|how it was))$/],
  ["pause", /^(pause|pause (it|that|this)|hold on|hold it|wait)$/],
  ["resume", /^(resume|continue|carry on|go on|unpause|keep going)$/],
  ["skip", /^(skip|skip ahead|skip (this|that)( part| bit| phase)?|next|next (phase|part|era)|move on)$/],
  ["awake", /^(im|i am|were|we are) (already )?(up|awake)( now| already)?$/],
] as const;

const ADJUSTMENTS: readonly [word: string, RegExp, Adjustment][] = [
  ["cozier", /^(co[sz]ier|more co[sz]y)$/, { brightness: 0.75, volume: 0.85, warmth: 0.4 }],
  ["brighter", /^(brighter|lighter|more light|brighten it|too dark|too dim)$/, { brightness: 1.35 }],
  ["dimmer", /^(dimmer|darker|dim it|less (light|bright)|too bright)$/, { brightness: 0.7 }],
  ["warmer", /^warmer( light)?$/, { warmth: 0.35 }],
  ["cooler", /^cooler( light)?$/, { warmth: -0.35 }],
  ["quieter", /^(quieter|softer|less loud|too loud|turn it down)$/, { volume: 0.7 }],
  ["louder", /^(louder|too quiet|turn it up)$/, { volume: 1.3 }],
];

const A_LITTLE = /\b(a (little |tiny )?bit|a little|a touch|slightly)\b/;
const A_LOT = /\b(a lot|much|way|far|lots)\b/;
const NUMBERS = ["a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const OTHER_NUMBERS: Record<string, number> = { one: 1, fifteen: 15, twenty: 20, thirty: 30 };
const SNOOZE_MS = minutes(5);

function readAdjustment(said: string): Direction | undefined {
  const subject = /^make the (lights?|music) /.exec(said)?.[1];
  const text = subject?.startsWith("light") ? said.replace("softer", "dimmer") : said;
  const parts = text
    .replace(/^(make (it|this|the (room|lights?|music))|its|it is|thats|even) /, "")
    .split(" and ");
  const read = parts.map((part) => {
    const strength = A_LITTLE.test(part) ? 0.5 : A_LOT.test(part) ? 2 : 1;
    const rest = part
      .replace(A_LITTLE, "")
      .replace(A_LOT, "")
      .replace(/\beven\b/, "")
      .trim();
    const [word, , by] = ADJUSTMENTS.find(([, pattern]) => pattern.test(rest)) ?? [];
    return word && by ? { word, by, strength } : undefined;
  });
  if (!read.every((part) => part !== undefined)) return undefined;
  const by: Adjustment = {};
  for (const {
    by: { brightness, volume, warmth },
    strength,
  } of read) {
    if (brightness) by.brightness = (by.brightness ?? 1) * brightness ** strength;
    if (volume) by.volume = (by.volume ?? 1) * volume ** strength;
    if (warmth) by.warmth = (by.warmth ?? 0) + warmth * strength;
  }
  if (subject === "music" ? !by.volume : subject && !by.brightness && !by.warmth) return undefined;
  return { type: "adjust", word: read.map((part) => part.word).join(" and "), by };
}

function readExtension(text: string): Direction | undefined {
  if (/^(another half an? hour|half an hour (more|longer))$/.test(text))
    return { type: "extend", byMs: minutes(30) };
  if (text === "snooze") return { type: "extend", byMs: SNOOZE_MS };
  const [, count = "", unit] =
    /^(?:just |give me |snooze (?:for )?)?(?:another )?(\w+) (?:more )?(seconds?|mins?|minutes?)(?: more| longer)?$/.exec(
      text,
    ) ?? [];
  const amount = /^\d{1,4}$/.test(count)
    ? Number(count)
    : NUMBERS.indexOf(count) + 1 || (OTHER_NUMBERS[count] ?? 0);
  return amount > 0 && /\b(more|another|longer|snooze)\b/.test(text)
    ? { type: "extend", byMs: parseDurationMs(`${amount} ${unit}`) }
    : undefined;
}

function readPlain(text: string): Direction | undefined {
  const command = COMMANDS.find(([, pattern]) => pattern.test(text))?.[0];
  if (command) return { type: command };
  if (/^stop (all|everything|everywhere)$/.test(text)) return { type: "stop", everywhere: true };
  return readExtension(text) ?? readAdjustment(text);
}

/** Only a whole message is a direction. */
export function readDirection(message: string): Direction | undefined {
  const name = /^\W*(?:please )?save (?:this|it|that) as\s+["“']?(.+?)["”']?[.!]?\s*$/iu.exec(message)?.[1];
  if (name) return { type: "save", name };
  const text = bareMessage(message);
  if (/^(but )?(no|without) (more )?(music|sound)$/.test(text)) return { type: "leave_out", what: "music" };
  const what =
    /^(?:but )?(?:not(?: in)?|leave out|without) (?:the|my|our) (.+)$|^leave (?:the|my|our) (.+) (?:alone|out)$/
      .exec(text)
      ?.slice(1)
      .find(Boolean);
  if (what) return { type: "leave_out", what };
  const [, head = "", room] = /^(.+) in (?:the |my |our )?(.+)$/.exec(text) ?? [];
  const inRoom = readPlain(head);
  return readPlain(text) ?? (inRoom && { ...inRoom, room: room === "here" ? undefined : room });
}
