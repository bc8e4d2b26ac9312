import { type Entity, hasFeature, textAttribute } from "../../home/entity.js";
import { CAN, playerCall } from "../../home/players.js";
import type { Deck } from "../deck.js";
import { start } from "../music/confirm.js";
import { marksOf, type Playing } from "../music/our-music.js";
import { contentOf, isSounding, mediaCall, positionOf, volumeOf } from "../player.js";
import type { Playable } from "../sources/source.js";
import { fromSound } from "../sources/urls.js";
import { readySpeakers } from "../volume.js";

/** What a speaker was doing before a clip took its place. */
export interface Interruption {
  wasSounding: boolean;
  /** Absent if it was silent, or played something that Home Assistant cannot start. */
  resume?: Playable;
  ours?: Playing;
  positionSeconds?: number;
  volume?: number;
  repeat?: unknown;
}

function othersMedia(player: Entity): Playable | undefined {
  const id = contentOf(player);
  // An app on a Cast device plays by ids that only the app knows.
  if (!id || (player.platform === "cast" && !/^https?:/.test(id))) return undefined;
  const call = mediaCall(player.id, id, textAttribute(player, "media_content_type") ?? "music");
  return {
    title: textAttribute(player, "media_title") ?? "the music",
    source: "the player",
    isPlaylist: false,
    call,
  };
}

export function noteInterruption({ speaker, leader, parts }: Deck): Interruption {
  const wasSounding = isSounding(leader);
  const ours = wasSounding ? parts.ours.on(speaker) : undefined;
  // A new link, because the old one has been fetched and would prove nothing.
  const own = ours?.playable.sound ? fromSound(leader, ours.playable.sound, parts.links) : ours?.playable;
  const resume = wasSounding ? (own ?? othersMedia(leader)) : undefined;
  const isSameItem = resume?.call.data?.media_content_id === contentOf(leader);
  const positionSeconds = isSameItem ? positionOf(leader, parts.context.clock.now()) : undefined;
  return {
    wasSounding,
    resume,
    ours,
    positionSeconds,
    volume: volumeOf(speaker),
    repeat: leader.attributes.repeat,
  };
}

/** Puts the volume and the music back. Gives a sentence if the music did not come back. */
export async function resumeAfter(
  deck: Deck,
  interruption: Interruption,
  changedVolume: boolean,
): Promise<string | undefined> {
  const { wasSounding, resume, ours, positionSeconds, volume, repeat } = interruption;
  if (changedVolume) await readySpeakers(deck, deck.stage.levelsNow().volume ?? volume);
  const started = resume && (await start(deck, resume));
  await deck.setMode("repeat", repeat);
  if (!wasSounding || deck.aborted) return undefined;
  if (!resume || !started) return "What was playing cannot be resumed from here.";
  if (started.result === "failed") return `The music did not resume. ${started.cause}`;
  if (ours) deck.parts.ours.keep({ ...ours, playable: resume, marks: marksOf(deck.speaker, resume) });
  if (positionSeconds && hasFeature(deck.leader, CAN.seek))
    await deck.sendIfPossible(
      playerCall(deck.leader.id, "media_seek", { seek_position: Math.floor(positionSeconds) }),
    );
  return undefined;
}
