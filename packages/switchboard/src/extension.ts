import { shorten, type Tool, type ToolCall, type ToolExtension } from "@homie/core";
import type { Mail } from "./messages/inbox.js";
import { OPERATIONS } from "./operations/all.js";
import { ACK_REMINDER } from "./operations/inbox.js";
import { admit, annotationsOf, mayCall, type Operation } from "./operations/operation.js";
import type { Parts } from "./parts.js";
import { renderMessage } from "./render.js";

const LONGEST_UNASKED_CONTENT = 2000;

function renderUnasked(mail: Mail): string {
  const text = renderMessage({ ...mail, content: shorten(mail.content, LONGEST_UNASKED_CONTENT) });
  return mail.content.length > LONGEST_UNASKED_CONTENT
    ? `${text}\nThat was cut short; read_inbox has all of it.`
    : text;
}

/** The operations as MCP tools. */
export function toExtension(board: Parts): ToolExtension {
  // More mail on top of read_inbox's own would defeat its `limit`.
  const justReadInbox = new Set<string>();

  const toTool = (operation: Operation): Tool => ({
    name: operation.name,
    description: operation.description,
    input: operation.input,
    annotations: annotationsOf(operation),
    offeredTo(caller) {
      const seat = board.seats.of(caller);
      return seat !== undefined && mayCall(operation, seat);
    },
    async run(input, { caller, signal }) {
      const context = admit(board, operation, caller, signal);
      const data = await operation.run(input, context);
      if (operation.name === "read_inbox") justReadInbox.add(context.me);
      return { text: operation.render(data), data };
    },
  });

  function afterCall({ caller, signal }: ToolCall): string | undefined {
    const seat =
      caller.kind === "seat" && !board.base.journal.closed ? board.seats.of(caller)?.name : undefined;
    if (seat === undefined) return undefined;
    board.attendance.touch(seat);
    // Homie's own agents work with someone else's rights, so mail from a seat with fewer waits for a turn of its own.
    const accepts = ({ from }: Mail): boolean =>
      !board.seats.of(caller)?.builtIn || Object.values(board.seats.scopeOf(from)).every((limit) => !limit);
    const mail = justReadInbox.delete(seat) || signal.aborted ? [] : board.inbox.handOver(seat, accepts);
    return mail.length > 0 ? ["New mail:", ...mail.map(renderUnasked), ACK_REMINDER].join("\n") : undefined;
  }

  return {
    name: "switchboard",
    tools: OPERATIONS.filter((operation) => !operation.secret).map(toTool),
    listedFor: (caller) => caller.kind === "seat",
    afterCall,
  };
}
