import { type Cancel, every, localTime, minutes } from "@homie/core";
import type { WayIn } from "../way-in.js";
import { leadMs, type Schedule, senderOf } from "./schedule.js";
import type { ScheduleBook } from "./schedule-book.js";

const BEAT_MS = minutes(1);
const TIMES_EACH = 7;
const MOST_WAKE_UPS = 50;
const FAILED_KEPT_MS = minutes(2);

/**
 * Fires `homie_heartbeat` every minute, and at once when its wake-ups change. A wake-up leaves the
 * list only when it has started or is not wanted, so one that is still listed after its time has failed.
 */
export function beat({ desk, bus }: WayIn, book: ScheduleBook): void {
  const { bridge, closing } = desk;
  const { clock, home } = bridge;
  const upcoming = new Map<Schedule, number[]>();
  let cancelSoon: Cancel | undefined;

  function owedStarts(schedule: Schedule): number[] {
    const times = upcoming.get(schedule) ?? book.upcoming(schedule, TIMES_EACH);
    upcoming.set(schedule, times);
    const last = book.lastTurn(schedule);
    const hasRun = desk.book
      .active()
      .some(({ sender, startedAt }) => sender === senderOf(schedule) && startedAt >= (last?.atMs ?? 0));
    const failed = last?.outcome === "failed" && clock.now() - last.atMs < FAILED_KEPT_MS ? [last.dueMs] : [];
    return [...failed, ...times.filter((dueMs) => !(hasRun && dueMs === last?.dueMs))].map(
      (dueMs) => dueMs - leadMs(schedule),
    );
  }

  function send(): void {
    const wakeUps = book
      .all()
      .filter(({ wakeUp, paused }) => wakeUp && !paused)
      .flatMap((schedule) => owedStarts(schedule).map((atMs) => ({ atMs, room: schedule.rooms[0] })))
      .sort((a, b) => a.atMs - b.atMs)
      .slice(0, MOST_WAKE_UPS)
      .map(({ atMs, room }) => ({
        at: localTime(atMs, home.timeZone).iso,
        room,
        area_id: home.rooms.find(({ name }) => name === room)?.id,
      }));
    bus.fire("homie_heartbeat", { wake_ups: wakeUps }, { perishable: true });
  }

  function sendSoon(): void {
    upcoming.clear();
    cancelSoon?.();
    cancelSoon = clock.after(0, send);
  }

  book.changed.on(sendSoon, closing);
  desk.book.events.on(
    ({ type, run }) => type === "started" && run.sender.startsWith(senderOf({ id: "" })) && sendSoon(),
    closing,
  );
  home.events.on(({ type }) => type === "connected" && sendSoon(), closing);
  const stopBeating = every(clock, BEAT_MS, send);
  closing.addEventListener("abort", () => {
    stopBeating();
    cancelSoon?.();
  });
  sendSoon();
}
