import { HomieError, localTime, parseLocalTime } from "@homie/core";
import { direct } from "../../kai/directing.js";
import type { Reply, Request } from "../../request.js";
import { runsConcerned } from "../../runs/which-run.js";
import { chooseAmong, fits, isNamed } from "./choosing.js";
import { type Clerk, namesToKeep } from "./making.js";
import { choice } from "./questions.js";
import { comingDay } from "./read-days.js";
import { type Order, readListing, readOrder, type Verb } from "./read-order.js";
import { nextText } from "./say-back.js";
import { isSkipped, type Schedule, type Span } from "./schedule.js";
import { settleDate } from "./settle.js";
import { addDays, repeats } from "./when.js";
import { dayText, momentText, scheduleText, whatText } from "./wording.js";

const MOST_LISTED = 20;

/** Days that an order names, and how to say them back. */
interface Days extends Span {
  text: string;
}

export function listSchedules({ desk: { bridge }, schedules }: Clerk, request: Request): Reply | undefined {
  const listing = readListing(request.text);
  if (!listing) return undefined;
  const all = schedules.visible(request.caller).filter(({ wakeUp }) => wakeUp || !listing.wakeUps);
  const lines = all
    .slice(0, MOST_LISTED)
    .map((schedule) => `${scheduleText(bridge, schedule)}. ${nextText(bridge, schedules, schedule)}`);
  if (all.length > MOST_LISTED) lines.push(`There are ${all.length - MOST_LISTED} more.`);
  const none = `${listing.wakeUps ? "No wake-up is" : "Nothing is"} scheduled. Try "wake me at 6:45 on weekdays".`;
  return { outcome: "answered", reply: lines.join("\n") || none };
}

function withDays(
  { desk: { bridge }, ask }: Clerk,
  request: Request,
  order: Order,
  goOn: (days?: Days) => Reply,
): Reply {
  const { timeZone } = bridge.home;
  const today = localTime(bridge.clock.now(), timeZone).date;
  const span = (first: string, last: string): Reply => {
    const [from, to] = order.until ? [today, first] : [first, addDays(last, 1)];
    const bare = (date: string): string => dayText(bridge, date).replace(/^on /, "");
    const whole = first === last ? dayText(bridge, first) : `from ${bare(first)} through ${bare(last)}`;
    const text = order.until ? `until ${bare(first)}` : whole;
    return goOn({ fromMs: parseLocalTime(from, timeZone), toMs: parseLocalTime(to, timeZone), text });
  };
  const { date, comingDays = [] } = order.timing;
  if (date) return settleDate({ bridge, request, ask }, date, (day) => span(day, day));
  const sunday = comingDay(today, "sunday");
  if (order.week)
    return order.week === "this" ? span(today, sunday) : span(addDays(sunday, 1), addDays(sunday, 7));
  // Said on a Friday afternoon, "Friday" is the next one.
  const isEarly = localTime(bridge.clock.now(), timeZone).minuteOfDay < 6 * 60;
  const from = isEarly || comingDays.length > 1 ? today : addDays(today, 1);
  const [first, ...later] = comingDays.map((day) => comingDay(from, day)).sort();
  const last = later.at(-1) ?? first;
  if (first === undefined || last === undefined) return goOn();
  if (addDays(first, later.length) === last) return span(first, last);
  throw new HomieError(
    "invalid_time",
    'Those days do not follow each other. Say one at a time, like "skip Friday".',
  );
}

function carryOut(
  { desk: { bridge }, schedules }: Clerk,
  { caller }: Request,
  verb: Verb,
  schedule: Schedule,
  days?: Days,
): string {
  const whole = scheduleText(bridge, schedule);
  const next = (): string => nextText(bridge, schedules, schedule);
  const span = days && { fromMs: days.fromMs, toMs: days.toMs };
  switch (verb) {
    case "pause":
      schedules.pause(schedule, caller);
      return `Paused until you resume it: ${whole}.`;
    case "resume":
      schedules.resume(schedule, caller);
      return `Resumed: ${whole}. ${next()}`;
    case "unskip":
      schedules.unskip(schedule, caller, span);
      return `${whatText(schedule)} is no longer skipped${days ? ` ${days.text}` : ""}. ${next()}`;
    case "skip": {
      const startMs = schedules.nextStart(schedule);
      schedules.skip(schedule, caller, span);
      const when = days?.text ?? (startMs === undefined ? "next time" : momentText(bridge, startMs));
      return `${whatText(schedule)} is skipped ${when}. ${next()}`;
    }
    case "cancel":
    case "delete":
      schedules.delete(schedule, caller);
      return `Deleted: ${whole}.`;
  }
}

/** With a day, "cancel" and its like mean only that day. */
function verbFor({ verb }: Order, schedule: Schedule, days: Days | undefined): Verb {
  if (!days) return verb;
  if (verb === "resume" || verb === "unskip") return schedule.paused ? "resume" : "unskip";
  return (verb === "delete" || verb === "cancel") && !repeats(schedule.when) ? "delete" : "skip";
}

function obey(
  clerk: Clerk,
  request: Request,
  order: Order,
  described: readonly Schedule[],
  days?: Days,
): Reply {
  const { desk, schedules, ask } = clerk;
  const isWanted = (schedule: Schedule): boolean => {
    const dueMs = days && schedules.dueWithin(schedule, days);
    const verb = verbFor(order, schedule, days);
    if (days && dueMs === undefined) return false;
    if (verb === "unskip")
      return dueMs
        ? isSkipped(schedule, dueMs)
        : schedule.skips.some(({ toMs }) => toMs > desk.bridge.clock.now());
    return verb === "resume" ? schedule.paused : !schedule.paused || verb === "delete" || verb === "cancel";
  };
  const fitting = described.filter(isWanted);
  if (fitting.length === 0) {
    const state = order.verb === "unskip" ? "skipped" : order.verb === "resume" ? "paused" : "due";
    const kind = order.noun === "alarm" ? "wake-up" : "schedule";
    const such = order.words.length > 0 || order.timing.time || order.timing.days ? "such " : "";
    return {
      outcome: "answered",
      reply: `No ${such}${kind} is ${state}${days ? ` ${days.text}` : ""}, so nothing was changed.`,
    };
  }
  const done = (chosen: readonly Schedule[], verb?: Verb): Reply => ({
    outcome: "done",
    reply: chosen
      .map((each) => carryOut(clerk, request, verb ?? verbFor(order, each, days), each, days))
      .join("\n"),
  });
  const finish = (chosen: readonly Schedule[]): Reply =>
    order.verb !== "cancel" || days || !chosen.some(({ when }) => repeats(when))
      ? done(chosen)
      : ask(
          request,
          "It repeats. Only the next time, or for good?",
          choice(
            [
              /^(only |just )?(the |this )?(next( time| one)?|once|time|tomorrow)( only)?$/,
              () => done(chosen, "skip"),
            ],
            [
              /^(for good|for ?ever|permanently|always|completely|delete( it)?)$/,
              () => done(chosen, "delete"),
            ],
          ),
        );
  if (order.all) return finish(fitting);
  // A bare "skip tomorrow" is about waking, and not about the porch light.
  const wakeUps = order.noun || order.words.length > 0 ? [] : fitting.filter(({ wakeUp }) => wakeUp);
  return chooseAmong(clerk, request, wakeUps.length > 0 ? wakeUps : fitting, finish);
}

/** Pauses, resumes, skips or deletes schedules. What could be about a run or a device is left to others. */
export async function manageSchedules(clerk: Clerk, request: Request): Promise<Reply | undefined> {
  const { desk, schedules } = clerk;
  const order = readOrder(request.text, namesToKeep(desk));
  if (!order || order.timing.inMs !== undefined) return undefined;
  const { verb, noun, words, timing } = order;
  const namesDays = Boolean(timing.date ?? timing.comingDays ?? order.week);
  const isBare = words.length === 0 && !namesDays && !timing.time && !timing.days && !order.all;
  const isSwitching = verb === "pause" || verb === "cancel" || verb === "resume";

  if (noun === "alarm" && isBare && isSwitching) {
    const ringing = runsConcerned(desk, request).find(({ plan }) => plan.purpose === "wake_up");
    const word = /\bpause\b/i.test(request.text) ? "pause" : verb === "resume" ? "resume" : "stop";
    if (ringing && (verb !== "resume" || ringing.state === "paused"))
      return direct(desk, { ...request, text: word, room: ringing.plan.rooms[0] });
  }
  const mayBeBurglarAlarm =
    noun === "alarm" &&
    isSwitching &&
    !namesDays &&
    !timing.days &&
    !order.all &&
    !/\b(my|our|wake|pause|resume)\b|\d:\d\d alarm/i.test(request.text) &&
    desk.bridge.home.entities().some(({ domain }) => domain === "alarm_control_panel" || domain === "siren");
  if (mayBeBurglarAlarm) return undefined;

  let described = schedules.visible(request.caller).filter((schedule) => fits(clerk, order, schedule));
  if (!noun) {
    const isSkipping = verb === "unskip" || (verb === "skip" && namesDays);
    const isPlaying = ({ title }: Schedule): boolean =>
      desk.book.active().some(({ plan }) => plan.title === title);
    if (/^\W*(please )?(turn|switch|stop)\b/i.test(request.text) && verb !== "unskip") return undefined;
    if (!isSkipping)
      described = described.filter(
        (each) => isNamed(order, each) && !(isSwitching && !namesDays && isPlaying(each)),
      );
    if (described.length === 0 && !(isSkipping && words.length === 0)) return undefined;
  } else if (described.length === 0 && words.length > 0 && noun === "alarm") return undefined;
  return withDays(clerk, request, order, (days) => obey(clerk, request, order, described, days));
}
