import { matchRequest, type Plan } from "@homie/experiences";
import { roomNames } from "../home/rooms.js";
import type { Desk } from "../kai/desk.js";
import type { Request } from "../request.js";

/** Whether the words mean something without any pack, such as "Good Morning" or "lock the door". No pack may take those. */
export async function isSpokenFor({ library, bridge, wouldAct }: Desk, request: Request): Promise<boolean> {
  const own = library.read().experiences.filter(({ pack }) => !pack);
  return (
    matchRequest(request.text, own, roomNames(bridge, request.caller)) !== undefined || wouldAct(request)
  );
}

/** A playing plan as Kai's model may read it for a new request. That has the asker's rights, so a pack gets no say in it. */
export const withoutPackProse = (plan: Plan): Plan =>
  plan.pack
    ? {
        ...plan,
        intention: "",
        reasons: [],
        phases: plan.phases.map(({ startMs }, index) => ({ name: `phase_${index + 1}`, startMs })),
        briefs: plan.briefs.map((brief) => ({ ...brief, text: "" })),
      }
    : plan;
