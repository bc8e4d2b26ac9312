import { seconds } from "@homie/core";
import { hasFeature, numberAttribute } from "../../home/entity.js";
import { CAN } from "../../home/players.js";
import type { Cue, Outcome, Performer } from "../../timeline/cue.js";
import { Deck } from "../deck.js";
import { start } from "../music/confirm.js";
import type { SoundParts } from "../parts.js";
import { contentOf, isSounding, volumeCall } from "../player.js";
import { readySpeakers } from "../volume.js";
import { announce } from "./announce.js";
import { CLIP, type Clip, readClip } from "./clip.js";
import { type Interruption, noteInterruption, resumeAfter } from "./interruption.js";

const OVERRUN_MS = seconds(8);

/** A speaker whose music or volume a clip has displaced. If that clip is cut short, the next one, or a stop, puts it back. */
interface Debt {
  interruption: Interruption;
  cue: Cue;
  changedVolume: boolean;
  /** After this, the speaker has long since moved on. */
  lapsesAt: number;
}

/** The clip takes the music's place, and the music is started again afterwards. */
async function interrupt(
  deck: Deck,
  { playable, lengthMs, done, volume }: Clip,
  { interruption, changedVolume }: Debt,
): Promise<Outcome> {
  await readySpeakers(deck, volume ?? (changedVolume ? interruption.volume : undefined));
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
  const after = await resumeAfter(
    deck,
    resumes ? interruption : { ...interruption, wasSounding: false, resume: undefined },
    changedVolume && !wasSwitchedOff,
  );
  const note = [started.result === "playing" ? done : started.cause, after].filter(Boolean).join(" ");
  if (started.result === "playing") return { status: "done", note };
  return started.result === "unseen"
    ? { status: "pending", note }
    : { status: "failed", code: started.code, note };
}

export function clipPerformer(parts: SoundParts): Performer {
  const { clock } = parts.context;
  const debts = new Map<string, Debt>();
  const debtOn = (entityId: string): Debt | undefined => {
    const debt = debts.get(entityId);
    return debt && clock.elapsed() < debt.lapsesAt ? debt : undefined;
  };

  async function perform(deck: Deck): Promise<Outcome> {
    const { speaker, cue } = deck;
    deck.assertMaySound();
    const clip = readClip(deck);
    if (!clip)
      return {
        status: "failed",
        code: "not_supported",
        note: "Spotify plays only its own music. Name the speaker itself.",
      };
    const announces = hasFeature(speaker, CAN.announce);
    const earlier = debtOn(speaker.id);
    const interruption = earlier?.interruption ?? noteInterruption(deck);
    if (!announces && clip.playable.sound && interruption.wasSounding && !interruption.resume)
      return {
        status: "failed",
        code: "busy",
        note: `${speaker.name} is playing something that could not be resumed, so the effect was left out.`,
      };
    const changedVolume = clip.volume !== undefined || earlier?.changedVolume === true;
    const debt = { interruption, cue, changedVolume, lapsesAt: clock.elapsed() + clip.lengthMs + OVERRUN_MS };
    debts.set(speaker.id, debt);
    const outcome = announces ? announce(deck, clip, interruption.volume) : interrupt(deck, clip, debt);
    return outcome.finally(() => {
      if (debts.get(speaker.id) === debt && !deck.aborted) debts.delete(speaker.id);
    });
  }

  /** The clip ends, and music that was not this group's goes on. */
  async function stop(
    deck: Deck,
    { interruption: { resume, ours, volume }, changedVolume }: Debt,
  ): Promise<void> {
    const tookOver = !hasFeature(deck.speaker, CAN.announce);
    if (tookOver) await deck.silence();
    if (changedVolume && volume !== undefined) await deck.sendIfPossible(volumeCall(deck.speaker.id, volume));
    const wasThisGroups = ours !== undefined && ours.origin.group === deck.cue.group;
    if (tookOver && resume && !wasThisGroups) await deck.sendIfPossible(ours?.playable.call ?? resume.call);
  }

  return {
    name: CLIP,
    repeatable: false,
    perform(cue, stage) {
      const deck = new Deck(parts, cue, stage);
      return parts.ours.performing(deck.members, () => perform(deck));
    },
    async stop(cue, stage) {
      const debt = debtOn(cue.entityId);
      if (!debt || debt.cue.group !== cue.group) return;
      debts.delete(cue.entityId);
      const deck = new Deck(parts, cue, stage);
      await parts.ours.performing(deck.members, () => stop(deck, debt));
    },
  };
}
