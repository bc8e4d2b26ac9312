import { seconds } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Deck } from "../deck.js";
import type { SoundParts } from "../parts.js";
import { contentOf, isPlaying } from "../player.js";
import { isRecognizable, marksOf } from "./our-music.js";
import { isMusic } from "./request.js";

const LATE_START_MS = seconds(45);
// A player may say "playing" before it has dropped the last playlist's name.
const SETTLING_MS = seconds(6);

/**
 * Keeps `ours` true between performances, where a player's marks are not enough: music that starts
 * after we gave up on it is ours, and other media that someone asked for is not.
 */
export function followOwnership({ ours, context }: SoundParts, before: Entity, after: Entity): void {
  const playing = ours.last(after.id);
  if (!playing || ours.isPerforming(after.id) || !isPlaying(after)) return;
  const isOtherMedia = contentOf(after) !== contentOf(before);
  if (!playing.marks) {
    if (isPlaying(before) && !isOtherMedia) return;
    const isLateStart =
      context.clock.now() - playing.startedAt < LATE_START_MS && !ours.wasCommanded(before, after);
    if (isLateStart) ours.keep({ ...playing, marks: marksOf(after, playing.playable) });
    else ours.forget(after.id);
    return;
  }
  const isSettling =
    context.clock.now() - playing.startedAt < SETTLING_MS && !("media_content_id" in playing.marks);
  if (isSettling && !ours.wasCommanded(before, after))
    return ours.keep({ ...playing, marks: marksOf(after, playing.playable) });
  if (!isOtherMedia || isRecognizable(playing)) return;
  const isSkipping = context.timeline
    .cues({ entityId: after.id })
    .some(
      ({ change, status }) =>
        status === "playing" && change.type === "call" && change.call.service.endsWith("_track"),
    );
  const wasSwitchedOn = before.state === "off";
  if (wasSwitchedOn || (ours.wasCommanded(before, after) && !isSkipping)) ours.forget(after.id);
}

/** Whether a run's planned change would cut into music that someone put on in place of the run's own. */
export function wasTakenOver({ parts: { ours, context }, cue, speaker }: Deck): boolean {
  if (!cue.group || !isPlaying(speaker) || ours.on(speaker)?.origin.group === cue.group) return false;
  const earlier = context.timeline.cues({ group: cue.group, entityId: speaker.id, ended: true });
  return earlier.some((other) => isMusic(other) && other.report?.status === "done" && other.id !== cue.id);
}
