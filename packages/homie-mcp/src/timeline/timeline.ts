import { type Caller, type Feed, hours, messageOf, newId, sleep } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { HomeEvent } from "../home/home.js";
import type { Parts } from "../parts.js";
import { absent } from "./absence.js";
import { AdaptiveLighting } from "./adaptive-lighting.js";
import { type AdmissionWorld, admit, type Origin } from "./admission.js";
import { ClockWatch } from "./clock-watch.js";
import {
  type CallFilter,
  type Change,
  type Cue,
  type CueEvent,
  type CueRequest,
  type DeviceReport,
  type FilteredCall,
  groupOf,
  type Levels,
  type Performer,
} from "./cue.js";
import { DeviceNotes } from "./device-notes.js";
import { EFFECT_NAMES } from "./effects.js";
import { FlashLimit } from "./flash-limit.js";
import { GroupControl } from "./group-control.js";
import { Groups } from "./groups.js";
import { type CueFilter, Ledger } from "./ledger.js";
import type { LiveCue } from "./live-cue.js";
import { foundBy } from "./loans.js";
import { Pacer } from "./pacing.js";
import { QuirkBook } from "./quirks.js";
import type { Snapshot } from "./snapshots.js";
import { Tracks } from "./tracks.js";
import { Wakings } from "./wakings.js";

const PRUNE_EVERY = { ms: hours(1), plays: 1000 };

/** The durable owner of all cues. Nothing else in Homie changes a device. */
export class Timeline {
  readonly events: Feed<CueEvent>;
  readonly #world: AdmissionWorld;
  readonly #control: GroupControl;
  readonly #tracks: Tracks;
  readonly #performers = new Map<string, Performer>();
  readonly #filters: CallFilter[] = [];
  readonly #duties: (() => boolean)[] = [];
  readonly #closing = new AbortController();
  readonly #clockWatch: ClockWatch;
  #resumed = false;
  #pruned = { at: 0, plays: 0 };

  /** Stored cues go on at the home's first `connected`. */
  constructor({ store, clock, logger, home, random, config }: Parts) {
    const ledger = new Ledger(store, clock, logger);
    const notes = new DeviceNotes(store, clock, ledger);
    this.events = ledger.events;
    this.#world = {
      clock,
      logger,
      home,
      random,
      ledger,
      notes,
      groups: new Groups(store, clock),
      pacer: new Pacer(clock),
      wakings: new Wakings(clock, ledger),
      flashes: new FlashLimit(clock),
      quirks: new QuirkBook(config.timeline),
      adaptiveLighting: new AdaptiveLighting(home, notes, logger),
      performers: this.#performers,
      staleAfterMs: config.timeline.stale_after,
      filter: (call, about) => this.#filter({ call }, about),
      trackOf: (id) => this.#tracks.get(id),
      trackFor: (id) => this.#tracks.for(id),
      catchUp: (cue, levels) => queueMicrotask(() => this.#catchUp(cue, levels)),
    };
    this.#tracks = new Tracks(this.#world);
    this.#control = new GroupControl(this.#world);
    this.#clockWatch = new ClockWatch(clock, {
      isNeeded: () => !this.idle && !this.#closing.signal.aborted,
      jumped: () => this.#resync(),
    });
    home.events.on((event) => this.#hear(event), this.#closing.signal);
  }

  /** Whether no cue is waiting or playing, and nothing else needs Homie to keep running. */
  get idle(): boolean {
    return this.#world.ledger.size === 0 && !this.#duties.some((isPending) => isPending());
  }

  /**
   * Stores every cue or, if one is refused, none. A set, call or performance with no delay is
   * reported as it was observed; ramps, effects and delayed cues at once, as `scheduled`.
   */
  async play(requests: readonly CueRequest[], origin: Origin): Promise<DeviceReport[]> {
    const reports = admit(this.#world, requests, origin);
    this.#clockWatch.start();
    const sincePruned = this.#world.clock.elapsed() - this.#pruned.at;
    if (++this.#pruned.plays > PRUNE_EVERY.plays || sincePruned > PRUNE_EVERY.ms) this.#prune();
    return reports;
  }

  /** A change of Homie's own that keeps a device within a limit. As with a restore, it needs no approval and releases no cue. */
  async safeguard(entityId: string, change: Change, caller: Caller): Promise<DeviceReport[]> {
    return admit(this.#world, [{ entityId, change, delayMs: 0 }], { caller }, true);
  }

  /** Live, or ended and not yet forgotten. */
  cue(id: string): Cue | undefined {
    const cue = this.#world.ledger.find(id);
    return cue && { ...cue };
  }

  cues(filter?: CueFilter): Cue[] {
    return this.#world.ledger.list(filter).map((cue) => ({ ...cue }));
  }

  /** Devices stay as they are. Returns the cues that were still waiting or playing. */
  cancel(cueIds: readonly string[]): Cue[] {
    const cues = [...new Set(cueIds)].flatMap((id) => this.#world.ledger.get(id) ?? []);
    this.#control.cancel(cues, "It was cancelled.");
    return cues.map((cue) => ({ ...cue }));
  }

  /** The id of a new group for cues that are no run, and that nobody need stop. */
  newGroup(): string {
    return this.#world.groups.update(newId("group"), { endsWithCues: true }).id;
  }

  /** Undefined for a group that never had a cue, or has been forgotten. */
  group(
    id: string,
  ): { paused: boolean; stopped: boolean; entityIds: string[]; released: string[] } | undefined {
    const group = this.#world.groups.get(id);
    if (!group) return undefined;
    const entityIds = [...group.members.keys()];
    const released = entityIds.filter((entityId) => group.members.get(entityId)?.released);
    return { paused: group.pausedAt !== undefined, stopped: group.stopped === true, entityIds, released };
  }

  /** Whether the group has had a cue whose purpose is security. */
  secures(id: string | undefined): boolean {
    return this.#world.groups.get(id)?.secures === true;
  }

  /** The device as it was before this group or an open loan changed it. Undefined if neither has. */
  found(entityId: string, groupId: string): Snapshot | undefined {
    return foundBy(this.#world.groups, entityId, groupId);
  }

  /** Ramps, effects and delayed cues stand still. Sound plays on, and a direct set, call or performance still plays. */
  pauseGroup(id: string): void {
    this.#control.pause(id);
  }

  resumeGroup(id: string): void {
    this.#control.resume(id);
  }

  /** Later by so much real time, or sooner if it is negative. */
  shiftGroup(id: string, byMs: number): void {
    this.#control.shift(id, byMs);
  }

  /** Cancels its cues at once, and silences its sound. Only borrowed devices go back. It takes no more cues. */
  stopGroup(id: string): Promise<void> {
    return this.#control.stop(id);
  }

  /** Stops it, and puts back every device that no person has taken. */
  restoreGroup(id: string): Promise<DeviceReport[]> {
    return this.#control.restore(id);
  }

  /** Takes a device from its cues and groups, as a change by hand does. */
  release(entityId: string, note: string): void {
    this.#tracks.get(entityId)?.custody.release(note);
  }

  /** Lets a group have new cues on its released devices, or on one of them, because a person asked. */
  reclaim(id: string, entityId?: string): void {
    const { groups } = this.#world;
    for (const [memberId, member] of groups.get(id)?.members ?? [])
      if (member.released && (entityId ?? memberId) === memberId)
        groups.save(Object.assign(member, { released: false }));
  }

  /** What an `effect` change may name on this lamp. */
  effectsOf(entity: Entity): string[] {
    return [...EFFECT_NAMES, ...this.#world.quirks.nativeEffects(entity)];
  }

  addPerformer(performer: Performer): void {
    this.#performers.set(performer.name, performer);
  }

  /** Work outside any cue that keeps the timeline from being idle. */
  addDuty(isPending: () => boolean): void {
    this.#duties.push(isPending);
  }

  addFilter(filter: CallFilter): void {
    this.#filters.push(filter);
  }

  /** Counts a screen's change as a flash in its room, and waits first if the room has had its three this second. */
  async countFlash(entityId: string, signal: AbortSignal = this.#closing.signal): Promise<void> {
    const { flashes, home, clock } = this.#world;
    const swings = [{ entity: home.entity(entityId) ?? absent(entityId), direction: "blink" as const }];
    while (!signal.aborted && flashes.waitMs(swings, true) > 0)
      await sleep(clock, flashes.waitMs(swings, true), signal);
    if (!signal.aborted) flashes.count(swings);
  }

  /** Cues stay in the store, and go on at the next start. */
  close(): void {
    this.#closing.abort();
    this.#clockWatch.stop();
    this.#control.close();
    this.#world.notes.flush();
    this.#world.ledger.close();
    this.#world.pacer.close();
    this.#tracks.close();
  }

  #filter(start: FilteredCall, about: Parameters<CallFilter>[1]): FilteredCall {
    return this.#filters.reduce((sofar, filter) => {
      const { call, note, before = [] } = filter(sofar.call, about);
      return {
        call,
        note: [sofar.note, note].filter(Boolean).join(" "),
        before: [...(sofar.before ?? []), ...before],
      };
    }, start);
  }

  #hear(event: HomeEvent): void {
    if (event.type === "connected") {
      if (!this.#resumed) {
        this.#resumed = true;
        this.#prune();
        this.#tracks.resume();
      }
      this.#resync();
      this.#control.finishStops();
    }
    if (event.type === "layout") this.#tracks.noticeRemoved();
    if (event.type === "state" && this.#tracks.observe(event)) this.#control.finishStops();
  }

  #resync(): void {
    this.#tracks.resync();
    this.#clockWatch.start();
  }

  #catchUp(cue: LiveCue, to: Levels): void {
    if (this.#closing.signal.aborted) return;
    const request: CueRequest = { entityId: cue.entityId, change: { type: "set", to }, delayMs: 0 };
    this.play([request], { caller: cue.caller, group: groupOf(cue) }).catch((error: unknown) =>
      this.#world.logger.warn(`${cue.entityId} could not catch up: ${messageOf(error)}`),
    );
  }

  #prune(): void {
    const { ledger, groups, clock } = this.#world;
    this.#pruned = { at: clock.elapsed(), plays: 0 };
    ledger.safely(() => {
      ledger.prune();
      for (const id of groups.prune((group) => ledger.list({ group }).length > 0))
        this.#tracks.get(id)?.wake();
    });
  }
}
