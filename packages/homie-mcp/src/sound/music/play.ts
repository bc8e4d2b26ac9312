import { quote } from "@homie/core";
import { hasFeature } from "../../home/entity.js";
import type { Deck } from "../deck.js";
import { CAN } from "../player.js";
import type { Playable } from "../sources/source.js";
import { BY_NAME, type Candidate, signInFix } from "./candidates.js";
import { type Start, start } from "./confirm.js";
import { marksOf, originOf, type Playing } from "./our-music.js";
import type { MusicData } from "./request.js";

export interface Played {
  /** What plays. Absent if nothing does. */
  playable?: Playable;
  /** It was sent to a player that cannot confirm it. */
  unseen?: boolean;
  /** A sentence for each thing that went wrong on the way, with its fix. */
  troubles: string[];
  /** Of the last failure. */
  code?: string;
}

// Past this, only what needs no music service is tried: the person is waiting to be woken.
const SERVICES_BUDGET_MS = 5000;
export const ENDS_THE_SEARCH = ["unavailable", "quiet_hours", "volume_limit", "not_allowed", "disconnected"];

function explain(
  { title, source, token, isLocal }: Playable,
  { code, cause }: Extract<Start, { code: string }>,
): string {
  const sentence = cause.replace(/([^.!?])$/, "$1.");
  if (code === "link_not_fetched" || ENDS_THE_SEARCH.includes(code)) return sentence;
  const failure = `${quote(title)} did not play. ${sentence}`;
  if (token || isLocal) return failure;
  if (source === BY_NAME)
    return `${failure} This player cannot look up names: give it a URL under sound.playlists.`;
  if (source === "its URL") return `${failure} Check that the speaker can reach that address.`;
  return `${failure} ${signInFix(source)}`;
}

/** A folder starts at a new file each round, and in a new order if shuffled. */
function arranged(playable: Playable, { round = 0, shuffle }: MusicData, random: () => number): Playable {
  if (!playable.rest?.length) return playable;
  const files = [playable.call, ...playable.rest];
  const place = (index: number): number =>
    shuffle ? random() : (index + files.length - (round % files.length)) % files.length;
  const order = files
    .map((call, index) => ({ call, place: place(index) }))
    .sort((one, other) => one.place - other.place);
  const [call = playable.call, ...rest] = order.map((file) => file.call);
  return { ...playable, call, rest };
}

/** It is noted as ours before it is sent, so that a stop in the next instant still finds it. */
async function attempt(deck: Deck, playable: Playable, data: MusicData): Promise<Start> {
  const { ours, context } = deck.parts;
  const { entityId } = deck.cue;
  const { repeat, shuffle } = deck.leader.attributes;
  const earlier = ours.last(entityId);
  const wasOn = ours.on(deck.speaker)?.marks !== undefined && deck.leader.state === "playing";
  const playing: Playing = {
    entityId,
    origin: originOf(deck.cue),
    data,
    playable,
    startedAt: context.clock.now(),
    modesBefore: earlier?.origin.group ? earlier.modesBefore : { repeat, shuffle },
  };
  ours.keep(playing);
  const isRepeat = wasOn && JSON.stringify(earlier?.playable.call) === JSON.stringify(playable.call);
  const started: Start = isRepeat ? { result: "playing" } : await start(deck, playable);
  if (deck.aborted) return started;
  if (started.result === "playing") {
    for (const { id } of deck.members) ours.forget(id);
    ours.keep({ ...playing, marks: marksOf(deck.speaker, playable) });
  } else if (started.result === "failed") {
    const tookIt = deck.speaker.attributes.media_content_id === playable.call.data?.media_content_id;
    if (tookIt) ours.keep({ ...playing, marks: marksOf(deck.speaker, playable) });
    else if (earlier) ours.keep(earlier);
    else ours.forget(entityId);
  }
  return started;
}

async function enqueueRest(deck: Deck, { rest = [] }: Playable): Promise<void> {
  if (!hasFeature(deck.leader, CAN.enqueue)) return;
  for (const call of rest)
    if (deck.aborted || !(await deck.sendIfPossible({ ...call, data: { ...call.data, enqueue: "add" } })))
      return;
}

/** Tries each candidate until one is seen to play. */
export async function playFirst(
  deck: Deck,
  candidates: AsyncIterable<Candidate>,
  data: MusicData,
): Promise<Played> {
  const { clock, random } = deck.parts.context;
  const played: Played = { troubles: [] };
  let spentMs = 0;
  let linkFailed = false;
  for await (const { playable: found, isNamed, missing, isBlind } of candidates) {
    if (deck.aborted) break;
    if (missing) played.troubles.push(missing);
    if (!found || (found.token ? linkFailed : !found.isLocal && spentMs > SERVICES_BUDGET_MS)) continue;
    const playable = arranged(found, data, random);
    const began = clock.elapsed();
    const started = await attempt(deck, playable, data);
    if (started.result === "playing") {
      await enqueueRest(deck, playable);
      return { ...played, playable };
    }
    // An alarm goes on to Homie's own link, whose fetch can be seen.
    if (started.result === "unseen" && !isBlind && deck.cue.purpose !== "wake_up")
      return { ...played, playable, unseen: true };
    if (playable.token) linkFailed = true;
    else spentMs += clock.elapsed() - began;
    played.code = started.code;
    const ends = ENDS_THE_SEARCH.includes(started.code);
    if (isNamed || !isBlind || ends) played.troubles.push(explain(playable, started));
    if (ends) break;
  }
  return played;
}
