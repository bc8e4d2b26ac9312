import { shorten } from "@homie/core";
import { readDirection } from "@homie/experiences";
import type { Cause } from "@homie/switchboard";
import { SeatLoop } from "../agents/seat-loop.js";
import type { Desk } from "../kai/desk.js";
import type { Kai } from "../kai/kai.js";
import { findMatch } from "../kai/starting.js";
import type { Request } from "../request.js";
import { runsConcerned } from "../runs/which-run.js";

/** Kai at its seat: what an outside agent writes or assigns to it is a request, made with that seat's scope. */
export function takeSeat(desk: Desk, kai: Kai): SeatLoop {
  const { board, team, config } = desk;

  const toRequest = (text: string, { from, scope }: Cause): Request => ({
    text,
    caller: { name: from, kind: from === "owner" ? "owner" : "seat", scope },
    sender: { id: from, room: config.default_rooms[from] },
  });
  // With no model, what Kai cannot read stays waiting, for the owner to see.
  const canRead = (request: Request): boolean =>
    Boolean(team.brains.model ?? readDirection(request.text) ?? findMatch(desk, request)) ||
    runsConcerned(desk, request).length > 0;

  return new SeatLoop(desk, team.agents.coordinator, (prompt, cause) => {
    if (
      cause.type === "mail" &&
      (cause.message.kind !== "message" || board.seats.find(cause.from)?.builtIn)
    ) {
      board.inbox.ack(team.kai, [cause.message.id]);
      const run = desk.book.active().findLast(({ agents }) => agents[cause.from]);
      if (run && cause.message.kind === "message" && cause.message.threadId === cause.message.id)
        desk.book.note(run, cause.from, "decision", shorten(cause.message.content, 300));
      return undefined;
    }
    if (cause.type === "mail" && cause.message.to !== team.kai && !cause.message.mentions.includes(team.kai))
      return undefined;
    const text =
      cause.type === "task"
        ? cause.task.title
        : cause.type === "mail"
          ? cause.message.content.replace(`@${team.kai}`, "")
          : prompt;
    const request = text === undefined ? undefined : toRequest(text, cause);
    if (!request || (cause.type !== "call" && !canRead(request))) return undefined;
    if (cause.type === "task") board.tasks.claim(team.kai, cause.task.id);
    if (cause.type === "mail") board.inbox.ack(team.kai, [cause.message.id]);

    return async (signal) => {
      const { outcome, reply } = await kai.handle(request);
      const content = shorten(reply, 8000);
      if (signal.aborted) return false;
      if (cause.type === "task")
        board.tasks.complete(
          team.kai,
          cause.task.id,
          ["started", "done", "answered"].includes(outcome) ? "done" : "failed",
          content,
        );
      else
        board.messages.send(
          team.kai,
          cause.type === "mail" ? { threadId: cause.message.threadId, content } : { to: cause.from, content },
        );
      return false;
    };
  });
}
