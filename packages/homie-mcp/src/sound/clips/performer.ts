import { codeOf, messageOf, quote, seconds } from "@homie/core";
import { z } from "zod";
import { hasFeature, numberAttribute } from "../../home/entity.js";
import type { CueRequest, Outcome, Performer } from "../../timeline/cue.js";
import { Deck } from "../deck.js";
import { start } from "../music/confirm.js";
import type { SoundParts } from "../parts.js";
import { CAN, contentOf, isSounding, mediaCall, volumeCall, volumeOf } from "../player.js";
import type { Playable } from "../sources/source.js";
import { fromSound } from "../sources/urls.js";
import { readEffect } from "../synth/sounds.js";
import { readySpeakers } from "../volume.js";
import { type Interruption, noteInterruption, resumeAfter } from "./interruption.js";
import { speechId, speechSeconds } from "./voice.js";

const CLIP = "clip";
const FETCH_LIMIT_MS = 4000;
const SIGN_LIMIT_MS = 1500;
// Where each integration takes an announcement's own volume, in percent.
const VOLUME_EXTRA: Readonly<Record<string, string>> = {
  sonos: "volume",
  music_assistant: "announce_volume",
};

const clipData = z.object({
  message: z.string().optional(),
  effect: z.string().optional(),
  volume: z.number().optional(),
});
type ClipData = z.output<typeof clipData>;

/** Speech or a sound effect. */
interface Clip {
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

function readClip({ cue: { change }, leader, parts }: Deck): Clip | undefined {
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

/** The player lowers or pauses its own music, and brings it back. */
async function announce(
  deck: Deck,
  { playable: { call, token }, lengthMs, done, volume }: Clip,
): Promise<Outcome> {
  const before = deck.speaker;
  const { links, context } = deck.parts;
  const volumeKey = VOLUME_EXTRA[before.platform ?? ""];
  const setsVolume = volume !== undefined && !volumeKey && volumeOf(before) !== undefined;
  if (setsVolume) await readySpeakers(deck, volume);
  const extra = volume !== undefined && volumeKey ? { extra: { [volumeKey]: volume } } : undefined;
  const sentAt = context.clock.elapsed();
  try {
    let wasSeen = false;
    const seen = (): boolean =>
      token
        ? links.wasFetched(token)
        : deck.speaker.state !== before.state || contentOf(deck.speaker) !== contentOf(before);
    // Music Assistant answers only when the announcement is over, so the watching starts first.
    const watching = deck
      .waitFor(seen, token ? FETCH_LIMIT_MS : SIGN_LIMIT_MS)
      .then((result) => (wasSeen = result));
    await deck.send(
      { ...call, entityId: before.id, data: { ...call.data, announce: true, ...extra } },
      lengthMs,
    );
    await watching;
    if (wasSeen || seen()) return { status: "done", note: done };
    if (token) return { status: "failed", code: "link_not_fetched", note: links.whyUnfetched() };
    return {
      status: "pending",
      note: `${before.name} took the announcement, and does not report whether it was heard.`,
    };
  } finally {
    if (setsVolume) {
      await deck.waitFor(() => false, sentAt + lengthMs - context.clock.elapsed());
      await deck.sendIfPossible(
        volumeCall(before.id, deck.stage.levelsNow().volume ?? volumeOf(before) ?? volume),
      );
    }
  }
}

/** The clip takes the music's place, and the music is started again afterwards. */
async function interrupt(
  deck: Deck,
  { playable, lengthMs, done, volume }: Clip,
  interruption: Interruption,
): Promise<Outcome> {
  await readySpeakers(deck, volume);
  if (interruption.repeat !== undefined) await deck.setMode("repeat", "off");
  const started = await start(deck, playable, { isBrief: true });
  const clipId = contentOf(deck.leader);
  const tookOver =
    started.result !== "failed" ||
    !isSounding(deck.leader) ||
    clipId === playable.call.data?.media_content_id;
  if (started.result !== "failed") {
    const reportedMs = seconds(numberAttribute(deck.leader, "media_duration") ?? 0);
    // A length far beyond the clip's is left over from the music.
    const limitMs = reportedMs > 0 && reportedMs < lengthMs * 3 ? reportedMs + 1000 : lengthMs + 1000;
    await deck.waitFor(
      () => started.result === "playing" && (!isSounding(deck.leader) || contentOf(deck.leader) !== clipId),
      limitMs,
    );
  }
  const wasReplaced = isSounding(deck.leader) && contentOf(deck.leader) !== clipId;
  const wasSwitchedOff = deck.leader.state === "off";
  const resumes = tookOver && !wasReplaced && !wasSwitchedOff;
  const changedVolume = volume !== undefined && !wasSwitchedOff;
  const after = await resumeAfter(
    deck,
    resumes ? interruption : { ...interruption, wasSounding: false, resume: undefined },
    changedVolume,
  );
  const note = [started.result === "playing" ? done : started.cause, after].filter(Boolean).join(" ");
  if (started.result === "playing") return { status: "done", note };
  return started.result === "unseen"
    ? { status: "pending", note }
    : { status: "failed", code: started.code, note };
}

export function clipPerformer(parts: SoundParts): Performer {
  // By speaker, while a clip has the music's place. One that cuts another short inherits its duty to resume.
  const owed = new Map<string, { interruption: Interruption; cueId: string; group?: string }>();

  async function perform(deck: Deck): Promise<Outcome> {
    const { speaker, cue } = deck;
    const clip = readClip(deck);
    if (!clip)
      return {
        status: "failed",
        code: "not_supported",
        note: "Spotify plays only its own music. Name the speaker itself.",
      };
    if (hasFeature(speaker, CAN.announce)) return announce(deck, clip);
    const interruption = owed.get(speaker.id)?.interruption ?? noteInterruption(deck);
    if (clip.playable.token && interruption.wasSounding && !interruption.resume)
      return {
        status: "failed",
        code: "busy",
        note: `${speaker.name} is playing something that could not be resumed, so the effect was left out.`,
      };
    owed.set(speaker.id, { interruption, cueId: cue.id, group: cue.group });
    try {
      return await interrupt(deck, clip, interruption);
    } finally {
      if (owed.get(speaker.id)?.cueId === cue.id && !deck.aborted) owed.delete(speaker.id);
    }
  }

  return {
    name: CLIP,
    repeatable: false,
    perform(cue, stage) {
      const deck = new Deck(parts, cue, stage);
      const failed = (error: unknown): Outcome => ({
        status: "failed",
        code: codeOf(error),
        note: messageOf(error),
      });
      return parts.ours.performing(deck.members, () => perform(deck).catch(failed));
    },
    async stop(cue, stage) {
      const cutShort = owed.get(cue.entityId);
      if (!cutShort || cutShort.group !== cue.group) return;
      owed.delete(cue.entityId);
      await new Deck(parts, cue, stage).silence();
    },
  };
}
