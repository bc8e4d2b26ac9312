import { type Cancel, every, messageOf, minutes, quote } from "@homie/core";
import { type Entity, isAvailable, numberAttribute } from "../../home/entity.js";
import type { Cue, CueRequest } from "../../timeline/cue.js";
import { volumeLimit } from "../limits.js";
import { BED_SECONDS } from "../media/wav.js";
import type { SoundParts } from "../parts.js";
import { isPlaying, isSounding, positionOf, volumeOf } from "../player.js";
import { isSpotify } from "../sources/spotify.js";
import { handOver, whyUnavailable, writeAs } from "./again.js";
import { signInFix } from "./candidates.js";
import { isStillOn, type Playing } from "./our-music.js";
import { isMusic, musicDataOf, musicRequest } from "./request.js";

// Players go idle for a moment between tracks, and buffer for longer.
const GRACE_MS: Readonly<Record<string, number>> = { idle: 3000, unavailable: 3000, buffering: 5000 };
const NEAR_THE_END_SECONDS = 5;
const SHORTEST_ROUND_MS = 5000;

/** A command through Home Assistant brings a context of its own, where a device's doing keeps the last one or has no author. */
const wasCommanded = (before: Entity, { context }: Entity): boolean =>
  context.id !== before.context.id && (context.userId !== undefined || context.parentId !== undefined);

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
  /** Links that were playing before this process began, and whose stream therefore broke. */
  readonly #interrupted: Set<Playing>;

  constructor(private readonly parts: SoundParts) {
    this.#interrupted = new Set(parts.ours.all().filter(({ playable }) => playable.token));
  }

  start(closing: AbortSignal): void {
    const { home, clock, config, timeline } = this.parts.context;
    home.events.on((event) => {
      if (event.type === "connected") this.#connected();
      if (event.type === "state" && !event.missed && event.previous)
        this.#changed(event.previous, event.entity);
    }, closing);
    timeline.events.on(({ type, cue, report }) => {
      if (type === "cue_failed" && report.code === "unavailable" && isMusic(cue)) this.#unreachable(cue);
    }, closing);
    const stopChecking =
      config.sound.quiet_hours.length > 0 ? every(clock, minutes(1), () => this.#quieten()) : undefined;
    closing.addEventListener("abort", () => {
      stopChecking?.();
      for (const cancel of this.#timers.values()) cancel();
    });
  }

  /** After a restart, a silent speaker is started again only if its run still has plans for it. */
  #connected(): void {
    const { home, timeline } = this.parts.context;
    for (const playing of this.#interrupted) {
      const { entityId, origin } = playing;
      if (home.entity(entityId)?.state !== "idle" || !origin.group) continue;
      const planned = timeline.cues({ group: origin.group, entityId });
      if (planned.some(({ status }) => status === "waiting" || status === "playing"))
        this.#recover(playing, true);
      this.#interrupted.delete(playing);
    }
  }

  /** The speaker was gone when its cue fell due. An expired Spotify sign-in looks like this. */
  #unreachable(cue: Cue): void {
    const speaker = this.parts.context.home.entity(cue.entityId);
    if (!speaker || !(cue.group || isSpotify(speaker))) return;
    const data = musicDataOf(cue);
    const volume = data.volume ?? this.parts.ours.last(speaker.id)?.data.volume;
    this.#log(handOver(this.parts, speaker, cue, { ...data, volume, because: whyUnavailable(speaker) }));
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
    const wasOurs = wasWaiting || (isSounding(before) && isStillOn(before, playing));
    if (!wasOurs || (isAvailable(after) && wasCommanded(before, after))) return;

    const isOver = ranOut(playing, before, context.clock.now()) || this.#interrupted.has(playing);
    if (!isOver && playing.playable.isLocal && isAvailable(after)) return;
    const look = (): void => {
      this.#timers.delete(after.id);
      if (ours.last(after.id) === playing && !ours.isPerforming(after.id))
        this.#recover(playing, isOver, volumeOf(before));
    };
    this.#timers.set(after.id, context.clock.after(graceMs, look));
  }

  /** The recovery is an ordinary cue of the same group, so its report reaches whoever follows the timeline. */
  #recover(playing: Playing, isOver: boolean, volume?: number): void {
    const { entityId, origin, data, playable } = playing;
    const speaker = this.parts.context.home.entity(entityId);
    this.#interrupted.delete(playing);
    const run = this.parts.context.timeline.group(origin.group ?? "");
    if (!speaker || !run || run.stopped || run.paused || run.released.includes(entityId)) return;
    const again = { ...data, volume: undefined, dip: false, because: undefined };
    if (!isAvailable(speaker)) {
      const because = whyUnavailable(speaker);
      this.#log(handOver(this.parts, speaker, origin, { ...again, volume, because }));
    } else if (isOver) {
      this.#write(playing, musicRequest(entityId, { ...again, round: (data.round ?? 0) + 1 }));
    } else {
      const because = `${quote(playable.title)} stopped by itself. ${signInFix(playable.source)}`;
      this.#write(playing, musicRequest(entityId, { ...again, because, localOnly: true }));
    }
  }

  /** Music that began before quiet hours is turned down when they start. */
  #quieten(): void {
    const { ours, context } = this.parts;
    for (const playing of ours.all()) {
      const speaker = context.home.entity(playing.entityId);
      if (!speaker || !isPlaying(speaker) || !isStillOn(speaker, playing)) continue;
      const { percent, began } = volumeLimit(context, speaker, playing.origin.purpose);
      // Only in their first minute: whoever turns it up by hand after that has the last word.
      if (began && (volumeOf(speaker) ?? 0) > percent)
        this.#write(playing, {
          entityId: speaker.id,
          delayMs: 0,
          change: { type: "set", to: { volume: percent } },
        });
    }
  }

  #write({ origin }: Playing, request: CueRequest): void {
    this.#log(writeAs(this.parts, origin, [request]));
  }

  #log(work: Promise<unknown>): void {
    work.catch((error) =>
      this.parts.context.logger.warn(`Could not keep the music going: ${messageOf(error)}`),
    );
  }
}
