import { HomieError } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../config.js";
import { tidyName } from "../names.js";
import { TASK_PRIORITIES, TASK_STATUSES, type Task } from "../records.js";
import { linesOr, renderTask, renderTaskLine } from "../render.js";
import { type Context, defineOperation, fields, subjectOf, waitFor } from "./operation.js";

const id = fields.id.describe("The task");
const priority = z.enum(TASK_PRIORITIES).optional();
const renderChange = ({ task }: { task: Task }): string => renderTask(task, { brief: false });
const renderNext = ({ task }: { task: Task | null }): string =>
  task ? renderTask(task) : "No task is ready.";
const isAnyone = (assignee: string): boolean => tidyName(assignee) === "anyone";

const updateInput = z.strictObject({
  id,
  action: z
    .enum(["block", "hold", "resume", "release", "approve", "reject", "cancel"])
    .optional()
    .describe(
      "Holder: block, hold (for a person), resume, release. Assigner: resume, release, approve, reject, cancel",
    ),
  reason: fields.content.optional().describe("Why; needed to block or hold"),
  priority: priority.describe("Assigner only"),
  assignee: fields.name.optional().describe('Assigner only: a seat, or "anyone"'),
});

function act(
  { id, action, reason }: z.output<typeof updateInput>,
  { board: { tasks }, me }: Context,
): Task | undefined {
  switch (action) {
    case "block":
    case "hold":
      if (reason === undefined)
        throw new HomieError("invalid_input", "reason is missing. Say what the task waits for.");
      return tasks.block(me, id, reason, { forPerson: action === "hold" });
    case "approve":
    case "reject":
      return tasks.review(me, id, action === "approve", reason);
    case undefined:
      return undefined;
    default:
      return tasks[action](me, id, reason);
  }
}

export const taskOperations = [
  defineOperation({
    name: "create_task",
    description:
      "Give a seat a task, or leave one for anyone to claim. Receipts come to your inbox as it moves.",
    route: "POST /tasks",
    command: "task add <title>",
    effect: "create",
    input: z.strictObject({
      title: z.string().min(1).max(LIMITS.titleLength).describe("One line"),
      description: fields.content.optional().describe("The brief, and what done looks like"),
      priority: priority.describe("P0 is most urgent; P2 if left out"),
      assignee: fields.name.optional().describe("A seat; anyone if left out"),
      dependsOn: fields.names.optional().describe("Ids of tasks that must be done first"),
    }),
    run: ({ assignee, ...wanted }, { board, me }) => ({
      task: board.tasks.create(me, {
        ...wanted,
        assignee: assignee && isAnyone(assignee) ? undefined : assignee,
      }),
    }),
    render: renderChange,
  }),
  defineOperation({
    name: "list_tasks",
    description: "List your teams' tasks: open ones by priority, then those that have ended.",
    route: "GET /tasks",
    command: "task list",
    effect: "read",
    input: z.strictObject({
      status: z
        .enum(["open", ...TASK_STATUSES])
        .optional()
        .describe("open is all but done and failed"),
      priority: priority.describe("Only this priority"),
      assignee: fields.name.optional().describe("Assigned to or held by this seat"),
      assigner: fields.name.optional().describe("Made by this seat"),
      limit: fields.limit,
      offset: fields.offset,
    }),
    run: (filter, { board, me }) => ({ tasks: board.tasks.queue.list(me, filter) }),
    render: ({ tasks }) => linesOr(tasks.map(renderTaskLine), "No tasks."),
  }),
  defineOperation({
    name: "next_task",
    description: "Look at the task that you would get next, without claiming it.",
    route: "GET /tasks/next",
    command: "task next [agent]",
    effect: "read",
    input: z.strictObject({ agent: fields.agent }),
    run: ({ agent }, context) => ({
      task: context.board.tasks.queue.next(subjectOf(context, agent)) ?? null,
    }),
    render: renderNext,
  }),
  defineOperation({
    name: "get_task",
    description: "Read one task in full.",
    route: "GET /tasks/:id",
    command: "task show <id>",
    effect: "read",
    input: z.strictObject({ id }),
    run: ({ id }, { board, me }) => ({ task: board.tasks.queue.get(id, me) }),
    render: renderNext,
  }),
  defineOperation({
    name: "claim_task",
    description: "Take a task, so that nobody else can. Any call renews your claim; long silence ends it.",
    route: "POST /tasks/claim",
    command: "task claim [id]",
    effect: "take",
    input: z.strictObject({
      id: fields.id.optional().describe("Leave out for the most urgent that is ready"),
      wait: fields.wait,
    }),
    async run({ id, wait = 0 }, context) {
      const { board, me } = context;
      if (id !== undefined) return { task: board.tasks.claim(me, id) };
      const pull = (): Task | undefined => board.tasks.claimNext(me);
      return {
        task: (await waitFor(context, { seat: me, topic: "tasks", waitSeconds: wait }, pull)) ?? null,
      };
    },
    render: renderNext,
  }),
  defineOperation({
    name: "complete_task",
    description: "Finish a task that you hold, and report back to its assigner.",
    route: "POST /tasks/:id/complete",
    command: "task done <id> [result]",
    effect: "take",
    input: z.strictObject({
      id,
      result: fields.content.optional().describe("What you did, or why it failed"),
      outcome: z
        .enum(["done", "failed", "review"])
        .optional()
        .describe("done if left out; review asks the assigner to check"),
    }),
    run: ({ id, outcome, result }, { board, me }) => ({
      task: board.tasks.complete(me, id, outcome, result),
    }),
    render: renderChange,
  }),
  defineOperation({
    name: "update_task",
    description: "Block, hold, resume, release, review, cancel or reassign a task, or change its priority.",
    route: "PATCH /tasks/:id",
    command: "task update <id> [action] [reason]",
    effect: "change",
    input: updateInput,
    run(input, context) {
      const { board, me } = context;
      const { priority, assignee } = input;
      const amends = priority !== undefined || assignee !== undefined;
      if (amends === (input.action !== undefined)) {
        throw new HomieError("invalid_input", "Give either an action, or a priority or assignee.");
      }
      const wanted = { priority, assignee: assignee && isAnyone(assignee) ? null : assignee };
      return { task: act(input, context) ?? board.tasks.amend(me, input.id, wanted) };
    },
    render: renderChange,
  }),
];
