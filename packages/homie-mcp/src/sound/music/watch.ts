import { type Cancel, minutes, quote } from "@homie/core";
import { type Entity, isAvailable, numberAttribute } from "../../home/entity.js";
import type { Cue } from "../../timeline/cue.js";
import { BED_SECONDS } from "../media/wav.js";
import type { SoundParts } from "../parts.js";
import { isSounding, positionOf, volumeOf } from "../player.js";
import { isSpotify } from "../sources/spotify.js";
import { handOver, warnIfItFails, whyUnavailable, writeAs } from "./again.js";
import { fixFor } from "./candidates.js";
import { isStillOn, type Playing } from "./our-music.js";
import { followOwnership } from "./ownership.js";
import { isMusic, musicDataOf, musicRequest } from "./request.js";

// Players go idle for a moment between tracks, and buffer for longer.
const GRACE_MS: Readonly<Record<string, number>> = { idle: 3000, unavailable: 3000, buffering: 5000 };
const NEAR_THE_END_SECONDS = 5;
const SHORTEST_ROUND_MS = 5000;
const CUT_OFF_MS = minutes(5);

function ranOut({ playable, startedAt }: Playing, before: Entity, nowMs: number): boolean {
  const playedMs = nowMs - startedAt;
  if (playable.token) return playedMs / 1000 > BED_SECONDS - NEAR_THE_END_SECONDS;
  const leftSeconds =
    (numberAttribute(before, "media_duration") ?? Number.NaN) - (positionOf(before, nowMs) ?? Number.NaN);
  return playedMs > SHORTEST_ROUND_MS && leftSeconds < NEAR_THE_END_SECONDS;
}

/**
 * Keeps a run's music going. Paused or off is always a person. Idle is a music service dying, unless
 * someone commanded it or the music needs no service: so a fallback that is stopped stays stopped.
 */
export class MusicWatch {
  readonly #timers = new Map<string, Cancel>();
  /** Music that a restart of Homie, or of its speaker, cut off: until when going idle is put down to that. */
  readonly #cutOff = new Map<Playing, number>();

  constructor(private readonly parts: SoundParts) {
    for (const playing of parts.ours.all()) if (playing.playable.token) this.#noteCutOff(playing);
  }

  start(closing: AbortSignal): void {
    const { home, timeline } = this.parts.context;
    home.events.on((event) => {
      if (event.type === "connected")
        for (const playing of this.#cutOff.keys()) this.#restartIfPlanned(playing);
      if (event.type !== "state" || event.missed || !event.previous) return;
      followOwnership(this.parts, event.previous, event.entity);
      this.#changed(event.previous, event.entity);
    }, closing);
    timeline.events.on(({ type, cue, report }) => {
      if (type === "cue_failed" && report.code === "unavailable" && isMusic(cue)) this.#unreachable(cue);
    }, closing);
    closing.addEventListener("abort", () => {
      for (const cancel of this.#timers.values()) cancel();
    });
  }

  #noteCutOff(playing: Playing): void {
    const now = this.parts.context.clock.elapsed();
    for (const [earlier, until] of this.#cutOff) if (until < now) this.#cutOff.delete(earlier);
    this.#cutOff.set(playing, now + CUT_OFF_MS);
  }

  #wasCutOff(playing: Playing): boolean {
    return (this.#cutOff.get(playing) ?? Number.NEGATIVE_INFINITY) >= this.parts.context.clock.elapsed();
  }

  /** A speaker that is found silent is started again only if its run still has plans for it. */
  #restartIfPlanned(playing: Playing): void {
    const { ours, context } = this.parts;
    const { entityId, origin } = playing;
    if (context.home.entity(entityId)?.state !== "idle" || !origin.group || ours.last(entityId) !== playing)
      return;
    const planned = context.timeline.cues({ group: origin.group, entityId });
    if (
      this.#wasCutOff(playing) &&
      planned.some(({ status }) => status === "waiting" || status === "playing")
    )
      this.#recover(playing, true);
  }

  /** The speaker was gone when its cue fell due. An expired Spotify sign-in looks like this. */
  #unreachable(cue: Cue): void {
    const { ours, context } = this.parts;
    const speaker = context.home.entity(cue.entityId);
    if (!speaker || !(cue.group || isSpotify(speaker))) return;
    const data = musicDataOf(cue);
    const volume = data.volume ?? ours.last(speaker.id)?.data.volume;
    warnIfItFails(
      this.parts,
      handOver(this.parts, speaker, cue, { ...data, volume, because: whyUnavailable(speaker) }),
    );
  }

  #changed(before: Entity, after: Entity): void {
    const { ours, context } = this.parts;
    const playing = ours.last(after.id);
    if (!playing?.marks || before.state === after.state) return;
    const wasWaiting = this.#timers.has(after.id);
    this.#timers.get(after.id)?.();
    this.#timers.delete(after.id);
    const graceMs = GRACE_MS[after.state];
    if (graceMs === undefined || !playing.origin.group || ours.isPerforming(after.id)) return;
    if (!isAvailable(before) && !wasWaiting) return this.#restartIfPlanned(playing);
    const wasOurs = wasWaiting || (isSounding(before) && isStillOn(before, playing));
    if (!wasOurs || (isAvailable(after) && ours.wasCommanded(before, after))) return;

    const mayReplay =
      ranOut(playing, before, context.clock.now()) || this.#wasCutOff(playing) || !isAvailable(before);
    if (!mayReplay && playing.playable.isLocal && isAvailable(after)) return;
    const look = (): void => {
      this.#timers.delete(after.id);
      if (ours.last(after.id) === playing && !ours.isPerforming(after.id))
        this.#recover(playing, mayReplay, volumeOf(before));
    };
    this.#timers.set(after.id, context.clock.after(graceMs, look));
  }

  /** The recovery is an ordinary cue of the same group, so its report reaches whoever follows the timeline. */
  #recover(playing: Playing, mayReplay: boolean, volume?: number): void {
    const { parts } = this;
    const { entityId, origin, data, playable } = playing;
    const { home, timeline } = parts.context;
    const [speaker, run] = [home.entity(entityId), timeline.group(origin.group ?? "")];
    this.#cutOff.delete(playing);
    if (!speaker || home.trouble || !run || run.stopped || run.paused || run.released.includes(entityId))
      return;
    const again = { ...data, volume: undefined, dip: false, because: undefined };
    if (!isAvailable(speaker)) {
      this.#noteCutOff(playing);
      return warnIfItFails(
        parts,
        handOver(parts, speaker, origin, { ...again, volume, because: whyUnavailable(speaker) }),
      );
    }
    const because = `${quote(playable.title)} stopped by itself. ${fixFor(playable)}`.trim();
    const next = mayReplay
      ? { ...again, round: (data.round ?? 0) + 1 }
      : { ...again, because, localOnly: true };
    warnIfItFails(parts, writeAs(parts, origin, [musicRequest(entityId, next)]));
  }
}
