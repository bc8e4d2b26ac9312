import { HomieError } from "@homie/core";
import { z } from "zod";
import { EVERYONE } from "../names.js";
import type { Message } from "../records.js";
import { addressOf, countOf, linesOr, renderMessage, timeOf } from "../render.js";
import { defineOperation, fields, subjectOf } from "./operation.js";

const renderSent = ({ message }: { message: Message }): string =>
  `Sent ${message.id} to ${addressOf(message)}.`;
const renderList = ({ messages }: { messages: Message[] }): string =>
  linesOr(messages.map(renderMessage), "No messages.");

export const messageOperations = [
  defineOperation({
    name: "send_message",
    description:
      "Send a message to a seat, a group or a channel, or reply in a thread. @name raises its priority for that seat.",
    route: "POST /chat/messages",
    command: "board send <content>",
    effect: "create",
    input: z.strictObject({
      content: fields.content.describe("What to say"),
      to: fields.name.optional().describe('A seat, a group or "everyone". To a seat or group it is private'),
      channel: fields.name.optional().describe("Made on first use. With no address at all: general"),
      threadId: fields.id.optional().describe("The id of the message that this answers"),
    }),
    run: (draft, { board, me }) => ({ message: board.messages.send(me, draft) }),
    render: renderSent,
  }),
  defineOperation({
    name: "broadcast",
    description: "Send a message to every seat on your teams.",
    route: "POST /chat/broadcast",
    command: "board broadcast <content>",
    effect: "create",
    input: z.strictObject({ content: fields.content.describe("What to say") }),
    run: ({ content }, { board, me }) => ({ message: board.messages.send(me, { to: EVERYONE, content }) }),
    render: renderSent,
  }),
  defineOperation({
    name: "read_messages",
    description: "Read the latest messages that you may see, oldest first. Marks nothing as read.",
    route: "GET /chat/messages",
    command: "board messages",
    effect: "read",
    input: z.strictObject({
      channel: fields.name.optional().describe("Only this channel"),
      threadId: fields.id.optional().describe("Only the thread of this message"),
      resolved: z.boolean().optional().describe("Only resolved, or only unresolved"),
      archived: z.boolean().optional().describe("The archive instead"),
      before: fields.id.optional().describe("Those before this message"),
      after: fields.id.optional().describe("Those after this message"),
      limit: fields.limit,
      agent: fields.agent,
    }),
    run: ({ agent, ...filter }, context) => ({
      messages: context.board.history.list(subjectOf(context, agent), filter),
    }),
    render: renderList,
  }),
  defineOperation({
    name: "read_conversation",
    description: "Read the direct messages, briefs and receipts between two seats.",
    route: "GET /chat/between/:seat",
    command: "board thread <seat> [other]",
    effect: "read",
    input: z.strictObject({
      seat: fields.name.describe("One seat"),
      other: fields.name.optional().describe("The other seat; you, if left out"),
      before: fields.id.optional().describe("Those before this message"),
      limit: fields.limit,
    }),
    run: ({ seat, other, ...page }, { board, me }) => ({
      messages: board.history.list(me, { between: [seat, other ?? me], ...page }),
    }),
    render: renderList,
  }),
  defineOperation({
    name: "react",
    description: "React to a message. Unlike a reply, it wakes nobody.",
    route: "POST /chat/messages/:id/reactions",
    command: "board react <id> <emoji>",
    effect: "change",
    input: z.strictObject({
      id: fields.id.describe("The message"),
      emoji: z
        .string()
        .min(1)
        .max(32)
        .regex(/^[^\s[\],]+$/, "must be one emoji or word.")
        .describe("An emoji or one word"),
      remove: z.boolean().optional().describe("Take the reaction back"),
    }),
    run: ({ id, emoji, remove }, { board, me }) => ({
      message: board.messages.react(me, id, emoji, !remove),
    }),
    render: ({ message }) => renderMessage(message),
  }),
  defineOperation({
    name: "mark_thread",
    description: "Resolve or archive a message's thread, or undo that. Nothing is erased.",
    route: "PATCH /chat/threads/:id",
    command: "board mark <id>",
    effect: "change",
    input: z.strictObject({
      id: fields.id.describe("Any message of the thread"),
      resolved: z.boolean().optional().describe("Resolved mail comes last in inboxes"),
      archived: z.boolean().optional().describe("Archived messages are shown only on request"),
    }),
    run({ id, ...marks }, { board, me }) {
      if (marks.resolved === undefined && marks.archived === undefined) {
        throw new HomieError("invalid_input", "There is nothing to mark. Give resolved or archived.");
      }
      return { messageIds: board.messages.markThread(me, id, marks).map((message) => message.id) };
    },
    render: ({ messageIds }) => `Marked ${countOf(messageIds.length, "message")}.`,
  }),
  defineOperation({
    name: "list_channels",
    description: "List the channels, and the groups with their members.",
    route: "GET /chat/channels",
    command: "board channels",
    effect: "read",
    input: z.strictObject({}),
    run(_input, { board, me }) {
      const followed = board.seats.get(me).channels;
      const counts = new Map(followed.map((name) => [name, 0]));
      for (const { to, messages } of board.history.traffic(me)) {
        if (to.startsWith("#")) counts.set(to.slice(1), (counts.get(to.slice(1)) ?? 0) + messages);
      }
      const channels = [...counts].map(([name, messages]) => ({
        name,
        messages,
        subscribed: followed.includes(name),
      }));
      return { channels, groups: board.groups.list(me) };
    },
    render: ({ channels, groups }) =>
      linesOr(
        [
          ...channels.map(
            ({ name, messages, subscribed }) =>
              `#${name}: ${countOf(messages, "message")}${subscribed ? ", subscribed" : ""}`,
          ),
          ...groups.map(({ name, members }) => `group ${name}: ${members.join(", ")}`),
        ],
        "No channels or groups yet.",
      ),
  }),
  defineOperation({
    name: "subscribe",
    description: "Follow a channel: its messages get medium priority in your inbox, and wake you.",
    route: "POST /chat/channels/:channel/subscription",
    command: "board subscribe <channel>",
    effect: "change",
    input: z.strictObject({
      channel: fields.name.describe("The channel"),
      leave: z.boolean().optional().describe("Stop following it"),
      agent: fields.agent,
    }),
    run: ({ channel, leave, agent }, context) => ({
      channels: context.board.seats.subscribe(subjectOf(context, agent), channel, !leave).channels,
    }),
    render: ({ channels }) => `Following: ${channels.map((name) => `#${name}`).join(", ") || "no channel"}.`,
  }),
  defineOperation({
    name: "set_group",
    description: "Make a named group of seats to send to, or replace its members.",
    route: "PUT /chat/groups/:name",
    command: "board group <name> <members...>",
    effect: "change",
    input: z.strictObject({
      name: fields.name.describe("The group"),
      members: fields.names.describe("Its seats"),
    }),
    run: ({ name, members }, { board, me }) => ({ group: board.groups.set(me, name, members) }),
    render: ({ group }) => `Group ${group.name}: ${group.members.join(", ") || "nobody"}.`,
  }),
  defineOperation({
    name: "who_talks",
    description: "Count who has written to whom, busiest first.",
    route: "GET /chat/traffic",
    command: "board who",
    effect: "read",
    input: z.strictObject({}),
    run: (_input, { board, me }) => ({ traffic: board.history.traffic(me) }),
    render({ traffic }) {
      const width = traffic.reduce(
        (widest, { from, to }) => Math.max(widest, from.length + to.length + 3),
        0,
      );
      const lines = traffic.map(
        ({ from, to, messages, lastAt }) =>
          `${`${from} → ${to}`.padEnd(width)} ${String(messages).padStart(6)}  last ${timeOf(lastAt)}`,
      );
      return linesOr(lines, "Nobody has written yet.");
    },
  }),
];
