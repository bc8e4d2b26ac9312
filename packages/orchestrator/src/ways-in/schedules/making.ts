import { HomieError, listOf, quote } from "@homie/core";
import { bareMessage, type Match } from "@homie/experiences";
import { likelyRooms, roomNames, senderRoom } from "../../home/rooms.js";
import { chooseRooms } from "../../kai/choosing-rooms.js";
import type { Desk } from "../../kai/desk.js";
import { findMatch } from "../../kai/starting.js";
import type { Reply, Request } from "../../request.js";
import type { Ask } from "./questions.js";
import { readTiming, type Timing } from "./read-timing.js";
import { sayBack } from "./say-back.js";
import type { Schedule } from "./schedule.js";
import type { Schedules } from "./schedules.js";
import { settleWhen } from "./settle.js";

export interface Clerk {
  desk: Desk;
  schedules: Schedules;
  ask: Ask;
  /** Whether a request is a certain order to devices. It touches nothing. */
  wouldAct(this: void, request: Request): boolean | Promise<boolean>;
  onMade?(schedule: Schedule): void;
}

const WAKE_ME =
  /^(?:(?:(?:i want|i need|id like|i would like) (?:you )?to |will you |would you )?(?:wake (?:me|us)(?: up)?|get (?:me|us) up|wake up|get up|be (?:up|awake|woken(?: up)?))|(?:(?:set|make|create|add|schedule|i need|i want) )?(?:an?|my|our) (?:alarm|wake up(?: call| alarm)?)|(?:set )?alarm)(?: please)?(?= |$)/;
const SCHEDULE_IT =
  /^(?:(?:hey|ok|kai|homie|please|can you|could you),? )*schedule:? (?:an? (?!alarm|wake))?/i;
const PROVISO = /^(.+?),? ((?:only|if|when|unless|every|until|instead|except)\b.*)$/i;
// With these, "at 11" cannot be a level.
const TAKES_NO_LEVEL = /\b(off|close|shut|lock|arm|stop|pause|start|run|activate)\b/i;

/** As "Sunday Brunch" is, and "wake me at 7" or "every weekday" is not. */
function isMoreThanATime(words: string): boolean {
  const { rest, time, badTime, cron, inMs } = readTiming(words);
  return rest !== "" && [time, badTime, cron, inMs].every((part) => part === undefined);
}

/** A pack cannot keep words from being read as the time of an alarm. */
export const namesToKeep = ({ library }: Desk): string[] =>
  library
    .read()
    .experiences.flatMap(({ name, phrases, pack }) =>
      [name, ...phrases].filter((words) => !pack || isMoreThanATime(words)),
    );

/** The request that is left once the time is taken out, with "wake me" read as the household's wake-up. */
function requestIn(desk: Desk, request: Request, rest: string): { say: string; match?: Match } {
  const named = findMatch(desk, { ...request, text: rest });
  const bare = bareMessage(rest);
  const wakeUp = desk.library.read().experiences.find(({ purpose }) => purpose === "wake_up");
  if ((named && !named.experience.pack) || !wakeUp || !WAKE_ME.test(bare)) return { say: rest, match: named };
  const after = bare.replace(WAKE_ME, "");
  const withOther = / with (.+)$/.exec(after)?.[1];
  const say = withOther ? `${withOther}${after.slice(0, -withOther.length - 6)}` : `${wakeUp.name}${after}`;
  const match = findMatch(desk, { ...request, text: say });
  return { say: match ? say : rest, match };
}

/** Someone who asks in the kitchen to be woken does not sleep there. */
function roomsFor(desk: Desk, match: Match, request: Request): { rooms: string[]; certain: boolean } {
  const { purpose, usual_room } = match.experience;
  if (purpose !== "wake_up" || request.room) return chooseRooms(desk, match, request);
  const { rooms, ofKind } = likelyRooms(desk.bridge, usual_room, request.caller);
  const sleepsHere = !ofKind || rooms.includes(senderRoom(desk.bridge, request) ?? "");
  return chooseRooms(desk, match, sleepsHere ? request : { ...request, sender: { id: request.sender.id } });
}

function make(clerk: Clerk, request: Request, timing: Timing, say: string, match?: Match): Reply {
  const { desk, schedules, ask } = clerk;
  const { bridge } = desk;
  const { finishes, conditions } = timing;
  const wakeUp = match?.experience.purpose === "wake_up";
  const saysEvening = match !== undefined && /\b(night|evening|bed ?time|for bed|wind down)\b/i.test(say);
  const hinted: Timing = { ...timing, partOfDay: timing.partOfDay ?? (saysEvening ? "evening" : undefined) };

  const inRoom = (room: string | undefined): Reply =>
    settleWhen({ bridge, request, ask }, hinted, wakeUp, (whens) => {
      const made = whens.map((when) =>
        schedules.add({ say, room, when, finishes, conditions }, request.caller, request.sender.id),
      );
      for (const schedule of made) clerk.onMade?.(schedule);
      return { outcome: "done", reply: sayBack(bridge, schedules, made, request.caller) };
    });
  if (!match) return inRoom(senderRoom(bridge, request));
  const { rooms, certain } = roomsFor(desk, match, request);
  if (certain) return inRoom(rooms[0]);
  return ask(request, `Which room is ${match.experience.name} for: ${listOf(rooms, 20)}?`, (answer) => {
    const words = bareMessage(answer.text).replace(/^(in )?(the |my |our )?/, "");
    const room = roomNames(bridge, request.caller).find((name) => bareMessage(name) === words);
    return room === undefined ? undefined : inRoom(room);
  });
}

function askTime(clerk: Clerk, request: Request, timing: Timing, say: string, match: Match): Reply {
  return clerk.ask(request, "At what time?", (answer) => {
    const [given] = [answer.text, `at ${answer.text}`]
      .map((text) => readTiming(text))
      .filter(({ time, rest }) => time && bareMessage(rest) === "");
    if (!given) return undefined;
    const { time, finishes, partOfDay = timing.partOfDay } = given;
    return make(clerk, request, { ...timing, time, finishes, partOfDay }, say, match);
  });
}

/** Makes a schedule of a request that has a time in it. `insists` says that it can be nothing else. */
export async function makeSchedule(
  clerk: Clerk,
  request: Request,
  insists = false,
): Promise<Reply | undefined> {
  const { desk } = clerk;
  const isExplicit = insists || SCHEDULE_IT.test(request.text);
  const timing = readTiming(request.text.replace(SCHEDULE_IT, ""), namesToKeep(desk));
  const { time, badTime, cron, inMs, days, comingDays, date, finishes } = timing;
  const hasTime = [time, badTime, cron, inMs].some((part) => part !== undefined);
  if (!timing.rest || !(hasTime || days || comingDays || date)) return undefined;

  const { say, match } = requestIn(desk, request, timing.rest);
  if (match?.narration && !isExplicit) return undefined;
  if (match) {
    const mayBeTalk = request.overheard && match.experience.purpose !== "wake_up";
    const silent: Ask = (_request, reply) => ({ outcome: "refused", code: "not_understood", reply });
    const asking = mayBeTalk ? { ...clerk, ask: silent } : clerk;
    return hasTime ? make(asking, request, timing, say, match) : askTime(asking, request, timing, say, match);
  }
  if (!hasTime) return undefined;
  // Left to a model, "Cozy Sunday at sunset if it rains" might play now.
  const [, head = "", proviso] = PROVISO.exec(timing.rest) ?? [];
  if (proviso && !request.overheard && requestIn(desk, request, head).match)
    throw new HomieError(
      "invalid_time",
      `A schedule cannot follow ${quote(proviso)}, so nothing was scheduled. It can have days, and "only when someone is home", "nobody is home" or "it is dark".`,
    );
  const isSure =
    time && ("sun" in time || time.definite || TAKES_NO_LEVEL.test(say) || days || comingDays || date);
  // A delay on a device is a cue, and "by" with a device is an amount.
  if (!isExplicit && (inMs !== undefined || finishes || !(isSure || cron))) return undefined;
  const isOrder =
    /^stop( everything| all)?$/.test(bareMessage(say)) || (await clerk.wouldAct({ ...request, text: say }));
  if (isOrder || (isExplicit && desk.team.brains.model)) return make(clerk, request, timing, say);
  if (!insists) return undefined;
  throw new HomieError(
    "not_understood",
    `${quote(say)} is neither an experience nor a clear order, so nothing was scheduled. Try it alone first.`,
  );
}
