import type { Reply, Request } from "../../request.js";
import { chooseAmong, fits } from "./choosing.js";
import { type Clerk, namesToKeep } from "./making.js";
import { readOrder } from "./read-order.js";
import { readTiming } from "./read-timing.js";
import { assertMayDelete } from "./rights.js";
import { sayBack } from "./say-back.js";
import type { Schedule } from "./schedule.js";
import { settleWhen } from "./settle.js";

const MOVE =
  /^(?:(?:hey|ok|kai|homie|please|can you|could you),? )*(?:change|move|reschedule) (.+?) to (.+)$/i;

/** "Change my alarm to 7:15". It keeps its days unless others are given, and starts afresh: not paused, and with no skips. */
export function moveSchedule(clerk: Clerk, request: Request): Reply | undefined {
  const { desk, schedules, ask } = clerk;
  const { caller, sender } = request;
  const [, target, to] = MOVE.exec(request.text) ?? [];
  if (!target) return undefined;
  const order = readOrder(`pause ${target}`, namesToKeep(desk));
  const timing = readTiming(`at ${to}`);
  if (!order?.noun || !timing.time || !/^(please)?$/i.test(timing.rest)) return undefined;
  const fitting = schedules.visible(caller).filter((schedule) => fits(clerk, order, schedule));
  if (fitting.length === 0) return undefined;

  const move = (old: Schedule): Reply => {
    assertMayDelete(caller, old);
    const { name, say, room, finishes, conditions, when, wakeUp } = old;
    const namesDays = timing.days ?? timing.comingDays ?? timing.date;
    const kept =
      when.type === "weekly" ? { days: [...when.days] } : when.type === "date" ? { date: when.date } : {};
    return settleWhen(
      { bridge: desk.bridge, request, ask },
      { ...timing, ...(namesDays ? {} : kept) },
      wakeUp,
      (whens) => {
        const made = whens.map((each) =>
          schedules.add({ name, say, room, finishes, conditions, when: each }, old.caller, sender.id),
        );
        if (!made.includes(old)) schedules.delete(old, caller);
        return {
          outcome: "done",
          reply: sayBack(desk.bridge, schedules, made, caller).replace("Scheduled", "Moved"),
        };
      },
    );
  };
  const isOneDay = order.timing.date ?? order.timing.comingDays;
  return chooseAmong(clerk, request, fitting, ([old, ...others]) =>
    old && others.length === 0 && old.when.type !== "cron" && !(isOneDay && old.when.type === "weekly")
      ? move(old)
      : {
          outcome: "refused",
          code: "invalid_input",
          reply:
            'Only one whole schedule can be moved, and not a cron pattern. For one day, say "skip tomorrow" and then "wake me at 8 tomorrow".',
        },
  );
}
