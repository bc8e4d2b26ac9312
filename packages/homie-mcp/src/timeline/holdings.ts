import type { Levels, Outcome, Performer } from "./cue.js";
import type { DeviceNotes } from "./device-notes.js";
import type { Member } from "./groups.js";
import { type LiveCue, SLACK_MS } from "./live-cue.js";
import { isOnLoan, isOwed, setsForKeeps } from "./loans.js";
import { SAME_OCCASION_MS } from "./release.js";
import { settingsOf } from "./settings.js";
import type { Snapshot } from "./snapshots.js";
import type { Playing } from "./watcher.js";
import type { Device, World } from "./world.js";

export interface HoldingsHooks {
  /** The device's live cues. */
  cues(): LiveCue[];
  /** Its performances whose stages are open. */
  staged(): LiveCue[];
}

/** What one device is part of: its cues, its performances and its places in groups. */
export class Holdings {
  constructor(
    private readonly device: Device,
    private readonly world: World & { notes: DeviceNotes },
    private readonly hooks: HoldingsHooks,
  ) {}

  /** Its places in groups that go on. */
  get members(): Member[] {
    return this.world.groups.holding(this.device.id).filter(({ group }) => !group.stopped);
  }

  get playingCues(): LiveCue[] {
    return this.hooks.cues().filter((cue) => cue.status === "playing");
  }

  /** Whether anything would care about a change made while Homie is not running. */
  get isHeld(): boolean {
    const isLasting = (cue: LiveCue): boolean => !cue.direct || cue.endsAt > cue.startsAt;
    return this.hooks.cues().some(isLasting) || this.world.groups.holding(this.device.id).length > 0;
  }

  /** Whether a run, a ramp or an effect has the device now. */
  get isPlayed(): boolean {
    const cues = this.hooks.cues();
    const lasts = ({ group, snapshot }: Member): boolean =>
      snapshot !== undefined && (!group.endsWithCues || cues.some((cue) => cue.group === group.id));
    const isUnderway = ({ startsAt, endsAt }: LiveCue): boolean =>
      endsAt > startsAt && startsAt <= this.world.clock.now() + SLACK_MS;
    return cues.some(isUnderway) || this.members.some(lasts);
  }

  get playing(): Playing {
    const cues = this.playingCues;
    if (cues.some(({ change }) => change.type === "perform")) return "performing";
    if (cues.some((cue) => cue.native)) return "native_effect";
    const members = this.members.filter((member) => member.snapshot);
    const performed = [
      ...this.hooks.staged(),
      ...members.flatMap((member) => Object.values(member.performed)),
    ];
    if (performed.some((cue) => this.#isContinuous(cue) && cue.status !== "failed")) return "continuous";
    if (performed.length > 0 && performed.every((cue) => this.#performerOf(cue)?.judgesOff)) return "watched";
    return cues.length + members.length + performed.length > 0 ? "something" : undefined;
  }

  /** Notes a starting cue in its group, whose first on this device takes the snapshot. */
  starting(cue: LiveCue, now: Levels): void {
    const { groups } = this.world;
    const performer = cue.change.type === "perform" ? cue.change.performer : undefined;
    if (performer !== undefined) this.#forgetPerformances(performer);
    const member = groups.memberOf(cue);
    if (setsForKeeps(groups, cue)) this.#endLoans(isOnLoan);
    if (!member) return;
    if ((member.snapshot?.state ?? "unavailable") === "unavailable")
      member.snapshot = this.#endLoans(isOwed) ?? this.#snapshot(now);
    member.borrowed ||= cue.borrows;
    member.cue = cue;
    if (performer !== undefined) member.performed[performer] = cue;
    this.save(member);
  }

  /** Returns whether the performance decides if there is anything to hear: speech over music does not. */
  performed(cue: LiveCue, { status }: Outcome): boolean {
    const member = this.world.groups.memberOf(cue);
    const decides =
      this.#isContinuous(cue) || !this.hooks.staged().some((other) => this.#isContinuous(other));
    if (member && decides) this.save(Object.assign(member, { silent: status === "failed" }));
    return decides;
  }

  /** Whether this is a volume ramp for sound that has failed on this device: its group's, or its caller's latest. */
  isSilenced(cue: LiveCue, now: Levels): boolean {
    const volume = cue.change.type === "ramp" ? cue.change.to.volume : undefined;
    if (volume === undefined || this.device.entity().state === "playing") return false;
    if (cue.group !== undefined) return this.world.groups.memberOf(cue)?.silent === true;
    const hasFailed = (music: LiveCue): boolean =>
      this.#isContinuous(music) &&
      music.status === "failed" &&
      music.caller.name === cue.caller.name &&
      cue.startsAt - music.startsAt < SAME_OCCASION_MS;
    return volume > (now.volume ?? 0) && this.hooks.staged().some(hasFailed);
  }

  save(member: Member): void {
    this.world.ledger.safely(() => this.world.groups.save(member));
  }

  #snapshot(levels: Levels): Snapshot {
    const { notes, clock } = this.world;
    const entity = this.device.entity();
    const lastLit = levels.brightness === 0 ? notes.of(entity.id).lastLit : undefined;
    return { state: entity.state, levels, lastLit, settings: settingsOf(entity), takenAt: clock.now() };
  }

  /** Those loans will not be given back. Returns how the device was before them. */
  #endLoans(which: (member: Member) => boolean): Snapshot | undefined {
    const loans = this.world.groups.holding(this.device.id).filter(which);
    const before = loans.find(({ snapshot }) => snapshot?.state !== "unavailable")?.snapshot;
    for (const loan of loans) this.save(Object.assign(loan, { snapshot: undefined, borrowed: undefined }));
    return before;
  }

  #performerOf({ change }: LiveCue): Performer | undefined {
    return change.type === "perform" ? this.world.performers.get(change.performer) : undefined;
  }

  #isContinuous(cue: LiveCue): boolean {
    return this.#performerOf(cue)?.continuous === true;
  }

  /** What a newer performance replaces is no longer its group's to stop. */
  #forgetPerformances(performer: string): void {
    for (const member of this.world.groups.members()) {
      if (member.performed[performer]?.entityId !== this.device.id) continue;
      delete member.performed[performer];
      this.save(member);
    }
  }
}
