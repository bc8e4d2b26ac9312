import { messageOf, type ToolResult } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import { CUE_GROUP_META, type Cue, type CueRequest } from "../../timeline/cue.js";
import type { SoundParts } from "../parts.js";
import { recordsIn } from "../sources/source.js";
import { isSpotify } from "../sources/spotify.js";
import { standInFor } from "../speakers.js";
import { signInFix } from "./candidates.js";
import type { Origin } from "./our-music.js";
import { isMusic, type MusicData, musicRequest } from "./request.js";

export const whyUnavailable = (speaker: Entity): string =>
  `${speaker.name} is unavailable. ${isSpotify(speaker) ? signInFix("Spotify") : "Check its power and its network."}`;

/** New cues on behalf of an earlier one: same caller, same group, and judged by policy afresh. */
export function writeAs(
  { context }: SoundParts,
  origin: Origin,
  requests: readonly CueRequest[],
): Promise<ToolResult> {
  const { caller, group: id, speed, purpose, agent } = origin;
  const meta = id === undefined ? {} : { [CUE_GROUP_META]: { id, speed, purpose, agent } };
  return context.writer.write({ caller, meta, signal: new AbortController().signal }, requests);
}

export function warnIfItFails({ context }: SoundParts, work: Promise<unknown>): void {
  work.catch((error: unknown) => context.logger.warn(`Could not look after the music: ${messageOf(error)}`));
}

/** The part of a volume change or a playlist switch that is still to come, for another speaker. */
function moved(cue: Cue, entityId: string, nowMs: number): CueRequest[] {
  const { change, startsAt, speed } = cue;
  const endsAt = cue.endsAt ?? startsAt;
  const delayMs = Math.max(0, startsAt - nowMs) * speed;
  if (change.type === "ramp") {
    const durationMs = Math.max(0, endsAt - Math.max(startsAt, nowMs)) * speed;
    return [{ entityId, delayMs, change: { type: "ramp", to: change.to, durationMs } }];
  }
  const isSound = change.type === "set" || isMusic(cue);
  return isSound && cue.status === "waiting" ? [{ entityId, delayMs, change }] : [];
}

/** Moves the music, and what is planned for it, to another speaker in the room. Gives a sentence on what came of it. */
export async function handOver(
  parts: SoundParts,
  from: Entity,
  origin: Origin,
  data: MusicData,
): Promise<string | undefined> {
  const { timeline, clock } = parts.context;
  const standIn = data.standsIn
    ? undefined
    : standInFor(parts, from, origin.caller, origin.purpose === "wake_up");
  if (!standIn) return undefined;
  const planned = origin.group ? timeline.cues({ group: origin.group, entityId: from.id }) : [];
  const toMove = planned
    .filter(({ status }) => status === "waiting" || status === "playing")
    .map((cue) => ({ id: cue.id, requests: moved(cue, standIn.id, clock.now()) }))
    .filter(({ requests }) => requests.length > 0);
  const first = musicRequest(standIn.id, { ...data, dip: false, standsIn: true });
  const { isError, data: result } = await writeAs(parts, origin, [
    first,
    ...toMove.flatMap(({ requests }) => requests),
  ]);
  const [report] = recordsIn(result.devices);
  if (isError || report?.status === "failed") return `${standIn.name} could not stand in either.`;
  timeline.cancel(toMove.map(({ id }) => id));
  return `${standIn.name} plays in its place.`;
}
