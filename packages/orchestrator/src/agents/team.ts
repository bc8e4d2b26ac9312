import { HomieError, messageOf, OWNER, shorten } from "@homie/core";
import { SENSES } from "@homie/experiences";
import type { Task } from "@homie/switchboard";
import type { BoardRow, Brains } from "../brains/brain.js";
import type { Parts } from "../parts.js";
import type { Run } from "../runs/run.js";
import { type Agent, type Agents, BASIC_ROLES, isBasicRole } from "./agent-files.js";
import type { Worker } from "./do-job.js";
import { sortOf } from "./further-senses.js";
import { actingFor, type Job } from "./job.js";
import { Specialist } from "./specialist.js";
import { withTools } from "./tool-client.js";
import { Verdicts } from "./verdicts.js";

const BOARD_ROWS = 16;
const BOARD_STATUS = {
  todo: "todo",
  doing: "doing",
  validating: "doing",
  blocked: "blocked",
  done: "done",
  failed: undefined,
} as const;

/** Kai's own small tasks, such as redrawing the board, stay off the board that a screen shows. */
export const belongsOnBoard = (task: Task): boolean => task.data?.minor !== true;

/** The specialists, as Kai reaches them: by tasks and messages on the switchboard. */
export class Team {
  readonly #seated = new Map<string, { worker: Worker; specialist: Specialist }>();
  readonly #verdicts: Verdicts;
  readonly #open = new Set<{ job: Job; control: AbortController }>();

  constructor(
    private readonly parts: Parts,
    readonly agents: Agents,
    readonly brains: Brains,
    /** The agents of packs, which come and go. */
    private readonly guests: () => readonly Agent[] = () => [],
  ) {
    parts.board.seats.ensure({
      name: agents.storyteller.seat,
      role: "specialist",
      description: agents.storyteller.about,
    });
    this.#verdicts = new Verdicts(parts);
    for (const sense of SENSES) this.#seat(agents[sense]);
  }

  /** The agents of further senses, whether or not the home has devices for them. A pack's replaces none. */
  get further(): Agent[] {
    const all = [...Object.values(this.agents), ...this.guests()];
    return all.filter(
      (agent) =>
        !isBasicRole(agent.role) &&
        all.find(({ role, seat }) => role === agent.role || seat === agent.seat) === agent,
    );
  }

  /** Those who have a seat: the basic five, and each further specialist that has joined. */
  get members(): Agent[] {
    const joined = this.further.filter(({ seat }) => this.#seated.has(seat));
    return [...BASIC_ROLES.map((role) => this.agents[role]), ...joined];
  }

  /** Undefined for a sense whose pack has been removed. */
  agentOf(sense: string): Agent | undefined {
    return isBasicRole(sense) ? this.agents[sense] : this.further.find(({ role }) => role === sense);
  }

  /** Seats each further specialist that the home has devices for. One whose devices come later joins at its first brief. */
  gather(): void {
    const { policy, logger } = this.parts.bridge;
    // The agent of a pack that went loses its devices at once, before its runs are wound up and it is retired.
    for (const { worker } of this.#seated.values())
      if (worker.agent.pack)
        worker.agent = this.further.find(({ seat }) => seat === worker.agent.seat) ?? {
          ...worker.agent,
          categories: [],
        };
    const visible = policy.visible(OWNER);
    for (const agent of this.further.filter((its) => visible.some((entity) => sortOf(entity, its)))) {
      try {
        this.#seat(agent);
      } catch (error) {
        logger.warn(`${agent.name} cannot join the team: ${messageOf(error)}`);
      }
    }
  }

  /** Takes an agent that is gone off the switchboard. What it wrote there still reads. */
  async retire(seat: string): Promise<void> {
    const { board } = this.parts;
    const seated = this.#seated.get(seat);
    this.#seated.delete(seat);
    this.#abort(({ brief }) => brief.sense === seated?.worker.agent.role, "Its agent is gone.");
    const leaving = seated?.specialist.leave();
    // Someone from outside may have the name, if the agent never joined.
    if (board.seats.retire(seat)) board.tasks.orphan(seat);
    await leaving;
  }

  /** The coordinator's seat. */
  get kai(): string {
    return this.agents.coordinator.seat;
  }

  /** The first MCP call loads and compiles a good deal. Made now, it does not delay someone's first request. */
  async warmUp(): Promise<void> {
    const { bridge, closing } = this.parts;
    const caller = actingFor(this.kai, { readOnly: true }, OWNER);
    await withTools(bridge, { caller, signal: closing }, (tools) => tools.call("list_cues", {})).catch(
      (error: unknown) => bridge.logger.debug(`Warming up failed: ${messageOf(error)}`),
    );
  }

  /** Resolves once the specialist has scheduled its cues, or failed to. Never rejects. */
  async assign(job: Job, { minor = false } = {}): Promise<void> {
    const { board, book } = this.parts;
    const { run, brief } = job;
    const agent = this.agentOf(brief.sense);
    if (run.state === "ended" || run.yieldsTo || this.parts.closing.aborted) return;
    if (job.composed && job.atMs > 0 && this.brains.model) {
      this.#abort(
        (other) => other.run === run && other.brief.sense === brief.sense && other.composed && other.atMs > 0,
        "A newer brief replaced it.",
      );
    }
    const open = { job, control: new AbortController() };
    this.#open.add(open);
    try {
      if (!agent) throw new HomieError("no_agent", "no agent has that role now.");
      const [{ seat }, specialist] = [agent, this.#seat(agent)];
      // Someone may be waiting to be woken, so a stopped agent is started again.
      if (board.agents.statusOf(seat) === "stopped") await board.agents.start(this.kai, seat);
      const task = board.tasks.create(this.kai, {
        title: shorten(job.title, 200),
        description: shorten(brief.text, 8000),
        priority: run.plan.purpose ? "P0" : "P1",
        assignee: seat,
        data: { run: run.id, minor },
      });
      await new Promise<void>((finish) =>
        specialist.receive(task, { job, signal: open.control.signal, finish }),
      );
    } catch (error) {
      book.trouble(
        run,
        this.kai,
        `${agent?.name ?? `The ${brief.sense} specialist`} could not be briefed: ${messageOf(error)}`,
      );
    } finally {
      this.#open.delete(open);
    }
  }

  /** A word to each specialist of the run. Each acknowledges it in the same thread. */
  tell(run: Run, content: string): void {
    for (const to of Object.keys(run.agents)) {
      try {
        this.parts.board.messages.send(this.kai, { to, content });
      } catch (error) {
        this.parts.bridge.logger.debug(`A word to ${to} was held back: ${messageOf(error)}`);
      }
    }
  }

  isWorkingOn(run: Run): boolean {
    return [...this.#open].some(({ job }) => job.run === run);
  }

  dismiss(run: Run, why = "The run ended first."): void {
    this.#abort((job) => job.run === run, why);
  }

  async close(): Promise<void> {
    this.#abort(() => true, "Homie closed.");
    await Promise.all([...this.#seated.values()].map(({ specialist }) => specialist.close()));
  }

  #seat(agent: Agent): Specialist {
    let seated = this.#seated.get(agent.seat);
    if (!seated) {
      const worker = { parts: this.parts, agent, brains: this.brains, boardRows: () => this.#boardRows() };
      seated = { worker, specialist: new Specialist(worker, this.#verdicts, this.kai) };
      this.#seated.set(agent.seat, seated);
    }
    // An upgraded pack brings a new file for the same seat.
    seated.worker.agent = agent;
    return seated.specialist;
  }

  #abort(matches: (job: Job) => boolean, why: string): void {
    for (const { job, control } of this.#open) if (matches(job)) control.abort(new Error(why));
  }

  #boardRows(): BoardRow[] {
    const rows = (["doing", "validating", "blocked", "todo", "done"] as const).flatMap((status) =>
      this.parts.board.tasks.queue
        .list(this.kai, { status, limit: 100 })
        .filter(belongsOnBoard)
        .slice(0, BOARD_ROWS / 4),
    );
    return rows.flatMap(({ title, holder, assignee, status }) => {
      const shown = BOARD_STATUS[status];
      return shown ? { title: shorten(title, 80), owner: holder ?? assignee, status: shown } : [];
    });
  }
}
