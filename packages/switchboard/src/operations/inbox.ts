import { z } from "zod";
import { LIMITS } from "../config.js";
import { countOf, renderMessage } from "../render.js";
import { defineOperation, fields, subjectOf, waitFor } from "./operation.js";

export const ACK_REMINDER = "Call ack_messages once you have acted on this, or it will come again.";

export const inboxOperations = [
  defineOperation({
    name: "read_inbox",
    description:
      "Take your new mail, most important first. It comes again until you reply in its thread or call ack_messages.",
    route: "GET /inbox/:agent",
    command: "board inbox [agent]",
    effect: "take",
    input: z.strictObject({
      agent: fields.agent,
      show: z.enum(["new", "unread", "all"]).optional().describe("new takes mail; unread and all only look"),
      wait: fields.wait,
      limit: fields.limit,
    }),
    async run({ agent: named, show: wanted, wait = 0, limit }, context) {
      const { inbox, base } = context.board;
      const agent = subjectOf(context, named);
      // The owner looking into another's inbox must not take its mail.
      const show = wanted ?? (agent === context.me ? "new" : "all");
      const mail = await waitFor(context, { seat: agent, topic: "messages", waitSeconds: wait }, () => {
        const found = show === "new" ? inbox.read(agent, limit) : inbox.peek(agent, show, limit);
        return found.length > 0 ? found : undefined;
      });
      const unread = base.journal.closed ? 0 : inbox.unreadCount(agent);
      // Some clients show a model the data alone.
      return {
        agent,
        show,
        messages: mail ?? [],
        unread,
        next: mail && show === "new" ? ACK_REMINDER : undefined,
      };
    },
    render({ show, messages, unread, next }) {
      const rest = unread - messages.filter((mail) => mail.state !== "consumed").length;
      return [
        ...(messages.length > 0
          ? messages.map(renderMessage)
          : [show === "new" ? "No new mail." : "No mail."]),
        ...(rest > 0 ? [`${rest} more not yet acknowledged; show "unread" lists them.`] : []),
        ...(next ? [next] : []),
      ].join("\n");
    },
  }),
  defineOperation({
    name: "ack_messages",
    description: "Say that you have dealt with mail, so that it does not come again.",
    route: "POST /inbox/:agent/ack",
    command: "board ack [ids...]",
    effect: "take",
    input: z.strictObject({
      ids: z
        .array(fields.id)
        .max(LIMITS.pageLength)
        .optional()
        .describe("Leave out for all that you have been handed"),
      agent: fields.agent,
    }),
    run({ ids, agent }, context) {
      const { inbox, history } = context.board;
      const seat = subjectOf(context, agent);
      const consumed = ids
        ? inbox.ack(
            seat,
            ids.map((id) => history.get(seat, id).id),
          )
        : inbox.ackClaimed(seat);
      return { consumed, unread: inbox.unreadCount(seat) };
    },
    render: ({ consumed, unread }) =>
      `Acknowledged ${countOf(consumed.length, "message")}; ${unread} unread.`,
  }),
];
