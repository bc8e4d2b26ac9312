import { HomieError, listOf, quote } from "@homie/core";
import type { Plan } from "@homie/experiences";
import { heldToPack } from "../agents/job.js";
import type { BrainName } from "../brains/brain.js";
import { nothingSpent, type Spending } from "../brains/claude/budget.js";
import type { Request } from "../request.js";
import { chooseRooms } from "./choosing-rooms.js";
import type { Desk } from "./desk.js";
import { findMatch } from "./starting.js";

export interface Preview {
  plan: Plan;
  brain: BrainName;
  lapse?: string;
  spending: Spending;
}

/** The plan that a request would get now. Kai's tools only read, and no specialist is briefed. */
export async function preview(desk: Desk, asked: Request): Promise<Preview> {
  const match = findMatch(desk, asked);
  const chosen = match && chooseRooms(desk, match, asked);
  const request = { ...asked, caller: heldToPack(asked.caller, match?.experience.pack) };
  if (chosen && !chosen.certain)
    throw new HomieError("no_room", `Say which room, with --room: ${listOf(chosen.rooms, 20)}.`);
  const draft = match && chosen && desk.planner.draft(match, chosen.rooms, request);
  const spending = nothingSpent();
  const { decision, brain, lapse } = await desk.planner.decide({
    request,
    draft,
    spending,
    signal: desk.closing,
  });
  if (decision?.type === "plan")
    return {
      plan: { ...decision.plan, leftOut: [...(chosen?.notes ?? []), ...decision.plan.leftOut] },
      brain,
      lapse,
      spending,
    };
  const known = `Try one of: ${listOf(desk.library.read().experiences.map(({ name }) => name))}.`;
  throw new HomieError(
    "unknown_experience",
    `There is no plan for ${quote(request.text)}. ${decision?.type === "answer" ? decision.text : (lapse ?? known)}`,
  );
}
