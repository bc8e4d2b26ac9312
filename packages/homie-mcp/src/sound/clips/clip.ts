import { quote, seconds } from "@homie/core";
import { z } from "zod";
import type { CueRequest } from "../../timeline/cue.js";
import type { Deck } from "../deck.js";
import { mediaCall } from "../player.js";
import type { Playable } from "../sources/source.js";
import { fromSound } from "../sources/urls.js";
import { readEffect } from "../synth/sounds.js";
import { speechId, speechSeconds } from "./voice.js";

export const CLIP = "clip";

const clipData = z.object({
  message: z.string().optional(),
  effect: z.string().optional(),
  volume: z.number().optional(),
});
export type ClipData = z.output<typeof clipData>;

/** Speech or a sound effect. */
export interface Clip {
  playable: Playable;
  lengthMs: number;
  /** The report if all goes well. */
  done: string;
  volume?: number;
}

export function clipRequest(entityId: string, data: ClipData, delayMs: number): CueRequest {
  const summary =
    data.message === undefined ? `play the ${data.effect} effect` : `say ${quote(data.message)}`;
  return { entityId, delayMs, change: { type: "perform", performer: CLIP, data, summary } };
}

/** Undefined if the player can play nothing of ours. */
export function readClip({ cue: { change }, leader, parts }: Deck): Clip | undefined {
  const {
    message,
    effect = "",
    volume,
  } = clipData.parse(change.type === "perform" ? change.data : undefined);
  if (message !== undefined) {
    const call = mediaCall(leader.id, speechId(parts.context, message), "music");
    const playable = { title: message, source: "speech", isPlaylist: false, call };
    return { playable, volume, lengthMs: seconds(speechSeconds(message)), done: `Said ${quote(message)}.` };
  }
  const { name, seconds: length } = readEffect(effect);
  const playable = fromSound(leader, { form: "effect", names: [name] }, parts.links);
  return playable && { playable, volume, lengthMs: seconds(length), done: `Played the ${name} effect.` };
}
