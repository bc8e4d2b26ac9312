import { messageOf, withAnySignal } from "@homie/core";
import type { AgentControl, AgentStatus, Attachment, Cause } from "@homie/switchboard";
import type { Parts } from "../parts.js";
import type { Agent } from "./agent-files.js";

/** Work for a cause, or undefined to leave it waiting. It resolves with whether it read the mail that was handed to it. */
type Take = (
  prompt: string | undefined,
  cause: Cause,
) => ((signal: AbortSignal) => Promise<boolean>) | undefined;

/** An agent behind its seat: the switchboard starts, prompts and stops it. It can do several things at once. */
export class SeatLoop implements AgentControl {
  readonly #working = new Set<Promise<void>>();
  readonly #attachment: Attachment;
  #shift = new AbortController();

  constructor(
    private readonly parts: Parts,
    private readonly agent: Agent,
    private readonly take: Take,
  ) {
    const isCoordinator = agent.role === "coordinator";
    parts.board.seats.ensure({
      name: agent.seat,
      role: isCoordinator ? "coordinator" : "specialist",
      description: agent.about,
      validated: !isCoordinator,
    });
    this.#attachment = parts.board.attach(agent.seat, this);
  }

  status(): AgentStatus {
    return this.#shift.signal.aborted ? "stopped" : this.#working.size > 0 ? "working" : "parked";
  }

  start(prompt: string | undefined, cause: Cause): void {
    if (this.#shift.signal.aborted) this.#shift = new AbortController();
    const work = this.take(prompt, cause);
    if (work) this.begin(work);
  }

  prompt(text: string, cause: Cause): void {
    this.start(text, cause);
  }

  async stop(): Promise<void> {
    this.#shift.abort();
    await Promise.all(this.#working);
  }

  /** Stops for good: the switchboard cannot start it again. */
  leave(): Promise<void> {
    this.#attachment.detach();
    return this.stop();
  }

  begin(work: (signal: AbortSignal) => Promise<boolean>): void {
    const { closing, bridge } = this.parts;
    const stops = [this.#shift.signal, closing];
    const working = Promise.resolve()
      .then(() => withAnySignal(stops, work))
      .catch((error: unknown) => {
        if (!stops.some(({ aborted }) => aborted))
          bridge.logger.error(`${this.agent.name} failed: ${messageOf(error)}`);
        return false;
      })
      .then((readMail) => {
        this.#working.delete(working);
        // To the switchboard, "crashed" means only that the mail handed over must wait again.
        if (this.#working.size === 0 && !closing.aborted)
          this.#attachment.parked(readMail ? "finished" : "crashed");
      });
    this.#working.add(working);
  }
}
