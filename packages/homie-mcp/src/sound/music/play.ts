import { quote } from "@homie/core";
import { hasFeature } from "../../home/entity.js";
import { CAN } from "../../home/players.js";
import type { Deck } from "../deck.js";
import { contentOf, isPlaying } from "../player.js";
import { queueLengthOf } from "../sources/music-assistant.js";
import type { Playable } from "../sources/source.js";
import { type Candidate, fixFor } from "./candidates.js";
import { type Start, start } from "./confirm.js";
import { marksOf, originOf, type Playing } from "./our-music.js";
import { type MusicData, withoutSecrets } from "./request.js";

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
export const ENDS_THE_SEARCH = ["unavailable", "quiet_hours", "volume_limit", "denied", "disconnected"];

function explain(playable: Playable, { code, cause }: Extract<Start, { code: string }>): string {
  // Home Assistant's errors quote what they were sent.
  const sentence = cause.replace(/\w+:\/\/\S+/g, withoutSecrets).replace(/([^.!?])$/, "$1.");
  if (code === "link_not_fetched" || ENDS_THE_SEARCH.includes(code)) return sentence;
  return `${quote(playable.title)} did not play. ${sentence} ${fixFor(playable)}`.trim();
}

/** Our music that is playing now, if it is this very thing. */
export function alreadyOn(
  { parts, speaker, leader }: Deck,
  playable: Playable | undefined,
): Playing | undefined {
  const playing = parts.ours.on(speaker);
  const identity = (one: Playable | undefined): string => JSON.stringify(one?.sound ?? one?.call);
  return playing?.marks && isPlaying(leader) && identity(playing.playable) === identity(playable)
    ? playing
    : undefined;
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

/** It is noted as ours before it is sent, and stays so on a silent player: a stop must find one that starts late. */
async function attempt(deck: Deck, playable: Playable, data: MusicData): Promise<Start> {
  const { ours, context } = deck.parts;
  const { entityId } = deck.cue;
  const { repeat, shuffle } = deck.leader.attributes;
  const earlier = ours.last(entityId);
  const [same, wasPlaying] = [alreadyOn(deck, playable), isPlaying(deck.leader)];
  const playing: Playing = {
    entityId,
    origin: originOf(deck.cue),
    data,
    playable,
    startedAt: context.clock.now(),
    modesBefore: earlier?.origin.group ? earlier.modesBefore : { repeat, shuffle },
  };
  if (same) {
    ours.keep({ ...same, origin: playing.origin, data });
    return { result: "playing" };
  }
  ours.keep(playing);
  const started = await start(deck, playable);
  if (deck.aborted || started.result === "unseen") return started;
  if (started.result === "playing" || contentOf(deck.speaker) === playable.call.data?.media_content_id) {
    for (const { id } of deck.members) if (id !== entityId) ours.forget(id);
    const queueLength = playable.isLocal ? undefined : await queueLengthOf(context.home, deck.leader);
    if (!deck.aborted) ours.keep({ ...playing, marks: marksOf(deck.speaker, playable), queueLength });
  } else if (wasPlaying && isPlaying(deck.leader)) {
    if (earlier) ours.keep(earlier);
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
  const failedSources = new Set<string>();
  for await (const { playable: found, isNamed, missing, isBlind, isListed } of candidates) {
    if (deck.aborted) break;
    if (missing) played.troubles.push(missing);
    if (!found || (found.token ? linkFailed : !found.isLocal && spentMs > SERVICES_BUDGET_MS)) continue;
    const playable = arranged(found, data, random);
    const began = clock.elapsed();
    const isNew = !alreadyOn(deck, playable);
    const started = await attempt(deck, playable, data);
    if (started.result === "playing") {
      if (isListed) deck.parts.record.clear(deck.leader.id, playable.source);
      if (isNew) await enqueueRest(deck, playable);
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
    // One bad evening counts once, however many of the source's playlists were tried.
    if (isListed && started.result !== "unseen" && !deck.aborted && !failedSources.has(playable.source)) {
      failedSources.add(playable.source);
      deck.parts.record.failed(deck.leader.id, playable.source);
    }
  }
  return played;
}
