import { isAvailable } from "../../home/entity.js";
import type { CueRequest, Outcome, Performer } from "../../timeline/cue.js";
import { Deck } from "../deck.js";
import type { SoundParts } from "../parts.js";
import { isSounding, reportsNothing } from "../player.js";
import { queueLengthOf } from "../sources/music-assistant.js";

const SILENCE = "silence";
const SILENCE_LIMIT_MS = 2500;

export const silenceRequest = (entityId: string, delayMs: number): CueRequest => ({
  entityId,
  delayMs,
  change: { type: "perform", performer: SILENCE, data: {}, summary: "stop Homie's music" },
});

/** Silences the speaker only if it still has our music on. False if there was nothing of ours to silence. */
export async function silenceOurs(deck: Deck): Promise<boolean> {
  const { ours } = deck.parts;
  const playing = deck.members.map((member) => ours.on(member)).find(Boolean);
  for (const { id } of deck.members) ours.forget(id);
  if (!playing || !isAvailable(deck.speaker)) return false;
  const length = playing.queueLength && (await queueLengthOf(deck.parts.context.home, deck.leader));
  if (length && length !== playing.queueLength) return false;
  // One that was never seen to start may be about to.
  const maySound = isSounding(deck.leader) || reportsNothing(deck.leader) || !playing.marks;
  if (maySound) await deck.silence();
  await deck.setMode("repeat", playing.modesBefore.repeat);
  await deck.setMode("shuffle", playing.modesBefore.shuffle);
  return maySound;
}

async function perform(deck: Deck): Promise<Outcome> {
  if (!(await silenceOurs(deck)))
    return {
      status: "unchanged",
      note: isSounding(deck.leader) ? "What it plays is not Homie's." : "It was silent.",
    };
  if (reportsNothing(deck.leader))
    return { status: "pending", note: "It does not report whether it stopped." };
  const stopped = await deck.waitFor(() => !isSounding(deck.leader), SILENCE_LIMIT_MS);
  return stopped
    ? { status: "done" }
    : { status: "failed", code: "not_confirmed", note: "It is still playing. Stop it by hand." };
}

export const silencePerformer = (parts: SoundParts): Performer => ({
  name: SILENCE,
  repeatable: true,
  silences: true,
  perform: (cue, stage) => perform(new Deck(parts, cue, stage)),
});
