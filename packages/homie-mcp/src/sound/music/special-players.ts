import { HomieError, quote } from "@homie/core";
import { hasFeature, textAttribute } from "../../home/entity.js";
import { CAN, playerCall } from "../../home/players.js";
import type { Deck } from "../deck.js";
import { isGrouping, regroup } from "../grouping.js";
import { isPlaying } from "../player.js";
import { isSpotify, spotifyDevice } from "../sources/spotify.js";
import { originOf } from "./our-music.js";
import type { Played } from "./play.js";
import type { MusicData } from "./request.js";

const SPOTIFY_LIMIT_MS = 4000;
const RESUME_LIMIT_MS = 3000;

/** An idle Spotify account can do nothing but select a device. Its other features follow. */
export async function wakeSpotify(deck: Deck): Promise<void> {
  const account = deck.speaker;
  if (!isSpotify(account) || hasFeature(account, CAN.playMedia)) return;
  if (!hasFeature(account, CAN.selectSource))
    throw new HomieError("not_supported", "Spotify lets Home Assistant control only a Premium account.");
  const source = spotifyDevice(account, deck.parts.context.config.sound.speakers);
  await deck.send(playerCall(account.id, "select_source", { source }));
  if (!(await deck.waitFor(() => hasFeature(deck.speaker, CAN.playMedia), SPOTIFY_LIMIT_MS)))
    throw new HomieError(
      "no_spotify_device",
      `Spotify did not take up ${quote(source)}. Play to it once from the Spotify app.`,
    );
}

/** Speakers left joined last night must not carry one person's alarm through the house. */
export async function leaveOldGroup(deck: Deck): Promise<string | undefined> {
  const { speaker, cue } = deck;
  if (cue.purpose !== "wake_up" || deck.members.length === 1 || !hasFeature(speaker, CAN.group))
    return undefined;
  if (deck.parts.context.timeline.cues({ group: cue.group, ended: true }).some(isGrouping)) return undefined;
  const left = await regroup(deck, []).catch(() => undefined);
  return left?.status === "done" ? "It left its group, so that only this room is woken." : undefined;
}

/** For an alarm on a player that cannot be told what to play: whatever it has is better than silence. */
export async function resumeAnything(deck: Deck, data: MusicData): Promise<Played> {
  const { leader, cue } = deck;
  const troubles = [`${leader.name} cannot be told what to play.`];
  const canStop = [CAN.stop, CAN.pause, CAN.turnOff].some((feature) => hasFeature(leader, feature));
  if (cue.purpose !== "wake_up" || !hasFeature(leader, CAN.play) || !canStop)
    return { troubles, code: "not_supported" };
  const call = playerCall(leader.id, "media_play");
  const playable = {
    title: textAttribute(leader, "media_title") ?? "what it last played",
    source: "its own queue",
    isPlaylist: true,
    isLocal: true,
    call,
  };
  if (!isPlaying(leader)) {
    const { repeat, shuffle } = leader.attributes;
    const startedAt = deck.parts.context.clock.now();
    deck.parts.ours.keep({
      entityId: cue.entityId,
      origin: originOf(cue),
      data,
      playable,
      startedAt,
      marks: {},
      modesBefore: { repeat, shuffle },
    });
    await deck.send(call);
  }
  const plays = await deck.waitFor(() => isPlaying(deck.leader), RESUME_LIMIT_MS);
  return plays ? { playable, troubles } : { troubles, code: "no_sound" };
}
