import { seconds } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { SoundParts } from "../parts.js";
import { contentOf, isPlaying } from "../player.js";
import { isRecognizable, marksOf } from "./our-music.js";

const LATE_START_MS = seconds(45);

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
