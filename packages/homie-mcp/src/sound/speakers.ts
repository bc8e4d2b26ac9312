import { type Caller, HomieError } from "@homie/core";
import { categoryOf } from "../devices/categories.js";
import { type Entity, hasFeature, isAvailable } from "../home/entity.js";
import { CAN } from "../home/players.js";
import type { SoundParts } from "./parts.js";
import { isSounding, playsUrlsOnly, soundingWith } from "./player.js";
import { isSpotify } from "./sources/spotify.js";

const isPlayer = ({ domain }: Entity): boolean => domain === "media_player";

const isSpeaker = (player: Entity): boolean => categoryOf(player) === "audio";

const playsMedia = (player: Entity): boolean => hasFeature(player, CAN.playMedia);

/**
 * The best first. Two speakers in one room would play out of step, and are often one device that two
 * integrations both know, so a room always means one.
 */
function ranked({ ours }: SoundParts, players: readonly Entity[]): Entity[] {
  const merits = [
    (player: Entity) => {
      const playing = ours.on(player);
      return playing !== undefined && isAvailable(player) && (isSounding(player) || !playing.marks);
    },
    (player: Entity) => isAvailable(player) && (playsMedia(player) || isSpeaker(player)),
    isSpeaker,
    (player: Entity) => !isSpotify(player),
    playsMedia,
    isSounding,
    (player: Entity) => player.platform === "music_assistant",
    (player: Entity) => hasFeature(player, CAN.search) || hasFeature(player, CAN.browse),
  ];
  const score = (player: Entity): number => merits.reduce((sum, has) => sum * 2 + Number(has(player)), 0);
  return players.toSorted((one, other) => score(other) - score(one) || one.id.localeCompare(other.id));
}

/** One speaker for each room that the text means, and one for each group. Those that `suit` come first. */
export function chooseSpeakers(
  parts: SoundParts,
  text: string,
  caller: Caller,
  suits?: (player: Entity) => boolean,
): Entity[] {
  const { targets, home } = parts.context;
  const chosen: Entity[] = [];
  const all = ranked(parts, targets.resolve(text, { caller, noun: "speaker", fits: isPlayer }));
  const players = suits && all.some(suits) ? all.filter(suits) : all;
  for (const player of players) {
    const isCovered = (other: Entity): boolean =>
      (player.room !== undefined && other.room?.id === player.room.id) ||
      soundingWith(home, other).some(({ id }) => id === player.id);
    if (!chosen.some(isCovered)) chosen.push(player);
  }
  // "Upstairs" means its speakers, and not the television of a room that has none.
  return chosen.some(isSpeaker) && chosen.length > 1 ? chosen.filter(isSpeaker) : chosen;
}

/** Another player in the same room, for when this one cannot play. Only an alarm may switch a screen on for it. */
export function standInFor(
  parts: SoundParts,
  speaker: Entity,
  caller: Caller,
  isAlarm: boolean,
): Entity | undefined {
  const { policy, home } = parts.context;
  const sameSound = soundingWith(home, speaker).map(({ id }) => id);
  const others = policy
    .visible(caller)
    .filter(
      (other) =>
        isPlayer(other) &&
        policy.isGiven(other, caller) &&
        speaker.room &&
        other.room?.id === speaker.room.id &&
        !other.secondary,
    )
    .filter(
      (other) =>
        !sameSound.includes(other.id) && isAvailable(other) && playsMedia(other) && !isSpotify(other),
    );
  return ranked(parts, others).find((other) => isAlarm || isSpeaker(other));
}

/** Refuses before any device is touched. One that is unavailable is left for the timeline to report. */
export function assertPlaysMedia(speaker: Entity): void {
  // Spotify and some televisions show their features only once they are awake.
  const mayGainIt =
    isSpotify(speaker) || (speaker.state === "off" && hasFeature(speaker, CAN.turnOn) && !isSpeaker(speaker));
  if (isAvailable(speaker) && !playsMedia(speaker) && !mayGainIt)
    throw new HomieError(
      "not_supported",
      playsUrlsOnly(speaker)
        ? `${speaker.name} is a browser, which may play sound only after a touch. Touch its screen once.`
        : `${speaker.name} cannot be told what to play: its integration has no play_media. Use another speaker, or add it to Music Assistant.`,
    );
}
