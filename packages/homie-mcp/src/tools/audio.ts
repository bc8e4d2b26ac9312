import { type Caller, defineTool, seconds, type Tool, type ToolCall, type ToolResult } from "@homie/core";
import { z } from "zod";
import { type Entity, isAvailable } from "../home/entity.js";
import { assertGroupAllowed } from "../sound/group-policy.js";
import { whyUnavailable } from "../sound/music/again.js";
import { type MusicData, musicRequest } from "../sound/music/request.js";
import { readWish } from "../sound/music/wish.js";
import type { SoundParts } from "../sound/parts.js";
import { isSpotify } from "../sound/sources/spotify.js";
import { assertPlaysMedia, chooseSpeakers, standInFor } from "../sound/speakers.js";
import { type Change, CUE_GROUP_META, type CueRequest } from "../timeline/cue.js";

export const speakerField = z.string().describe("Room, name or entity id");
export const volumeField = z.number().min(0).max(100).describe("Percent");
export const delayField = z.number().min(0).describe("Seconds");
const playlistField = z.string().trim().min(1).max(2000);

function isAlarm({ meta, caller }: ToolCall): boolean {
  const alarm = z.object({ purpose: z.literal("wake_up") });
  return caller.kind !== "client" && alarm.safeParse(meta[CUE_GROUP_META]).success;
}

/** An expired Spotify sign-in shows only as an unavailable player, and the room's real speaker can still play. */
function musicFor(
  parts: SoundParts,
  speaker: Entity,
  caller: Caller,
  data: MusicData,
  delayMs: number,
): CueRequest {
  const isSignedOut = isSpotify(speaker) && !isAvailable(speaker) && delayMs === 0;
  const standIn = isSignedOut ? standInFor(parts, speaker, caller, false) : undefined;
  if (!standIn) return musicRequest(speaker.id, data, delayMs);
  return musicRequest(standIn.id, { ...data, because: whyUnavailable(speaker), standsIn: true });
}

function writeMusic(
  parts: SoundParts,
  call: ToolCall,
  target: string,
  data: MusicData,
  delayMs = 0,
): Promise<ToolResult> {
  readWish(data.playlist, parts.context.config.sound.playlists);
  const speakers = chooseSpeakers(parts, target, call.caller);
  // An alarm makes do with a speaker that can only resume, and leaves any group that it is in.
  for (const speaker of isAlarm(call) ? [] : speakers) {
    if (speakers.length === 1) assertPlaysMedia(speaker);
    assertGroupAllowed(parts.context, speaker, call.caller);
  }
  const requests = speakers.map((speaker) => musicFor(parts, speaker, call.caller, data, delayMs));
  return parts.context.writer.write(call, requests);
}

/** The three that are in every client's list. */
export function coreAudioTools(parts: SoundParts): Tool[] {
  const annotations = { destructiveHint: false };
  return [
    defineTool({
      name: "play_playlist",
      description:
        "Play music. playlist is a name, a URL, a mood (gentle, upbeat, hype, lo-fi, relaxed, calm…) or sounds such as rain+pad. The result says what really plays.",
      input: z.strictObject({
        speaker: speakerField,
        playlist: playlistField,
        volume: volumeField.optional(),
        shuffle: z.boolean().optional(),
        delay: delayField.optional(),
      }),
      annotations,
      run: ({ speaker, delay = 0, ...data }, call) => writeMusic(parts, call, speaker, data, seconds(delay)),
    }),
    defineTool({
      name: "schedule_volume_change",
      description: "Ramp a speaker to a volume in percent, after delay and over duration, both in seconds.",
      input: z.strictObject({
        speaker: speakerField,
        target_volume: volumeField,
        delay: delayField,
        duration: delayField,
      }),
      annotations,
      run({ speaker, target_volume: volume, delay, duration }, call) {
        const change: Change =
          duration === 0
            ? { type: "set", to: { volume } }
            : { type: "ramp", to: { volume }, durationMs: seconds(duration) };
        const speakers = chooseSpeakers(parts, speaker, call.caller);
        return parts.context.writer.write(
          call,
          speakers.map(({ id }) => ({ entityId: id, change, delayMs: seconds(delay) })),
        );
      },
    }),
    defineTool({
      name: "schedule_playlist_switch",
      description:
        "Switch to another playlist, mood or URL after delay, in seconds. The volume dips and returns.",
      input: z.strictObject({ speaker: speakerField, playlist: playlistField, delay: delayField }),
      annotations,
      run: ({ speaker, playlist, delay }, call) =>
        writeMusic(parts, call, speaker, { playlist, dip: true }, seconds(delay)),
    }),
  ];
}
