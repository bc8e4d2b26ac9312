import { HomieError, type Scope } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../config.js";
import { importLog } from "../log/import.js";
import { ROLES, type Seat } from "../records.js";
import { countOf } from "../render.js";
import { NO_DEVICES } from "../seats/seats.js";
import { sweep } from "../sweep.js";
import { defineOperation, fields } from "./operation.js";

const name = fields.name.describe("The seat");

const details = {
  role: z
    .enum(ROLES)
    .optional()
    .describe("A new seat is a member; a coordinator can start, stop and prompt agents"),
  teams: fields.names.optional().describe("It reaches only seats that share a team; a new seat is in home"),
  description: z.string().max(LIMITS.titleLength).optional().describe("What other agents are told about it"),
};

const access = z.object({
  devices: z
    .enum(["none", "read", "control"])
    .optional()
    .describe("What it may do in the home; none for a new seat"),
  categories: fields.names
    .min(1)
    .optional()
    .describe("Only these kinds of device, such as light; implies control"),
  rooms: fields.names.min(1).optional().describe("Only these rooms; implies control"),
});

function toScope({ devices, categories, rooms }: z.output<typeof access>): Scope | undefined {
  const isNarrowed = categories !== undefined || rooms !== undefined;
  if (devices === "none" && isNarrowed) {
    throw new HomieError(
      "invalid_input",
      'devices "none" leaves no categories or rooms to choose. Use "read" or "control".',
    );
  }
  if (devices === "none") return NO_DEVICES;
  return devices === undefined && !isNarrowed
    ? undefined
    : { readOnly: devices === "read" || undefined, categories, rooms };
}

function describeScope({ readOnly, categories, rooms }: Scope): string {
  if (categories?.length === 0) return "no devices";
  return `${readOnly ? "reads" : "controls"} ${categories?.join(", ") ?? "every device"}${rooms ? ` in ${rooms.join(", ")}` : ""}`;
}

const describeSeat = ({ name, role, teams }: Seat): string =>
  `Seat ${name}: ${role}, in ${teams.join(", ") || "no team"}`;

const renderToken = ({ seat, scope, token }: { seat: Seat; scope: Scope; token: string }): string =>
  `${describeSeat(seat)}; ${describeScope(scope)}.\n\nIts token, shown only now:\n\n  ${token}`;

export const ownerOperations = [
  defineOperation({
    name: "add_seat",
    description: "Make a seat for an outside agent, with its token and MCP configuration.",
    route: "POST /seats",
    command: "seat add <name>",
    effect: "create",
    only: "owner",
    secret: true,
    input: z.strictObject({ name, ...details, ...access.shape }),
    run({ name, role, teams, description, ...wanted }, { board: { seats } }) {
      const added = seats.add({ name, role, teams, description, scope: toScope(wanted) });
      return { ...added, scope: seats.scopeOf(name) };
    },
    render: renderToken,
  }),
  defineOperation({
    name: "renew_seat_token",
    description: "Replace a seat's token, and if asked what it may do in the home. Its mail and notes stay.",
    route: "POST /seats/:name/token",
    command: "seat token <name>",
    effect: "end",
    only: "owner",
    secret: true,
    input: z.strictObject({ name, ...access.shape }),
    run({ name, ...wanted }, { board: { seats } }) {
      const renewed = seats.renewToken(name, toScope(wanted));
      return { ...renewed, scope: seats.scopeOf(name) };
    },
    render: renderToken,
  }),
  defineOperation({
    name: "update_seat",
    description: "Change a seat's role, teams or description.",
    route: "PATCH /seats/:name",
    command: "seat update <name>",
    effect: "change",
    only: "owner",
    input: z.strictObject({ name, ...details }),
    run({ name, ...wanted }, { board: { seats } }) {
      if (wanted.role !== undefined && seats.get(name).builtIn) {
        throw new HomieError(
          "conflict",
          "The role of one of Homie's own seats is fixed. Its teams can be changed.",
        );
      }
      return { seat: seats.update(name, wanted) };
    },
    render: ({ seat }) => `${describeSeat(seat)}.`,
  }),
  defineOperation({
    name: "remove_seat",
    description: "Revoke an outside seat's token and free its tasks. What it wrote stays.",
    route: "DELETE /seats/:name",
    command: "seat remove <name>",
    effect: "end",
    only: "owner",
    input: z.strictObject({ name }),
    run: ({ name }, { board }) =>
      board.base.journal.commit(() => {
        const seat = board.seats.remove(name);
        board.tasks.orphan(seat.name);
        return { seat };
      }),
    render: ({ seat }) => `Removed ${seat.name}. Its token no longer works.`,
  }),
  defineOperation({
    name: "sweep_board",
    description: "Sweep now: nudge seats with unread mail, and list what is cold or stuck.",
    route: "POST /board/sweep",
    command: "board sweep",
    effect: "change",
    only: "owner",
    input: z.strictObject({}),
    run: async (_input, { board }) => ({ ...(await sweep(board.base, board)) }),
    render: ({ nudged, cold, stuck }) =>
      [
        `Nudged: ${nudged.join(", ") || "nobody"}.`,
        `Cold: ${cold.join(", ") || "nobody"}.`,
        ...(stuck.length > 0 ? stuck : ["Nothing is stuck."]),
      ].join("\n"),
  }),
];

export const importOperation = defineOperation({
  name: "import_log",
  description: "Add the rows of a JSONL log that this switchboard lacks. What is there already stays.",
  route: "POST /board/import",
  command: "board import <paths...>",
  effect: "change",
  only: "owner",
  input: z.strictObject({
    jsonl: z.string().min(1).max(LIMITS.bodyBytes).describe("Rows of the log, one a line"),
  }),
  run: ({ jsonl }, { board }) => ({ ...importLog(board.base, board, jsonl) }),
  render: ({ imported, skipped, problems }) =>
    [
      `Imported ${countOf(imported, "row")}; ${skipped} had nothing new; ${problems.length} could not be read.`,
      ...problems.slice(0, 20).map(({ line, message }) => `Line ${line}: ${message}`),
    ].join("\n"),
});
