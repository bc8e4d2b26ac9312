import { z } from "zod";
import { OWNER_SEAT } from "../names.js";
import { oneLine } from "../render.js";
import type { ControlOutcome } from "../seats/agents.js";
import { defineOperation, fields } from "./operation.js";

const agent = fields.name.describe("The agent's seat");
const prompt = fields.content.describe("What it should do");
const render = ({ agent, outcome }: { agent: string; outcome: ControlOutcome }): string =>
  `${oneLine(agent)} was ${outcome}.`;

export const agentOperations = [
  defineOperation({
    name: "list_agents",
    description: "List the seats that you can reach: their roles, and who is active.",
    route: "GET /agents",
    command: "seat list",
    effect: "read",
    input: z.strictObject({}),
    run(_input, { board: { seats, attendance, inbox }, me }) {
      const agents = seats.list(me).map((seat) => {
        const { name, role, description, teams, builtIn } = seat;
        const seenAt = attendance.seenAt(name);
        return {
          name,
          role,
          description,
          teams,
          builtIn,
          presence: attendance.presenceOf(seat),
          status: attendance.statusOf(name) ?? (attendance.isListening(name) ? "listening" : undefined),
          lastSeenAt: seenAt === undefined ? undefined : new Date(seenAt).toISOString(),
          ...(me === OWNER_SEAT || me === name
            ? { unread: inbox.unreadCount(name), scope: seats.scopeOf(name) }
            : {}),
        };
      });
      return { you: me, agents };
    },
    render({ you, agents }) {
      const rows = agents.map((seat) => [
        seat.name === you ? `${seat.name} (you)` : seat.name,
        seat.role,
        [seat.presence, seat.status, seat.unread && `${seat.unread} unread`].filter(Boolean).join(", "),
        seat.teams.join(","),
        oneLine(seat.description),
      ]);
      const table = [["seat", "role", "presence", "teams", ""], ...rows];
      const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
      return table
        .map((row) =>
          row
            .map((cell, column) => cell.padEnd(widthOf(column)))
            .join("  ")
            .trimEnd(),
        )
        .join("\n");
    },
  }),
  defineOperation({
    name: "start_agent",
    description: "Start an agent that is not working. An outside seat is woken if it is listening.",
    route: "POST /agents/:agent/start",
    command: "seat start <agent> [prompt]",
    effect: "change",
    only: "coordinator",
    input: z.strictObject({ agent, prompt: prompt.optional() }),
    run: async ({ agent, prompt }, { board, me }) => ({
      agent,
      outcome: await board.agents.start(me, agent, prompt),
    }),
    render,
  }),
  defineOperation({
    name: "stop_agent",
    description: "Abort one of Homie's own agents. The tasks that it was doing go back in the queue.",
    route: "POST /agents/:agent/stop",
    command: "seat stop <agent>",
    effect: "end",
    only: "coordinator",
    input: z.strictObject({ agent }),
    run: async ({ agent }, { board, me }) => ({ agent, outcome: await board.agents.stop(me, agent) }),
    render,
  }),
  defineOperation({
    name: "restart_agent",
    description: "Abort one of Homie's own agents and start it afresh.",
    route: "POST /agents/:agent/restart",
    command: "seat restart <agent> [prompt]",
    effect: "end",
    only: "coordinator",
    input: z.strictObject({ agent, prompt: prompt.optional() }),
    run: async ({ agent, prompt }, { board, me }) => ({
      agent,
      outcome: await board.agents.restart(me, agent, prompt),
    }),
    render,
  }),
  defineOperation({
    name: "send_prompt",
    description:
      "Steer a working agent, or set a parked one to work. An outside seat is woken if it is listening.",
    route: "POST /agents/:agent/prompt",
    command: "seat prompt <agent> <prompt>",
    effect: "change",
    only: "coordinator",
    input: z.strictObject({ agent, prompt }),
    run: async ({ agent, prompt }, { board, me }) => ({
      agent,
      outcome: await board.agents.prompt(me, agent, prompt),
    }),
    render,
  }),
];
