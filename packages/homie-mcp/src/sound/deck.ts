import { HomieError, sleep } from "@homie/core";
import { type Entity, hasFeature } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { CAN, playerCall } from "../home/players.js";
import type { Cue, Stage } from "../timeline/cue.js";
import { assertGroupAllowed } from "./group-policy.js";
import { assertNotSilenced, volumeLimit } from "./limits.js";
import type { SoundParts } from "./parts.js";
import { leaderOf, playsUrlsOnly, soundingWith } from "./player.js";

// Home Assistant waits on an integration for as long as it takes, and an alarm cannot.
const CALL_LIMIT_MS = 6000;

/** One cue's hold on its speaker: commands go through the timeline, and what is read is always fresh. */
export class Deck {
  #speaker: Entity;

  constructor(
    readonly parts: SoundParts,
    readonly cue: Cue,
    readonly stage: Stage,
  ) {
    const speaker = parts.context.home.entity(cue.entityId);
    if (!speaker) throw new HomieError("unknown_target", `${cue.entityId} is no longer in Home Assistant.`);
    this.#speaker = speaker;
  }

  get speaker(): Entity {
    this.#speaker = this.parts.context.home.entity(this.cue.entityId) ?? this.#speaker;
    return this.#speaker;
  }

  /** Playback is the leader's; volume is each speaker's own. */
  get leader(): Entity {
    return leaderOf(this.parts.context.home, this.speaker);
  }

  get members(): Entity[] {
    return soundingWith(this.parts.context.home, this.speaker);
  }

  get aborted(): boolean {
    return this.stage.signal.aborted;
  }

  /** Throws if this speaker may make no sound now, so that a refusal touches nothing. */
  assertMaySound(): void {
    const { context } = this.parts;
    assertGroupAllowed(context, this.speaker, this.cue.caller);
    for (const member of this.members)
      assertNotSilenced(member, volumeLimit(context, member, this.cue.purpose));
  }

  async send(call: ServiceCall, extraMs = 0): Promise<void> {
    const ready = await this.#resolved(call);
    const { contextId } = await this.stage.send(ready, CALL_LIMIT_MS + extraMs);
    this.parts.ours.noteOwnCall(contextId);
  }

  /** Home Assistant's own players turn its media ids into URLs. A browser screen needs that done for it. */
  async #resolved(call: ServiceCall): Promise<ServiceCall> {
    const id = call.data?.media_content_id;
    if (!playsUrlsOnly(this.speaker) || typeof id !== "string" || !id.startsWith("media-source://"))
      return call;
    const message = { type: "media_source/resolve_media", media_content_id: id };
    const { url } = await this.parts.context.home.send<{ url: string }>(message, CALL_LIMIT_MS);
    return { ...call, data: { ...call.data, media_content_id: url } };
  }

  /** For a step that the music can do without. */
  sendIfPossible(call: ServiceCall): Promise<boolean> {
    return this.send(call).then(
      () => true,
      () => false,
    );
  }

  /** Sets `shuffle` or `repeat`, if the leader has it and it differs. */
  async setMode(mode: "shuffle" | "repeat", value: unknown): Promise<void> {
    const { leader } = this;
    if (value !== undefined && hasFeature(leader, CAN[mode]) && leader.attributes[mode] !== value)
      await this.sendIfPossible(playerCall(leader.id, `${mode}_set`, { [mode]: value }));
  }

  /** By the gentlest means that the leader has. */
  async silence(): Promise<void> {
    const { leader } = this;
    const means = [
      [CAN.stop, "media_stop"],
      [CAN.pause, "media_pause"],
      [CAN.turnOff, "turn_off"],
    ] as const;
    for (const [feature, service] of means)
      if (hasFeature(leader, feature) && (await this.sendIfPossible(playerCall(leader.id, service)))) return;
  }

  /** Whether `seen` held, now or within the limit. It is asked again at each new state and each fetch of a link. */
  async waitFor(seen: () => boolean, limitMs: number): Promise<boolean> {
    if (seen()) return true;
    const { context, links } = this.parts;
    const over = new AbortController();
    let wasSeen = false;
    const look = (): void => {
      wasSeen = seen();
      if (wasSeen) over.abort();
    };
    context.home.events.on(look, over.signal);
    links.fetches.on(look, over.signal);
    this.stage.signal.addEventListener("abort", () => over.abort(), { signal: over.signal });
    if (!this.aborted) await sleep(context.clock, limitMs, over.signal);
    over.abort();
    return wasSeen;
  }

  /** A pause that is part of the performance, and so is shortened with its group's speed. */
  pause(ms: number): Promise<void> {
    return sleep(this.parts.context.clock, ms / this.cue.speed, this.stage.signal);
  }
}
