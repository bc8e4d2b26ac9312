import { listOf } from "@homie/core";
import { z } from "zod";
import { type Entity, listAttribute } from "../home/entity.js";
import { playerCall } from "../home/players.js";
import type { Cue, CueRequest, Outcome, Performer } from "../timeline/cue.js";
import { Deck } from "./deck.js";
import type { SoundParts } from "./parts.js";

const GROUPING = "grouping";
const REGROUP_LIMIT_MS = 3000;

/** With no members, the speaker leaves its group. */
export function groupingRequest(speaker: Entity, members: readonly Entity[]): CueRequest {
  const summary = members.length > 0 ? `join ${listOf(members.map(({ name }) => name))}` : "leave its group";
  const ids = members.map(({ id }) => id);
  const data = {
    members: ids,
    added: ids.filter((id) => !listAttribute(speaker, "group_members").includes(id)),
  };
  return {
    entityId: speaker.id,
    delayMs: 0,
    change: { type: "perform", performer: GROUPING, data, summary },
  };
}

export const isGrouping = ({ change }: Cue): boolean =>
  change.type === "perform" && change.performer === GROUPING;

const joinedTo = ({ speaker }: Deck): string[] =>
  listAttribute(speaker, "group_members").filter((id) => id !== speaker.id);

export async function regroup(deck: Deck, members: readonly string[]): Promise<Outcome> {
  const missing = (): string[] => members.filter((id) => !joinedTo(deck).includes(id));
  const isAsAsked = (): boolean => (members.length > 0 ? missing() : joinedTo(deck)).length === 0;
  if (isAsAsked()) return { status: "unchanged" };
  const { id } = deck.speaker;
  // Some integrations take the list as the whole group, so it repeats those who are in it already.
  const group_members = [...new Set([...joinedTo(deck), ...members])];
  await deck.send(members.length > 0 ? playerCall(id, "join", { group_members }) : playerCall(id, "unjoin"));
  if (await deck.waitFor(isAsAsked, REGROUP_LIMIT_MS)) return { status: "done" };
  const note = members.length > 0 ? `${listOf(missing())} did not join.` : "It is still in its group.";
  return {
    status: "failed",
    code: "not_confirmed",
    note: `${note} Check that each speaker is on and reachable.`,
  };
}

const groupingData = z.object({ members: z.array(z.string()), added: z.array(z.string()).default([]) });

const dataOf = ({ change }: Cue): z.output<typeof groupingData> =>
  groupingData.parse(change.type === "perform" && change.data);

/** Speakers that a cue group joined do not stay so, or the next music in one room would fill them all. */
async function disband(deck: Deck): Promise<void> {
  const { group, entityId } = deck.cue;
  const earlier = deck.parts.context.timeline.cues({ group, entityId, ended: true }).filter(isGrouping);
  const added = [deck.cue, ...earlier].flatMap((cue) => dataOf(cue).added);
  const leaving = joinedTo(deck).filter((id) => added.includes(id));
  await Promise.all(leaving.map((id) => deck.sendIfPossible(playerCall(id, "unjoin"))));
}

export const groupingPerformer = (parts: SoundParts): Performer => ({
  name: GROUPING,
  repeatable: true,
  perform(cue, stage) {
    const deck = new Deck(parts, cue, stage);
    return parts.ours.performing(deck.members, () => regroup(deck, dataOf(cue).members));
  },
  stop: (cue, stage) => disband(new Deck(parts, cue, stage)),
});
