import { formatDuration, quote } from "@homie/core";
import { type Base, readMark, writeMark } from "./base.js";
import { OWNER_SEAT, SYSTEM } from "./names.js";
import type { Parts } from "./parts.js";
import type { Seat, Task } from "./records.js";
import { countOf } from "./render.js";
import { nameOf } from "./tasks/receipts.js";

interface SweepReport {
  nudged: string[];
  cold: string[];
  /** A sentence for each thing that is stuck, whether or not the owner has been told before. */
  stuck: string[];
}

interface Trouble {
  /** The owner is told once for each key and version. */
  key: string;
  version: number;
  text: string;
}

const MOST_LINES = 8;

/** Nudges a seat once for each batch of unread mail. */
function nudge({ store, journal }: Base, { inbox, messages }: Parts, seat: string): boolean {
  const { count, lastSeq } = inbox.unreadSince(seat, readMark(store, `nudged ${seat}`), "low");
  if (count === 0) return false;
  journal.commit(() => {
    const content = `You have ${countOf(inbox.unreadCount(seat), "unread message")}. Read with read_inbox, then call ack_messages.`;
    messages.post(seat, { kind: "notice", from: SYSTEM, content });
    writeMark(store, `nudged ${seat}`, lastSeq);
  });
  return true;
}

function describeWait(task: Task): string {
  const why = task.result === undefined ? "" : ` (${quote(task.result)})`;
  if (task.status === "blocked")
    return task.heldForPerson ? `has waited for you${why}` : `has been blocked${why}`;
  if (task.status === "validating") return "has waited for review";
  return task.status === "doing"
    ? `has been with ${task.holder}`
    : `has waited for ${task.assignee ?? "any seat"}`;
}

function stuckTasks({ clock, config }: Base, { tasks }: Parts): Trouble[] {
  return tasks.queue.withStatus("open").flatMap((task) => {
    const stillMs = clock.now() - Date.parse(task.updatedAt);
    // One that waits for another task is not the cause: that one is reported.
    if (stillMs < config.stuckAfterMs || tasks.queue.unmet(task).length > 0) return [];
    const text = `${nameOf(task)} ${describeWait(task)} for ${formatDuration(stillMs)}.`;
    return [{ key: task.id, version: task.revision, text }];
  });
}

/** Mail that nobody will read unless the owner acts. */
function strandedMail({ inbox }: Parts, seat: Seat): Trouble[] {
  const { count, lastSeq } = inbox.unreadSince(seat.name, 0, "high");
  if (count === 0) return [];
  const mail = countOf(count, "unread message");
  const text =
    seat.name === OWNER_SEAT
      ? `You have ${mail}: homie board inbox`
      : `${seat.name} has gone cold with ${mail}.`;
  return [{ key: `mail ${seat.name}`, version: lastSeq, text }];
}

export async function sweep(base: Base, parts: Parts): Promise<SweepReport> {
  const { store } = base;
  const { seats, attendance, notices } = parts;
  parts.tasks.expireClaims();
  attendance.review();
  const agents = seats.list().filter((seat) => seat.name !== OWNER_SEAT);
  const cold = agents.filter((seat) => attendance.presenceOf(seat) === "cold");
  const troubles = [
    ...stuckTasks(base, parts),
    ...[...cold, seats.get(OWNER_SEAT)].flatMap((seat) => strandedMail(parts, seat)),
  ];
  const nudged = agents.map((seat) => seat.name).filter((seat) => nudge(base, parts, seat));

  const news = troubles.filter(({ key, version }) => readMark(store, `told ${key}`) < version);
  const retried = notices.retry();
  if (news.length > 0) {
    store.transaction(() => news.forEach(({ key, version }) => writeMark(store, `told ${key}`, version)));
    const rest = news.length > MOST_LINES ? [`And ${news.length - MOST_LINES} more: homie board sweep`] : [];
    const lines = news.slice(0, MOST_LINES).map(({ text }) => text);
    await notices.tell(["Stuck on the switchboard:", ...lines, ...rest].join("\n"));
  }
  await retried;
  return { nudged, cold: cold.map((seat) => seat.name), stuck: troubles.map(({ text }) => text) };
}
