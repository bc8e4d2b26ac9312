import { shorten } from "@homie/core";
import type { Message } from "@homie/switchboard";
import type { Desk } from "../../kai/desk.js";
import type { LogLine, Run } from "../../runs/run.js";

const LONGEST_REMARK = 600;

export interface Remark {
  from: string;
  to?: string;
  text: string;
}

/**
 * Someone with a wider scope may steer a guest's run, and the agents then speak of what that person
 * may see. So a guest's thread has only what the guest's own request led to, and what the devices did.
 */
const isNarrow = ({ caller: { scope } }: Run): boolean => Boolean(scope.categories ?? scope.rooms);

function remarkIn(run: Run, { agent, kind, text }: LogLine): Remark | undefined {
  // Checks come twice a minute, and what they find wrong is a trouble too.
  if (kind === "check" || (kind === "decision" && isNarrow(run))) return undefined;
  return { from: agent, text: kind === "trouble" ? `⚠️ ${text}` : text };
}

/** Tells of what the agents log of a run, and of what they write to each other about its tasks. */
export function hearTalk(
  { book, board, team, closing }: Desk,
  hear: (run: Run, remark: Remark) => void,
): void {
  const nameOf = (seat: string): string => team.members.find((agent) => agent.seat === seat)?.name ?? seat;
  const tell = (run: Run, { from, to, text }: Remark): void =>
    hear(run, { from: nameOf(from), to: to && nameOf(to), text: shorten(text, LONGEST_REMARK) });

  function onMessage({ taskId, kind, receipt, from, to, content }: Message): void {
    if (!taskId || !team.members.some(({ seat }) => seat === to) || receipt === "claimed") return;
    const { data, description, result } = board.tasks.queue.get(taskId);
    const run = book.active().find(({ id }) => id === data?.run);
    if (!run || data?.minor) return;
    const isOwnBrief = run.plan.briefs.some(({ text }) => text.trim() === description);
    if (isNarrow(run) && !isOwnBrief) return;
    tell(run, { from, to, text: kind === "task" ? description : (result ?? content) });
  }

  book.events.on((event) => {
    const remark = event.type === "line" ? remarkIn(event.run, event.line) : undefined;
    if (remark) tell(event.run, remark);
  }, closing);
  board.events.on((event) => event.type === "message.sent" && onMessage(event.message), closing);
}
