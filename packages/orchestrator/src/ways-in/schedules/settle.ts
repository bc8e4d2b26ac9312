import { HomieError, localTime, quote } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { Reply, Request } from "../../request.js";
import { LONGEST_SUN_OFFSET_MS } from "./config.js";
import { type Ask, choice } from "./questions.js";
import { comingDay, readDate } from "./read-days.js";
import type { Timing } from "./read-timing.js";
import { addDays, placeOf, readCron, type TimeOfDay, timeOn, type When } from "./when.js";
import { clockText, fullDayText } from "./wording.js";

const HALF_DAY = 720;
const SMALL_HOURS_END = 4 * 60;
const LONGEST_NAP = 3 * 60;

export interface Settling {
  bridge: Bridge;
  request: Request;
  ask: Ask;
}

/** Past midnight, "tomorrow" often means the morning that is about to come. */
export function settleDate(
  { bridge, request, ask }: Settling,
  said: string,
  goOn: (date: string) => Reply,
): Reply {
  const { date: today, minuteOfDay } = localTime(bridge.clock.now(), bridge.home.timeZone);
  const date = readDate(said, today);
  if (said.toLowerCase() !== "tomorrow" || minuteOfDay >= SMALL_HOURS_END) return goOn(date);
  const [todayName, nextName] = [today, date].map((day) => fullDayText(day).split(" ")[0]);
  return ask(
    request,
    `It is past midnight. Do you mean today, ${todayName}, or ${nextName}?`,
    choice(
      [
        new RegExp(`^(on )?(today|this morning|this one|(the )?first( one)?|(today )?${todayName})$`, "i"),
        () => goOn(today),
      ],
      [new RegExp(`^(on )?(tomorrow|(the )?second( one)?|${nextName})$`, "i"), () => goOn(date)],
    ),
  );
}

/** Which half of the day an hour such as "6:45" is in, if that is plain enough. */
function halfOfDay(
  early: number,
  timing: Timing,
  wakeUp: boolean,
  nowMinute: number,
): "early" | "late" | undefined {
  const { partOfDay, days, comingDays, date } = timing;
  if (partOfDay === "night") return early < 5 * 60 ? "early" : "late";
  if (partOfDay) return partOfDay === "morning" ? "early" : "late";
  const mayBeToday = !days && !comingDays && (!date || /today/i.test(date));
  const untilLate = early + HALF_DAY - nowMinute;
  if (wakeUp) {
    const mayBeNap = mayBeToday && early < 6 * 60 && untilLate > 0 && untilLate <= LONGEST_NAP;
    if (early < 3 * 60 || mayBeNap) return undefined;
    return date && mayBeToday && early < nowMinute ? "late" : "early";
  }
  return mayBeToday && early <= nowMinute && untilLate > 0 ? "late" : undefined;
}

function settleTime(
  settling: Settling,
  timing: Timing,
  wakeUp: boolean,
  goOn: (time: TimeOfDay) => Reply,
): Reply {
  const { bridge, request, ask } = settling;
  const { time } = timing;
  if (!time)
    throw new HomieError(
      "invalid_time",
      `${quote(timing.badTime ?? "")} is not a time of day. Say it like "6:45 am".`,
    );
  if ("sun" in time) {
    if (Math.abs(time.offsetMs) <= LONGEST_SUN_OFFSET_MS) return goOn(time);
    throw new HomieError(
      "invalid_time",
      "A time can be up to 12 hours from the sun's. Give a time of day instead.",
    );
  }
  const early = { minuteOfDay: time.minuteOfDay };
  const late = { minuteOfDay: time.minuteOfDay + HALF_DAY };
  const nowMinute = localTime(bridge.clock.now(), bridge.home.timeZone).minuteOfDay;
  const half = time.open ? halfOfDay(time.minuteOfDay, timing, wakeUp, nowMinute) : "early";
  if (half) return goOn(half === "early" ? early : late);
  const [earlyText, lateText] = [clockText(early.minuteOfDay), clockText(late.minuteOfDay)];
  const answer = (words: string, shown: string): RegExp =>
    new RegExp(
      `^(at )?((\\d+( \\d\\d)? ?|[a-z]+ )?(in the |this |at )?(${words})( one)?|${shown.replace(":", " ")})$`,
    );
  const isMidnight = early.minuteOfDay < 60;
  const lateWords = isMidnight ? "noon|midday|afternoon" : "afternoon|evening|night|tonight";
  return ask(
    request,
    `Do you mean ${earlyText} ${isMidnight ? "at night" : "in the morning"}, or ${lateText} in the ${late.minuteOfDay < 18 * 60 ? "afternoon" : "evening"}?`,
    choice(
      [answer(`a ?m|morning|first${isMidnight ? "|night|midnight" : ""}`, earlyText), () => goOn(early)],
      [answer(`p ?m|second|${lateWords}`, lateText), () => goOn(late)],
    ),
  );
}

/** Turns what was said into times, asking where it could mean two. Several days named once give one each. */
export function settleWhen(
  settling: Settling,
  timing: Timing,
  wakeUp: boolean,
  goOn: (whens: When[]) => Reply,
): Reply {
  const { home, clock } = settling.bridge;
  const { cron, inMs, days, comingDays, date, partOfDay } = timing;
  if (cron) return goOn([{ type: "cron", cron: readCron(cron).getPattern() ?? cron }]);
  if (inMs !== undefined)
    return goOn([{ type: "moment", atMs: Math.round((clock.now() + inMs) / 1000) * 1000 }]);
  if (days?.length === 0 || comingDays?.length === 0 || (days && date))
    throw new HomieError(
      "invalid_time",
      'Give either one day, like "tomorrow", or days to repeat on, like "on weekdays".',
    );

  return settleTime(settling, timing, wakeUp, (time) => {
    if (days) return goOn([{ type: "weekly", time, days }]);
    const now = localTime(clock.now(), home.timeZone);
    const isAhead = (day: string): boolean => (timeOn(day, time, placeOf(home)) ?? 0) > clock.now();
    const isSmallHours = "minuteOfDay" in time && time.minuteOfDay < 5 * 60;
    // "Friday night at 1" and "tonight at midnight" are on the next date.
    const spills = isSmallHours && (partOfDay === "night" || time.minuteOfDay === 0);
    const on = (day: string): When => ({ type: "date", time, date: day });
    const onNight = (day: string): When =>
      on(spills && !(day === now.date && isAhead(day)) ? addDays(day, 1) : day);
    if (date) return settleDate(settling, date, (day) => goOn([onNight(day)]));
    if (!comingDays) return goOn([on(isAhead(now.date) ? now.date : addDays(now.date, 1))]);
    const from =
      (isAhead(now.date) || spills) && !/\bnext\b/i.test(settling.request.text)
        ? now.date
        : addDays(now.date, 1);
    return goOn(
      comingDays
        .map((day) => comingDay(from, day))
        .sort()
        .map(onNight),
    );
  });
}
