import { hasFeature } from "../home/entity.js";
import { CAN, playerCall } from "../home/players.js";
import type { Deck } from "./deck.js";
import { heldAt, volumeLimit } from "./limits.js";
import { isMusic } from "./music/request.js";
import { isAsleep, isPlaying, volumeCall, volumeOf } from "./player.js";

// Some speakers round to steps of three, and some truncate.
const TOLERANCE_PERCENT = 3;
const VOLUME_LIMIT_MS = 1500;
const WAKE_LIMIT_MS = 3000;
const DIP_SHARES = [0.75, 0.5, 0.25];
const DIP_STEP_MS = 350;

function membersNotAt(deck: Deck, percent: number, tolerance: number): string[] {
  const { context } = deck.parts;
  return deck.members
    .filter((member) => {
      const wanted = Math.min(percent, volumeLimit(context, member, deck.cue.purpose).percent);
      return (
        hasFeature(member, CAN.setVolume) &&
        !(Math.abs((volumeOf(member) ?? Number.NaN) - wanted) <= tolerance)
      );
    })
    .map(({ id }) => id);
}

async function setVolumes(deck: Deck, entityIds: readonly string[], percent: number): Promise<void> {
  await Promise.all(entityIds.map((id) => deck.sendIfPossible(volumeCall(id, percent))));
}

/** Readies every speaker of the group: the volume first, so that nothing is ever heard at the old one. */
export async function readySpeakers(deck: Deck, percent: number | undefined): Promise<void> {
  if (percent !== undefined) await setVolumes(deck, membersNotAt(deck, percent, 0), percent);
  const { leader } = deck;
  if (isAsleep(leader) && hasFeature(leader, CAN.turnOn)) {
    if (await deck.sendIfPossible(playerCall(leader.id, "turn_on")))
      await deck.waitFor(() => !isAsleep(deck.leader), WAKE_LIMIT_MS);
    // Many ignore a volume while they are off.
    if (percent !== undefined)
      await setVolumes(deck, membersNotAt(deck, percent, TOLERANCE_PERCENT), percent);
  }
  if (percent !== undefined && volumeOf(deck.speaker) !== undefined)
    await deck.waitFor(() => membersNotAt(deck, percent, TOLERANCE_PERCENT).length === 0, VOLUME_LIMIT_MS);
  const { speaker } = deck;
  // Whoever muted it meant it, unless a volume is now asked for.
  if (percent !== undefined && speaker.attributes.is_volume_muted === true && hasFeature(speaker, CAN.mute))
    await deck.sendIfPossible(playerCall(speaker.id, "volume_mute", { is_volume_muted: false }));
}

/** Once it plays: some speakers take a volume only then. Gives a sentence if the volume is not as asked. */
export async function settleVolume(deck: Deck, percent: number | undefined): Promise<string | undefined> {
  if (percent === undefined)
    return deck.speaker.attributes.is_volume_muted === true ? "It is muted." : undefined;
  if (!hasFeature(deck.speaker, CAN.setVolume)) return "Its volume cannot be set.";
  const isOff = (): boolean =>
    volumeOf(deck.speaker) !== undefined &&
    membersNotAt(deck, percent, TOLERANCE_PERCENT).includes(deck.speaker.id);
  if (isOff()) {
    await setVolumes(deck, [deck.speaker.id], percent);
    if (!(await deck.waitFor(() => !isOff(), VOLUME_LIMIT_MS)))
      return `Its volume stayed at ${volumeOf(deck.speaker)}%.`;
  }
  const limit = volumeLimit(deck.parts.context, deck.speaker, deck.cue.purpose);
  return limit.percent < percent ? heldAt(limit) : undefined;
}

/** Lowers what is playing for the length of `work`, then returns to where the speaker's ramps have got to. */
export async function dipping<Result>(deck: Deck, work: () => Promise<Result>): Promise<Result> {
  const { dipped } = deck.parts;
  const levels = new Map<string, number>();
  for (const member of isPlaying(deck.leader) || dipped.has(deck.speaker.id) ? deck.members : []) {
    const level = dipped.get(member.id) ?? volumeOf(member);
    if (level && hasFeature(member, CAN.setVolume)) levels.set(member.id, level);
  }
  const step = async (shares: readonly number[]): Promise<void> => {
    for (const share of levels.size > 0 ? shares : []) {
      if (deck.aborted) return;
      await Promise.all([...levels].map(([id, level]) => setVolumes(deck, [id], Math.max(1, level * share))));
      if (share < 1) await deck.pause(DIP_STEP_MS);
    }
  };
  for (const [id, level] of levels) dipped.set(id, level);
  await step(DIP_SHARES);
  try {
    return await work();
  } finally {
    const wanted = deck.stage.levelsNow().volume;
    if (wanted !== undefined && levels.has(deck.speaker.id)) levels.set(deck.speaker.id, wanted);
    await step([...DIP_SHARES.toReversed().slice(1), 1]);
    const { timeline } = deck.parts.context;
    const next = timeline
      .cues({ entityId: deck.speaker.id })
      .find((cue) => isMusic(cue) && cue.status === "playing");
    if (!deck.aborted || !next) for (const id of levels.keys()) dipped.delete(id);
  }
}
