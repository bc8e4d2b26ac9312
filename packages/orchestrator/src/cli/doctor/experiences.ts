import { codeOf, listOf, messageOf } from "@homie/core";
import type { Experience } from "@homie/experiences";
import { createHomie } from "../../homie.js";
import { chooseRooms } from "../../kai/choosing-rooms.js";
import type { Desk } from "../../kai/desk.js";
import { fromOwner } from "../../request.js";
import { securityGaps } from "../../ways-in/security/readiness.js";
import { type Finding, ok, problem, warning } from "./finding.js";
import type { Visit } from "./visit.js";

/** From the plan that the owner would get by asking for it now. */
function checkExperience(desk: Desk, experience: Experience): Finding {
  const { id, name } = experience;
  const match = { experience, rooms: [], parameters: {} };
  const request = fromOwner(name, desk.config.default_rooms);
  try {
    const { rooms, certain } = chooseRooms(desk, match, request);
    const plans = (certain ? [rooms] : rooms.map((room) => [room])).map((tried) =>
      desk.planner.draft(match, tried, request),
    );
    const [plan] = plans.toSorted(
      (a, b) => b.briefs.length - a.briefs.length || a.leftOut.length - b.leftOut.length,
    );
    if (!plan) return warning(`${name} has no room that Homie may use. Look at policy.deny in homie.yaml.`);
    const { stage, briefs, leftOut } = plan;
    const lacksSense = (["speaker", "screen"] as const).filter(
      (kind) => !stage[kind] && leftOut.some((lack) => lack.includes(`no ${kind}`)),
    );
    const notes = [
      !certain && `Homie will ask which room, unless you set experiences.${id}.room in homie.yaml.`,
      briefs.length === 0 && "It has nothing to play on.",
      ...leftOut,
      ...(plan.purpose === "security" ? securityGaps(desk) : []),
      lacksSense.length > 0 &&
        `To borrow from another room, set ${listOf(lacksSense)} under experiences.${id} in homie.yaml.`,
    ].filter((note) => note !== false);
    const title = `${name} in ${listOf(plan.rooms, 4)}`;
    return notes.length > 0 ? warning(`${title}: ${notes.join(" ")}`) : ok(`${title} has all that it needs.`);
  } catch (error) {
    // A flat with one room is sound, though nothing can span it.
    if (codeOf(error) === "no_room") return warning(messageOf(error));
    return problem(`${name}: ${messageOf(error)}`);
  }
}

export async function checkExperiences({ bridge, tokens, settings, config }: Visit): Promise<Finding[]> {
  if (bridge.home.rooms.length === 0) return [warning("No experience can play until the home has a room.")];
  // It is never started, so no schedule, trigger or bot wakes.
  const homie = await createHomie({
    bridge,
    tokens,
    config,
    settings: { ...settings, anthropicKey: undefined },
  });
  try {
    return homie.library.read().experiences.map((experience) => checkExperience(homie, experience));
  } finally {
    await homie.close();
  }
}
