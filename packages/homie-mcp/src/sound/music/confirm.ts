import { codeOf, messageOf, quote } from "@homie/core";
import { type Entity, hasFeature, isAvailable, numberAttribute } from "../../home/entity.js";
import { CAN, playerCall } from "../../home/players.js";
import type { Deck } from "../deck.js";
import { contentOf, isPlaying, reportsNothing } from "../player.js";
import { type Playable, titleKey } from "../sources/source.js";

/** `unseen`: it took the command, and has no way to show what came of it. */
export type Start = { result: "playing" } | { result: "unseen" | "failed"; code: string; cause: string };

const START_LIMIT_MS = 3500;
const BUFFERING_LIMIT_MS = 4000;
const LOADED_LIMIT_MS = 700;
// Sonos reports "playing" while it is only trying, and then falls back.
const STEADY_MS = 600;
const DESCRIPTION = [
  "media_content_id",
  "media_title",
  "media_playlist",
  "media_channel",
  "app_id",
  "source",
];

const describesMedia = (player: Entity): boolean =>
  DESCRIPTION.slice(0, 2).some((name) => player.attributes[name]);

/** Whether the player shows this in particular, or at least something other than it did. */
function hasLoaded(player: Entity, before: Entity, { call, title }: Playable): boolean {
  const position = (entity: Entity): number => numberAttribute(entity, "media_position") ?? Number.NaN;
  return (
    DESCRIPTION.some(
      (name) => player.attributes[name] !== undefined && player.attributes[name] !== before.attributes[name],
    ) ||
    position(player) < position(before) ||
    (contentOf(player) !== undefined &&
      contentOf(player) === (call.data?.media_content_id ?? call.data?.media_id)) ||
    [player.attributes.media_playlist, player.attributes.media_channel].some(
      (name) => typeof name === "string" && titleKey(name) === titleKey(title),
    )
  );
}

function silence(deck: Deck, { token }: Playable, before: Entity): Start {
  const { leader } = deck;
  const { links } = deck.parts;
  const failed = (code: string, cause: string): Start => ({ result: "failed", code, cause });
  if (!isAvailable(leader)) return failed("unavailable", `${leader.name} became unavailable.`);
  if (token && !links.wasFetched(token)) return failed("link_not_fetched", links.whyUnfetched());
  if (reportsNothing(leader) || (isPlaying(before) && isPlaying(leader) && !describesMedia(leader)))
    return { result: "unseen", code: "unconfirmed", cause: `${leader.name} does not report what it plays.` };
  const { media_title: title } = leader.attributes;
  const goesOn = `It went on with ${typeof title === "string" ? quote(title) : "what it was playing"}.`;
  return failed("no_sound", isPlaying(leader) ? goesOn : "The command was taken, and nothing played.");
}

/**
 * Sends the command and watches. A player that was silent must be seen to play; one that was playing
 * must show other media; and Homie's own link must be fetched, which is proof enough where there is no other.
 */
export async function start(deck: Deck, playable: Playable, { isBrief = false } = {}): Promise<Start> {
  const before = deck.leader;
  const { token } = playable;
  const isLoaded = (): boolean => hasLoaded(deck.leader, before, playable);
  const isFetched = (): boolean => token !== undefined && deck.parts.links.wasFetched(token);
  const sounds = (): boolean => {
    const { leader } = deck;
    if (token) return isFetched() && (isPlaying(leader) || reportsNothing(leader));
    return isPlaying(leader) && !reportsNothing(leader) && (!isPlaying(before) || isLoaded());
  };
  const settled = (): boolean => sounds() || !isAvailable(deck.leader);

  try {
    await deck.send(playable.call);
  } catch (error) {
    // Music Assistant has been known to report an error and play all the same.
    if (!sounds() || isPlaying(before))
      return { result: "failed", code: codeOf(error), cause: messageOf(error) };
  }
  if (!(await deck.waitFor(settled, LOADED_LIMIT_MS))) {
    // Some players load new media and stay paused.
    if (deck.leader.state === "paused" && isLoaded() && hasFeature(deck.leader, CAN.play))
      await deck.sendIfPossible(playerCall(deck.leader.id, "media_play"));
    await deck.waitFor(settled, START_LIMIT_MS - LOADED_LIMIT_MS);
  }
  if (deck.leader.state === "buffering" || isFetched()) await deck.waitFor(settled, BUFFERING_LIMIT_MS);
  if (!sounds()) return silence(deck, playable, before);
  if (isBrief) return { result: "playing" };
  await deck.pause(STEADY_MS);
  const holds = sounds() || deck.leader.state === "buffering";
  return holds
    ? { result: "playing" }
    : { result: "failed", code: "no_sound", cause: "It began, and stopped at once." };
}
