import { formatDuration, HomieError, messageOf, seconds, sleep, within } from "@homie/core";
import { isAvailable } from "../home/entity.js";
import { type AdmissionWorld, admit } from "./admission.js";
import { channelsOf, pick } from "./channels.js";
import type { CueRequest, DeviceReport, Levels } from "./cue.js";
import { finalLevels, levelsAt, wantedAt } from "./curve.js";
import { leftAlone } from "./failures.js";
import type { Member } from "./groups.js";
import { LIMITS } from "./limits.js";
import { glides, isOverlay, type LiveCue } from "./live-cue.js";
import { isOwed } from "./loans.js";
import { PutBack } from "./put-back.js";

const SILENCE_LIMIT_MS = seconds(5);
// A stop answers without waiting for a slow device to be back.
const RETURN_WAIT_MS = seconds(1);

/** Pausing, shifting, stopping and restoring a cue group. */
export class GroupControl {
  readonly #putBack: PutBack;

  constructor(private readonly world: AdmissionWorld) {
    this.#putBack = new PutBack(world);
  }

  pause(id: string): void {
    const { groups, clock } = this.world;
    if (groups.get(id)?.pausedAt !== undefined) return;
    const pausedAt = clock.now();
    this.#retime(id, { pausedAt }, (cue) => {
      if (cue.status === "waiting" || glides(cue) || cue.native) cue.pausedAt = pausedAt;
    });
  }

  resume(id: string): void {
    const { groups, clock } = this.world;
    if (groups.get(id)?.pausedAt === undefined) return;
    const nowMs = clock.now();
    this.#retime(id, { pausedAt: undefined }, (cue) => {
      const pausedMs = nowMs - (cue.pausedAt ?? nowMs);
      Object.assign(cue, {
        startsAt: cue.startsAt + pausedMs,
        endsAt: cue.endsAt + pausedMs,
        pausedAt: undefined,
      });
    });
  }

  /** What is still to come moves by so much. A playing ramp goes on from where it is, to end that much later. */
  shift(id: string, byMs: number): void {
    const { ledger, clock } = this.world;
    const nowMs = clock.now();
    const cues = ledger.list({ group: id });
    if (!Number.isFinite(byMs) || cues.some((cue) => cue.startsAt + byMs - nowMs > LIMITS.horizonMs))
      throw new HomieError(
        "limit",
        `A cue cannot start more than ${formatDuration(LIMITS.horizonMs)} ahead. Shift it by less.`,
      );
    // Cues that are skipped over fall due now, a millisecond apart so that they keep their order.
    let skipped = cues.filter(
      (cue) => cue.status === "waiting" && cue.startsAt + byMs < (cue.pausedAt ?? nowMs),
    ).length;
    const playedFrom = skipped + 1;
    this.#retime(id, {}, (cue) => {
      const atMs = cue.pausedAt ?? nowMs;
      if (cue.status === "waiting")
        cue.startsAt = cue.startsAt + byMs < atMs ? atMs - skipped-- : cue.startsAt + byMs;
      else if (cue.change.type === "ramp" && cue.endsAt > atMs)
        [cue.from, cue.startsAt] = [levelsAt(cue, atMs), atMs - playedFrom];
      else if (cue.change.type !== "effect") return;
      cue.endsAt = Math.max(cue.startsAt, cue.endsAt + byMs);
    });
  }

  cancel(cues: readonly LiveCue[], note: string): void {
    const { ledger } = this.world;
    const beneath = this.#beneathEffects(cues);
    ledger.together(() => cues.forEach((cue) => ledger.end(cue, "cancelled", leftAlone("cancelled", note))));
    this.#giveBack(beneath);
    for (const cue of cues) this.world.trackOf(cue.entityId)?.actions.halt(cue);
    for (const entityId of new Set(cues.map((cue) => cue.entityId))) {
      // What lay under a cancelled effect shows again.
      if (cues.some((cue) => cue.entityId === entityId && cue.change.type === "effect"))
        this.world.trackOf(entityId)?.mover.resync();
      this.world.trackOf(entityId)?.wake();
    }
  }

  async stop(id: string): Promise<void> {
    const { ledger, groups, clock } = this.world;
    const beneath = this.#beneathEffects(ledger.list({ group: id }));
    const stopping = this.#stop(id);
    this.#giveBack(new Map([...beneath].filter(([effect]) => !groups.memberOf(effect)?.borrowed)));
    const loans = this.#membersOf(id).filter(isOwed);
    const returned = Promise.all(
      loans.map(async (member) => {
        await stopping.get(member);
        await this.#putBack.ifOwed(member);
      }),
    );
    await Promise.all(stopping.values());
    if (loans.length === 0) return;
    const over = new AbortController();
    await Promise.race([returned, sleep(clock, RETURN_WAIT_MS, over.signal)]);
    over.abort();
  }

  /** Silences and gives back what was stopped while it was out of reach, on each device that is back. */
  finishStops(): void {
    const { groups, home } = this.world;
    for (const member of groups.members()) {
      const entity = home.entity(member.cue.entityId);
      const isUnfinished =
        member.group.stopped && (isOwed(member) || Object.keys(member.performed).length > 0);
      if (isUnfinished && entity && isAvailable(entity))
        void this.#silence(member).then(() => this.#putBack.ifOwed(member));
    }
  }

  /** Where each effect with a duration that is playing would have left its lamp, had it ended now. */
  #beneathEffects(cues: readonly LiveCue[]): Map<LiveCue, Levels> {
    const beneath = new Map<LiveCue, Levels>();
    for (const effect of cues.filter(isOverlay)) {
      const playing = this.world.trackOf(effect.entityId)?.mover.playing ?? [];
      if (!playing.includes(effect)) continue;
      const others = playing.filter((cue) => !isOverlay(cue));
      const levels = { ...finalLevels(effect), ...wantedAt(others, this.world.clock.now()) };
      beneath.set(effect, levels.brightness === 0 ? { brightness: 0 } : pick(levels, effect.channels));
    }
    return beneath;
  }

  /** A lamp is not left frozen in a flash. A cue that goes on shows again by itself. */
  #giveBack(beneath: ReadonlyMap<LiveCue, Levels>): void {
    for (const [{ entityId, caller }, levels] of beneath) {
      const covered = this.world.trackOf(entityId)?.mover.playing.flatMap((cue) => cue.channels) ?? [];
      const to = pick(
        levels,
        channelsOf(levels).filter((channel) => !covered.includes(channel)),
      );
      if (channelsOf(to).length === 0) continue;
      const request: CueRequest = { entityId, change: { type: "set", to }, delayMs: 0 };
      const play = async (): Promise<unknown> => admit(this.world, [request], { caller }, true);
      play().catch((error: unknown) =>
        this.world.logger.warn(`${entityId} was left as its effect had it: ${messageOf(error)}`),
      );
    }
  }

  /** Gives each member's silencing. */
  #stop(id: string): Map<Member, Promise<void>> {
    const { groups, ledger } = this.world;
    ledger.together(() => {
      ledger.safely(() => groups.update(id, { stopped: true }));
      for (const cue of ledger.list({ group: id }))
        ledger.end(cue, "cancelled", leftAlone("cancelled", "Its group was stopped."));
    });
    return new Map(this.#membersOf(id).map((member) => [member, this.#silence(member)]));
  }

  async restore(id: string): Promise<DeviceReport[]> {
    // Stopping hands a lamp back to Adaptive Lighting, whose change must not count as a person's.
    const held = this.#membersOf(id).filter((member) => member.snapshot);
    const released = held.filter((member) => member.released);
    await Promise.all(this.#stop(id).values());
    return Promise.all(held.map((member) => this.#putBack.start(member, released.includes(member))));
  }

  close(): void {
    this.#putBack.close();
  }

  #membersOf(id: string): Member[] {
    return [...(this.world.groups.get(id)?.members.values() ?? [])];
  }

  #retime(id: string, change: { pausedAt?: number }, retime: (cue: LiveCue) => void): void {
    const { ledger, groups } = this.world;
    const cues = ledger.list({ group: id });
    ledger.together(() => {
      ledger.safely(() => groups.update(id, change));
      for (const cue of cues) {
        retime(cue);
        ledger.save(cue);
      }
    });
    for (const entityId of new Set(cues.map((cue) => cue.entityId))) {
      const track = this.world.trackOf(entityId);
      track?.add();
      track?.mover.resync();
      track?.wake();
    }
  }

  async #silence(member: Member): Promise<void> {
    const { clock, performers, logger, groups, ledger } = this.world;
    const track = this.world.trackOf(member.cue.entityId);
    if (!track) return;
    track.actions.haltGroup(member.group.id);
    track.mover.resync();
    track.wake();
    const performed = Object.entries(member.performed);
    if (performed.length === 0 || !track.isConnected()) return;
    member.performed = {};
    ledger.safely(() => groups.save(member));
    const over = new AbortController();
    const stops = performed.map(async ([name, cue]) =>
      performers.get(name)?.stop?.(cue, track.actions.stageOf(cue, over.signal)),
    );
    const late = (): Error => new HomieError("timeout", "It did not answer.");
    await within(clock, SILENCE_LIMIT_MS, Promise.all(stops), late).catch((error: unknown) =>
      logger.warn(`${track.id} could not be stopped: ${messageOf(error)}`),
    );
  }
}
