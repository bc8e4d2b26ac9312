import { HomieError, messageOf, toKey } from "@homie/core";
import {
  checkValues,
  improvise,
  type Library,
  type Match,
  type Plan,
  planExperience,
} from "@homie/experiences";
import { actingFor } from "../agents/job.js";
import type { Team } from "../agents/team.js";
import { atWorkbench } from "../agents/workbench.js";
import type { BrainName, Decision } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";
import type { HomieConfig } from "../config.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { readContext } from "./read-context.js";
import { isNamedIn, roomNamed, senderRoom } from "./rooms.js";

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

export const settingsFor = (
  { experiences }: HomieConfig,
  id: string,
): HomieConfig["experiences"][string] | undefined =>
  Object.entries(experiences).find(([name]) => toKey(name) === id)?.[1];

/** Makes plans, and touches nothing. */
export class Planner {
  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
    private readonly library: Library,
  ) {}

  /** The built-in plan for a known experience. */
  draft({ experience, parameters }: Match, rooms: readonly string[], { caller, scheduled }: Request): Plan {
    const { bridge, config } = this.parts;
    const {
      second_room,
      speaker,
      screen,
      parameters: household = {},
    } = settingsFor(config, experience.id) ?? {};
    const fault = checkValues(experience, household);
    if (fault)
      throw new HomieError(
        "invalid_file",
        `In homie.yaml, under experiences.${experience.id}.parameters: ${fault}`,
      );
    const notes: string[] = [];
    const override = this.library.read().broken.find(({ id }) => id === experience.id);
    if (override)
      notes.push(
        `Your own ${experience.name} does not load, so this is the built-in one. ${override.problem}`,
      );
    let secondRoom: string | undefined;
    try {
      secondRoom = second_room && roomNamed(bridge, second_room, caller);
    } catch (error) {
      // A misspelt second room must not cost someone their wake-up.
      notes.push(`The second room in homie.yaml is left out. ${messageOf(error)}`);
    }
    const occupant = this.parts.book
      .active()
      .find(({ plan }) => plan.rooms[0] === secondRoom && !rooms.includes(secondRoom ?? ""));
    if (occupant) {
      notes.push(`${secondRoom} is left to ${occupant.plan.title}.`);
      secondRoom = undefined;
    }
    const context = readContext(bridge, config, caller, secondRoom ? [...rooms, secondRoom] : rooms);
    // A cat, or someone else who is up, must not cost a sleeper the gentle start.
    if (scheduled && experience.purpose === "wake_up") context.motionIn = [];
    const plan = planExperience(experience, context, {
      rooms,
      secondRoom,
      speaker,
      screen,
      unattended: scheduled,
      parameters: { ...household, ...parameters },
    });
    return { ...plan, leftOut: [...plan.leftOut, ...notes, ...this.#hiddenNotes(plan, caller)] };
  }

  /** By the model if there is one. If it fails, the built-in brain decides, and the lapse says why. */
  async decide({ request, draft, playing, spending, signal, transcriptId }: Deliberation): Promise<Decided> {
    const { bridge, config } = this.parts;
    const { builtIn, model } = this.team.brains;
    const agent = this.team.agents.coordinator;
    const { text, caller } = request;
    const room = draft?.rooms[0] ?? senderRoom(bridge, request);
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
      return improvise(title, text, readContext(bridge, config, caller, [chosen]), { rooms: [chosen] });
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
        context: () => readContext(bridge, config, caller, []),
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

  /** Where a sense has no device only because it is hidden, says how to allow it. */
  #hiddenNotes({ rooms, stage, leftOut }: Plan, caller: Request["caller"]): string[] {
    if (leftOut.length === 0) return [];
    const { policy } = this.parts.bridge;
    const lacking = [
      ...(stage.lamps.some(({ devices }) => devices.length === 0) ? ["light"] : []),
      ...(stage.speaker && stage.screen ? [] : ["media_player"]),
    ];
    const hidden = policy
      .hidden(caller)
      .filter(
        (entity) =>
          !entity.secondary && lacking.includes(entity.domain) && rooms.includes(entity.room?.name ?? ""),
      );
    return hidden.slice(0, 1).flatMap((entity) => policy.whyHidden(entity, caller) ?? []);
  }
}
