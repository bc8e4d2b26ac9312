import { HomieError, quote, type SqlValue } from "@homie/core";
import { type Base, bodies } from "../base.js";
import type { TaskChange } from "../journal.js";
import { OWNER_SEAT } from "../names.js";
import type { Task } from "../records.js";
import type { Seats } from "../seats/seats.js";

interface TaskFilter {
  /** `open` is every status but done and failed. */
  status?: Task["status"] | "open";
  priority?: Task["priority"];
  /** Assigned to this seat, or held by it. */
  assignee?: string;
  assigner?: string;
  limit?: number;
  offset?: number;
}

const OPEN = "status IN ('todo', 'doing', 'blocked', 'validating')";
const UNMET = `SELECT d.needs_id FROM board_dependencies d JOIN board_tasks needed ON needed.id = d.needs_id
  WHERE d.task_id = t.id AND needed.status != 'done'`;
const READY = `status = 'todo' AND NOT EXISTS (${UNMET})`;
// The owner reaches every team, so a task that the owner gave to one seat is fenced by that seat's teams.
// A task with data is the runtime's. It tells of rooms and devices, so a seat that is kept from some sees only its own.
const VISIBLE = `(? IN ('${OWNER_SEAT}', assigner, assignee, holder) OR (assigner IN (SELECT value FROM json_each(?))
  AND coalesce(holder, assignee, assigner) IN (SELECT value FROM json_each(?))
  AND (? OR body -> 'data' IS NULL)))`;

export const hasEnded = ({ status }: Task): boolean => status === "done" || status === "failed";

/** The stored tasks, and the questions asked of them. The rules for changing one are in `Tasks`. */
export class TaskQueue {
  constructor(
    private readonly base: Base,
    private readonly seats: Seats,
  ) {}

  stored(id: string): Task | undefined {
    return this.#select("id = ?", id)[0];
  }

  get(id: string, viewer = OWNER_SEAT): Task {
    const [task] = this.#select(`id = ? AND ${VISIBLE}`, id, ...this.#viewing(viewer));
    if (task) return task;
    throw new HomieError("not_found", `There is no task ${quote(id)} for you. Take an id from list_tasks.`);
  }

  /** Open tasks first, by priority and then age; ended ones after, newest first. */
  list(
    viewer: string,
    { status, priority, assignee, assigner, limit = 50, offset = 0 }: TaskFilter = {},
  ): Task[] {
    const conditions = [VISIBLE];
    const values: SqlValue[] = this.#viewing(viewer);
    const where = (sql: string, value: string | undefined): void => {
      if (value === undefined) return;
      conditions.push(sql);
      values.push(value);
    };
    if (status === "open") conditions.push(OPEN);
    else where("status = ?", status);
    where("priority = ?", priority);
    where("? IN (assignee, holder)", assignee && this.seats.get(assignee, viewer).name);
    where("assigner = ?", assigner && this.seats.get(assigner, viewer).name);
    const order = `iif(${OPEN}, priority, 'ended'), iif(${OPEN}, seq, -seq)`;
    return this.#select(
      `${conditions.join(" AND ")} ORDER BY ${order} LIMIT ? OFFSET ?`,
      ...values,
      limit,
      offset,
    );
  }

  /** What the seat would get if it pulled: its own or unassigned, with every dependency done. */
  next(seat: string): Task | undefined {
    return this.#select(
      `${READY} AND (assignee = ? OR (assignee IS NULL AND assigner IN (SELECT value FROM json_each(?))))
       ORDER BY priority, seq LIMIT 1`,
      seat,
      this.seats.authorsFor(seat),
    )[0];
  }

  assignedTo(seat: string): Task[] {
    return this.#select(`${READY} AND assignee = ? ORDER BY priority, seq LIMIT 50`, seat);
  }

  withStatus(status: Task["status"] | "open"): Task[] {
    return status === "open"
      ? this.#select(`${OPEN} ORDER BY priority, seq`)
      : this.#select("status = ?", status);
  }

  openCount(assigner: string): number {
    const sql = `SELECT count(*) AS count FROM board_tasks WHERE assigner = ? AND ${OPEN}`;
    return this.base.store.get<{ count: number }>(sql, assigner)?.count ?? 0;
  }

  /** The ids of its dependencies that are not done. */
  unmet(task: Task): string[] {
    return task.dependsOn.filter((id) => this.stored(id)?.status !== "done");
  }

  briefIds(threadId: string): string[] {
    const sql = "SELECT id FROM board_messages WHERE thread_id = ? AND kind = 'task'";
    return this.base.store.all<{ id: string }>(sql, threadId).map((row) => row.id);
  }

  waitingOn(id: string): Task[] {
    return this.#select(
      "id IN (SELECT task_id FROM board_dependencies WHERE needs_id = ?) AND +status = 'todo'",
      id,
    );
  }

  /** Its event goes to the seats involved, before and after, and to all who could pull it. */
  save(task: Task, change: TaskChange, before?: Task): void {
    const { store, journal } = this.base;
    store.run(
      "INSERT INTO board_tasks (body) VALUES (?) ON CONFLICT (id) DO UPDATE SET body = excluded.body",
      JSON.stringify(task),
    );
    for (const id of task.dependsOn)
      store.run("INSERT OR IGNORE INTO board_dependencies VALUES (?, ?)", task.id, id);
    const isUpForGrabs = task.status === "todo" && task.assignee === undefined;
    const onlookers = isUpForGrabs ? this.seats.list(task.assigner).map((seat) => seat.name) : [];
    const involved = [task.assigner, task.assignee, task.holder, before?.assignee, before?.holder];
    journal.record({ topic: "tasks", type: `task.${change}`, task }, [...involved, ...onlookers]);
  }

  #viewing(viewer: string): SqlValue[] {
    const authors = this.seats.authorsFor(viewer);
    const { rooms, categories } = this.seats.scopeOf(viewer);
    return [viewer, authors, authors, Number(!rooms && !categories)];
  }

  #select(where: string, ...values: SqlValue[]): Task[] {
    return bodies<Task>(this.base.store, `SELECT body FROM board_tasks t WHERE ${where}`, ...values);
  }
}
