import { foldName, localTime } from "@homie/core";
import { bareMessage } from "@homie/experiences";
import { senderRoom } from "../../home/rooms.js";
import type { Reply, Request } from "../../request.js";
import { type Clerk, namesToKeep } from "./making.js";
import { type Order, readOrder } from "./read-order.js";
import type { Schedule } from "./schedule.js";
import { scheduleText } from "./wording.js";

const MOST_OFFERED = 6;
const PLACES = ["first|1", "second|two|2", "third|three|3", "fourth|four|4", "fifth|five|5", "sixth|six|6"];

const wordsOf = (...texts: (string | undefined)[]): string[] => foldName(texts.join(" ")).split(" ");

/** Whether the order's words, time and days all describe the schedule. */
export function fits(
  { desk }: Clerk,
  { noun, words, timing: { time, days } }: Order,
  schedule: Schedule,
): boolean {
  const { id, name, title, say, rooms, when, wakeUp, dueMs = 0 } = schedule;
  const own = wordsOf(id, name, title, say, ...rooms);
  const { minuteOfDay } = localTime(dueMs, desk.bridge.home.timeZone);
  const isAtTime =
    !time ||
    ("sun" in time
      ? "time" in when && "sun" in when.time && when.time.sun === time.sun
      : time.minuteOfDay === (time.open ? minuteOfDay % 720 : minuteOfDay));
  const isOnDays = !days || (when.type === "weekly" && days.every((day) => when.days.includes(day)));
  return (noun !== "alarm" || wakeUp) && isAtTime && isOnDays && words.every((word) => own.includes(word));
}

/** With no word such as "schedule", only a whole name will do: "pause the kitchen" is about something else. */
export function isNamed({ words }: Order, { id, name, title }: Schedule): boolean {
  const hasAll = (text: string): boolean =>
    wordsOf(text).every((word) => word.length < 4 || words.includes(word));
  return words.length > 0 && [id, name, title].some((text) => text !== undefined && hasAll(text));
}

/** One schedule of several: the sender's own or their room's, else they are asked. */
export function chooseAmong(
  clerk: Clerk,
  request: Request,
  fitting: readonly Schedule[],
  goOn: (chosen: readonly Schedule[]) => Reply,
): Reply {
  const { desk, ask } = clerk;
  const room = senderRoom(desk.bridge, request);
  const here = fitting.filter(({ rooms }) => room !== undefined && rooms.includes(room));
  const own = fitting.filter(({ sender }) => sender === request.sender.id);
  const likely = here.length > 0 ? here : own.length > 0 ? own : fitting;
  if (likely.length === 1) return goOn(likely);
  const offered = likely.slice(0, MOST_OFFERED);
  const options = offered.map((schedule, index) => `${index + 1}: ${scheduleText(desk.bridge, schedule)}.`);
  return ask(request, `${options.join(" ")} Which one, or all?`, ({ text }) => {
    const bare = bareMessage(text);
    if (/^(all|both)( of them)?$/.test(bare)) return goOn(offered);
    const place =
      bare === "one"
        ? 0
        : PLACES.findIndex((words) => new RegExp(`^(the |number )?(${words})( one)?$`).test(bare));
    const described = readOrder(`pause ${text}`, namesToKeep(desk));
    const meant = offered.filter((schedule, index) =>
      place >= 0 ? index === place : described && fits(clerk, described, schedule),
    );
    return meant.length === 1 ? goOn(meant) : undefined;
  });
}
