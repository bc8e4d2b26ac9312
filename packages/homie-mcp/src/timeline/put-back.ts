import { type Cancel, minutes } from "@homie/core";
import { type Entity, isAvailable } from "../home/entity.js";
import { occupantOf } from "../screens/occupant.js";
import { isSounding } from "../sound/player.js";
import { type AdmissionWorld, admit } from "./admission.js";
import type { Change, DeviceReport } from "./cue.js";
import { waitFor } from "./expectation.js";
import { failure, isPassing, leftAlone } from "./failures.js";
import type { Member } from "./groups.js";
import { endsOff, isLive } from "./live-cue.js";
import { heirsOf, isOwed, isTakenLater } from "./loans.js";
import { hasWayBack, type Snapshot, STAGES_BACK } from "./snapshots.js";

const RETRIES_MS = [minutes(1), minutes(5), minutes(30)];

const RELEASED = leftAlone("released", "Someone changed it, so it was left as it is.");
const TAKEN = leftAlone("superseded", "Something newer is using it, so it was left as it is.");

/** A lamp that is lit only to get its look back is not left shining until it reports. */
const isOnTheWayToOff = ({ levels }: Snapshot, change: Change): boolean =>
  levels.brightness === 0 && !endsOff(change);

/** Puts devices back as their groups found them. A snapshot is kept until its device was seen to be back. */
export class PutBack {
  readonly #underway = new Map<Member, Promise<DeviceReport>>();
  readonly #retries = new Map<Member, { count: number; cancel: Cancel }>();
  readonly #closing = new AbortController();

  constructor(private readonly world: AdmissionWorld) {}

  /** Resolves once the device is back, or is known to take a while. */
  start(member: Member, wasReleased = member.released): Promise<DeviceReport> {
    const { entityId } = member.cue;
    const underway = this.#underway.get(member);
    if (underway) return underway;
    if (wasReleased) return Promise.resolve({ entityId, ...RELEASED });
    if (member.borrowed) this.#bequeath(member);
    if (isTakenLater(this.world, member)) {
      if (member.borrowed) this.#settle(member);
      return Promise.resolve({ entityId, ...TAKEN });
    }
    const answer = new Promise<DeviceReport>((resolve) => {
      void this.#play(member, resolve)
        .catch((error: unknown) => ({ entityId, ...failure(error) }))
        .then((report) => {
          this.#underway.delete(member);
          this.#conclude(member, report);
          resolve(report);
        });
    });
    this.#underway.set(member, answer);
    return answer;
  }

  /** Gives the device back if it was borrowed and can be reached. Otherwise it stays owed. */
  async ifOwed(member: Member): Promise<void> {
    const track = this.world.trackOf(member.cue.entityId);
    if (!track) return;
    const isDue = (): boolean =>
      !this.#closing.signal.aborted && isOwed(member) && track.isConnected() && isAvailable(track.entity());
    // A player that was found quiet, and plays on after Homie's sound was stopped, has someone else's on.
    const isTheirs = (entity: Entity): boolean => isSounding(entity) && member.snapshot?.state !== "playing";
    if (isDue() && isTheirs(track.entity())) {
      const limitMs = track.abilities().reportDelayMs;
      await waitFor(this.world, track.id, (entity) => !isTheirs(entity), limitMs, this.#closing.signal);
    }
    if (!isDue()) return;
    if (isTheirs(track.entity())) {
      this.#bequeath(member);
      this.#settle(member);
    } else await this.start(member);
  }

  close(): void {
    this.#closing.abort();
    for (const { cancel } of this.#retries.values()) cancel();
  }

  /** A group that found the device on loan must not put it back to the borrower's setting. */
  #bequeath(member: Member): void {
    for (const heir of heirsOf(this.world.groups, member))
      this.#save(Object.assign(heir, { snapshot: member.snapshot }));
  }

  async #play(member: Member, tellPending: (report: DeviceReport) => void): Promise<DeviceReport> {
    const { entityId, caller } = member.cue;
    const { snapshot, released } = member;
    const track = this.world.trackOf(entityId);
    let report: DeviceReport = { entityId, status: "unchanged" };
    if (!track || !snapshot || !hasWayBack(snapshot, track.entity())) return report;
    for (const stage of STAGES_BACK) {
      for (const change of stage(snapshot, track.entity(), track.abilities(), track.mover.believed())) {
        if (member.released !== released && member.borrowed) return { entityId, ...RELEASED };
        if (member.snapshot !== snapshot) return { entityId, ...TAKEN };
        if (member.borrowed && endsOff(change) && occupantOf(track.entity())) continue;
        let [step = report] = await admit(this.world, [{ entityId, change, delayMs: 0 }], { caller }, true);
        if (step.status === "pending" && !isOnTheWayToOff(snapshot, change)) {
          tellPending(step);
          step = await this.#endOf(step);
        }
        if (step.code === "stale") step = { ...step, status: "failed", code: "timeout" };
        if (step.status !== "unchanged" && report.status !== "failed") report = step;
      }
    }
    return report;
  }

  #endOf(pending: DeviceReport): Promise<DeviceReport> {
    const { ledger } = this.world;
    if (this.#closing.signal.aborted)
      return Promise.resolve({ ...pending, status: "failed", code: "cancelled" });
    if (!ledger.get(pending.cueId ?? "")) return Promise.resolve(pending);
    return new Promise((resolve) => {
      const cancel = ledger.events.on(({ cue }) => {
        if (cue.id !== pending.cueId || isLive(cue)) return;
        cancel();
        resolve(cue.report ?? pending);
      });
    });
  }

  #conclude(member: Member, { status, code, note }: DeviceReport): void {
    if (this.#closing.signal.aborted) return;
    if (status !== "failed") return this.#settle(member);
    if (!isOwed(member)) return;
    const { count = 0, cancel } = this.#retries.get(member) ?? {};
    const waitMs = isPassing(code) || code === "not_reached" ? RETRIES_MS[count] : undefined;
    this.world.logger.warn(`${member.cue.entityId} was borrowed, and could not be put back: ${note ?? code}`);
    cancel?.();
    if (waitMs === undefined) return this.#giveUp(member);
    const retry = (): void => void this.ifOwed(member);
    this.#retries.set(member, { count: count + 1, cancel: this.world.clock.after(waitMs, retry) });
  }

  /** One that is out of reach is tried again when it is back. One that keeps refusing is left for a restore. */
  #giveUp(member: Member): void {
    const track = this.world.trackOf(member.cue.entityId);
    this.#retries.delete(member);
    if (track?.isConnected() && isAvailable(track.entity()))
      this.#save(Object.assign(member, { borrowed: undefined }));
  }

  #settle(member: Member): void {
    this.#retries.get(member)?.cancel();
    this.#retries.delete(member);
    this.#save(Object.assign(member, { snapshot: undefined, borrowed: undefined }));
  }

  #save(member: Member): void {
    this.world.ledger.safely(() => this.world.groups.save(member));
  }
}
