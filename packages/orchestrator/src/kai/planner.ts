import { HomieError, messageOf } from "@homie/core";
import { type Context, improvise, type Library, type Match, type Plan } from "@homie/experiences";
import { actingFor } from "../agents/job.js";
import type { Team } from "../agents/team.js";
import { atWorkbench } from "../agents/workbench.js";
import type { BrainName, Decision } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";
import { readContext } from "../home/read-context.js";
import { readFurtherDevices } from "../home/read-devices.js";
import { isNamedIn, roomNamed, senderRoom } from "../home/rooms.js";
import type { Memory } from "../learning/memory.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { outranks } from "../runs/run.js";
import { draftPlan } from "./drafting.js";

export interface Deliberation {
  request: Request;
  draft?: Plan;
  playing?: Plan;
  spending: Spending;
  signal: AbortSignal;
  transcriptId?: string;
}

export interface Decided {
  decision?: Decision;
  brain: BrainName;
  /** Why the model did not decide, as a sentence for the person. */
  lapse?: string;
}

/** What must answer the house at once is never left to a model. */
export const isImmediate = (plan: Plan): boolean => outranks({ plan }) || plan.following !== undefined;

/** Makes plans, and touches nothing. */
export class Planner {
  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
    private readonly library: Library,
    private readonly memory: Memory,
  ) {}

  /** The built-in plan for a known experience. */
  draft(match: Match, rooms: readonly string[], request: Request): Plan {
    const plan = draftPlan(
      { ...this.parts, team: this.team, library: this.library, memory: this.memory },
      match,
      rooms,
      request,
    );
    return this.memory.shape(plan, request);
  }

  /** By the model if there is one. If it fails, the built-in brain decides, and the lapse says why. */
  async decide({ request, draft, playing, spending, signal, transcriptId }: Deliberation): Promise<Decided> {
    const { bridge, config } = this.parts;
    const { builtIn } = this.team.brains;
    const model = draft && isImmediate(draft) ? undefined : this.team.brains.model;
    const agent = this.team.agents.coordinator;
    const { text, caller } = request;
    const room = draft?.rooms[0] ?? senderRoom(bridge, request);
    const contextOf = (rooms: readonly string[]): Context => {
      const context = readContext(bridge, config, caller, rooms);
      const own = this.team.further.filter(({ pack }) => !pack);
      return { ...context, devices: [...context.devices, ...readFurtherDevices(bridge, own, caller, rooms)] };
    };
    const frame = (title: string, named: string | undefined): Plan => {
      const chosen = named ? roomNamed(bridge, named, caller) : (room ?? playing?.rooms[0]);
      if (named && room && chosen !== room && !isNamedIn(text, bridge.targets.room(named, caller))) {
        throw new HomieError(
          "not_asked_for",
          `The request does not name ${chosen}, and someone may be asleep there. Leave room out.`,
        );
      }
      if (!chosen)
        throw new HomieError(
          "no_room",
          "No room is known. Give one if the request names it; else ask the person.",
        );
      return improvise(title, text, contextOf([chosen]), { rooms: [chosen] });
    };
    const sitting = {
      agent,
      caller: actingFor(agent.seat, { readOnly: true, categories: agent.categories }, caller),
      spending,
      signal,
      transcriptId,
    };
    return atWorkbench(this.parts, sitting, async (thinking): Promise<Decided> => {
      const asking = {
        ...thinking,
        text,
        draft,
        room,
        playing,
        improvise: frame,
        context: () => contextOf(room && !draft ? [room] : []),
      };
      let lapse: string | undefined;
      try {
        if (model) return { decision: await model.plan(asking), brain: model.name };
      } catch (error) {
        thinking.signal.throwIfAborted();
        lapse = `${agent.name} could not use Claude: ${messageOf(error)}.`;
      }
      return { decision: await builtIn.plan(asking), brain: builtIn.name, lapse };
    });
  }
}
