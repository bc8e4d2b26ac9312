import { codeOf, messageOf, quote } from "@homie/core";
import { hasFeature } from "../../home/entity.js";
import { CAN } from "../../home/players.js";
import type { Outcome, Performer } from "../../timeline/cue.js";
import { Deck } from "../deck.js";
import type { SoundParts } from "../parts.js";
import { isPlaying, volumeOf } from "../player.js";
import { isSpotify } from "../sources/spotify.js";
import { dipping, readySpeakers, settleVolume } from "../volume.js";
import { handOver } from "./again.js";
import { candidatesFor } from "./candidates.js";
import { wasTakenOver } from "./ownership.js";
import { alreadyOn, ENDS_THE_SEARCH, type Played, playFirst } from "./play.js";
import { MUSIC, type MusicData, musicDataOf } from "./request.js";
import { silenceOurs } from "./silence.js";
import { leaveOldGroup, resumeAnything, wakeSpotify } from "./special-players.js";
import { readWish, type Wish } from "./wish.js";

const sentences = (...parts: (string | undefined)[]): string => [...new Set(parts.filter(Boolean))].join(" ");

async function play(deck: Deck, wish: Wish, data: MusicData): Promise<Played> {
  try {
    await wakeSpotify(deck);
  } catch (error) {
    return { troubles: [messageOf(error)], code: codeOf(error) };
  }
  await readySpeakers(deck, data.volume);
  if (data.volume !== undefined) deck.parts.dipped.delete(deck.speaker.id);
  if (!hasFeature(deck.leader, CAN.playMedia)) return resumeAnything(deck, data);
  await deck.setMode("shuffle", data.shuffle);
  const candidates = candidatesFor(deck, wish, data.localOnly);
  // The old music plays on, undipped, while the library is read.
  const first = await candidates.next();
  async function* all() {
    if (!first.done) yield first.value;
    yield* candidates;
  }
  const isChange = first.done || !alreadyOn(deck, first.value.playable);
  const dips = (data.dip && isChange) || deck.parts.dipped.has(deck.speaker.id);
  return dips ? dipping(deck, () => playFirst(deck, all(), data)) : playFirst(deck, all(), data);
}

async function reportSilence(
  deck: Deck,
  data: MusicData,
  { troubles, code = "not_found" }: Played,
): Promise<Outcome> {
  const { speaker, cue, parts } = deck;
  const why =
    sentences(data.because, ...troubles) || `Nothing for ${quote(data.playlist)} was found on Spotify.`;
  const earlier = parts.ours.on(speaker);
  const goesOn = earlier && earlier.origin.group === cue.group && earlier.data !== data && isPlaying(speaker);
  if (goesOn && data.dip)
    return { status: "unchanged", code, note: `Playing ${quote(earlier.playable.title)} still. ${why}` };
  // A refusal holds for any speaker, and one that is unavailable is handed over by the watch.
  const mayHandOver =
    !ENDS_THE_SEARCH.includes(code) && !deck.aborted && (cue.group !== undefined || isSpotify(speaker));
  const volume = data.volume ?? deck.stage.levelsNow().volume ?? volumeOf(speaker);
  const because = `${speaker.name} could not play. ${why}`;
  const handed = mayHandOver
    ? await handOver(parts, speaker, cue, { ...data, volume, because }).catch(messageOf)
    : undefined;
  return { status: "failed", code, note: sentences(why, handed) };
}

async function perform(deck: Deck): Promise<Outcome> {
  const data = musicDataOf(deck.cue);
  if (data.planned && wasTakenOver(deck)) {
    const note = "Someone has put on other music.";
    deck.parts.context.timeline.release(deck.speaker.id, note);
    return { status: "unchanged", note };
  }
  const wish = readWish(data.playlist, deck.parts.context.config.sound.playlists);
  const regrouped = await leaveOldGroup(deck);
  deck.assertMaySound();
  const played = await play(deck, wish, data);
  const { playable, unseen, troubles } = played;
  if (!playable) return reportSilence(deck, data, played);

  // Music Assistant takes these only once it has a queue. A run's music must not run out.
  await deck.setMode("shuffle", data.shuffle);
  if (deck.cue.group) await deck.setMode("repeat", "all");
  const volumeNote = await settleVolume(deck, data.volume);
  const isFallback = troubles.length > 0 || data.because !== undefined;
  const hint =
    wish.mood &&
    playable.token &&
    !isFallback &&
    wish.choices.at(-1) === wish.choices.find(({ type }) => type === "bed")
      ? `To play your own, name it under sound.playlists.${wish.mood.name} in homie.yaml.`
      : undefined;
  const lead = unseen
    ? `Sent ${quote(playable.title)}, but ${deck.leader.name} does not report what it plays.`
    : `Playing ${quote(playable.title)} from ${playable.source}${isFallback ? ", as a fallback" : ""}.`;
  const note = sentences(lead, data.because, ...troubles, hint, regrouped, volumeNote);
  return { status: unseen ? "pending" : "done", code: isFallback ? "fallback" : undefined, note };
}

export function musicPerformer(parts: SoundParts): Performer {
  return {
    name: MUSIC,
    repeatable: true,
    continuous: true,
    perform(cue, stage) {
      const deck = new Deck(parts, cue, stage);
      return parts.ours.performing(deck.members, () => perform(deck));
    },
    async stop(cue, stage) {
      if (parts.ours.last(cue.entityId)?.origin.group === cue.group)
        await silenceOurs(new Deck(parts, cue, stage));
    },
  };
}
