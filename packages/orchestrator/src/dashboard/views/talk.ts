import { type Clock, Emitter, newId, shorten, type TalkLine } from "@homie/core";
import type { Message } from "@homie/switchboard";
import type { Parts } from "../../parts.js";
import type { LogLine } from "../../runs/run.js";

const MOST_LINES = 80;
const LONGEST_LINE = 2000;
const RUNS_HEARD = 3;
const TOGETHER_MS = 500;

type Line = Omit<TalkLine, "order">;

/** What was said in the dashboard's box, and answered. It lasts until Homie restarts. */
export class Asked {
  readonly changed = new Emitter<void>();
  lines: Line[] = [];

  constructor(private readonly clock: Clock) {}

  add(from: string, to: string, text: string): void {
    const line: Line = {
      id: newId("said"),
      at: Math.floor(this.clock.now()),
      from,
      to,
      kind: "message",
      text,
    };
    this.lines = [...this.lines.slice(-MOST_LINES), line];
    this.changed.emit();
  }
}

function lineOf({ id, at, from, to, channel, kind, content, taskId, receipt }: Message): Line {
  const report = receipt === "failed" || receipt === "blocked" ? "trouble" : "report";
  // The switchboard heads these with a line for agents, which has the task's id in it.
  const [heading = "", ...rest] = content.split("\n");
  const subject = heading.replace(/^Task \S+ \(P\d\): /, "").replace(`${taskId} `, "");
  const words = rest.length > 0 ? { subject, text: rest.join("\n") } : { text: subject };
  return {
    id,
    at: Date.parse(at),
    from,
    to: to ?? `#${channel}`,
    kind: kind === "task" ? "brief" : kind === "receipt" ? report : "message",
    ...(kind === "task" || kind === "receipt" ? words : { text: content }),
    task: taskId,
  };
}

/** Decisions that follow at once on each other are one remark. */
function toldIn(run: string, log: readonly LogLine[]): Line[] {
  const lines: Line[] = [];
  for (const [index, { at, agent: from, kind, text }] of log.entries()) {
    if (kind !== "trouble" && kind !== "decision") continue;
    const last = lines.at(-1);
    const continues =
      kind === "decision" && last?.kind === "message" && last.from === from && at - last.at < TOGETHER_MS;
    if (continues) last.text += ` ${text}`;
    else
      lines.push({
        id: `${run}:${index}`,
        at,
        from,
        to: "everyone",
        kind: kind === "trouble" ? kind : "message",
        text,
      });
  }
  return lines;
}

/** The switchboard's messages, the dashboard's own requests, and what runs have had to tell, as one conversation. */
export function talkLines({ board, book }: Parts, asked: Asked): TalkLine[] {
  const messages = board.history
    .list("owner", { limit: MOST_LINES * 2 })
    .filter(({ receipt }) => receipt !== "claimed");
  const told = book.recent(RUNS_HEARD).flatMap(({ id }) => toldIn(id, book.log(id)));
  const lines = [...asked.lines, ...told, ...messages.map(lineOf)].sort((a, b) => a.at - b.at);
  // Counted within its millisecond, a line's place does not change as older ones go.
  const firstAt = new Map(lines.map(({ at }, index) => [at, index] as const).reverse());
  return lines
    .map((line, index) => ({
      ...line,
      text: shorten(line.text, LONGEST_LINE),
      order: index - (firstAt.get(line.at) ?? 0),
    }))
    .slice(-MOST_LINES);
}
