import { type Entity, isAvailable } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import type { AdaptiveLighting } from "./adaptive-lighting.js";
import { channelsOf } from "./channels.js";
import type { CueEvent, Levels, Outcome } from "./cue.js";
import { finalLevels } from "./curve.js";
import type { DeviceNotes } from "./device-notes.js";
import { leftAlone, unavailable } from "./failures.js";
import type { Member } from "./groups.js";
import { readLevels } from "./levels.js";
import { glides, type LiveCue, movesLevels } from "./live-cue.js";
import { type Release, releasedByHand, releasedByOff } from "./release.js";
import { Watcher, type WatcherHooks } from "./watcher.js";
import type { Device, World } from "./world.js";

export interface CustodyWorld extends World {
  notes: DeviceNotes;
  adaptiveLighting: AdaptiveLighting;
  /** Whether Home Assistant has restarted since this moment on its own clock. */
  restartedSince(updatedAt: number, entityId: string): boolean;
  /** Plays these levels now, in the cue's group. */
  catchUp(cue: LiveCue, levels: Levels): void;
}

export interface CustodyHooks {
  /** The device's live cues. */
  cues(): LiveCue[];
  /** Its performances whose stages are open. */
  staged(): LiveCue[];
  halt(cue: LiveCue): void;
  resync(): void;
  putBack(levels: Levels): void;
}

/** Who has a device: its cues and groups, a person, or, while it is lost, nobody. */
export class Custody {
  readonly #watcher: Watcher;
  #lost = false;
  /** The latest cue to start. */
  #latest: LiveCue | undefined;

  constructor(
    private readonly device: Device,
    private readonly world: CustodyWorld,
    private readonly hooks: CustodyHooks,
  ) {
    this.#watcher = new Watcher(device.entity(), device.echoes, world.clock, {
      abilities: () => device.abilities(),
      playing: () => this.#playing(),
      byHand: () => this.release("Someone changed it by hand."),
      putBack: (levels) => hooks.putBack(levels),
    });
  }

  get inDoubt(): boolean {
    return this.#watcher.inDoubt;
  }

  /** `missed`: it happened while Homie was not connected. */
  observe(entity: Entity, previous: Entity | undefined, missed: boolean): void {
    if (!isAvailable(entity)) {
      if (previous && !isAvailable(previous)) return;
      if (this.device.abilities().wallSwitched && !missed) this.release("It was switched off at the wall.");
      return this.troubled(unavailable(entity));
    }
    const isBack = !previous || !isAvailable(previous);
    if (isBack || (missed && this.#wasReset(entity, previous.updatedAt))) {
      this.device.echoes.clear();
      this.#watcher.accept(readLevels(entity));
      this.hooks.resync();
      if (isBack) this.troubled();
    } else {
      // Reports that were lost with the connection may have been of our last command.
      if (missed) this.#expect(readLevels(previous), this.device.echoes.aim);
      this.#watcher.observe(entity, previous.state);
    }
    if (!missed && this.#isHeld() && !this.hooks.cues().some((cue) => cue.status === "playing")) this.#note();
  }

  /** Judges what became of the device while Homie was not running. */
  resume(): void {
    const entity = this.device.entity();
    const { last } = this.world.notes.of(entity.id);
    if (!isAvailable(entity)) return this.troubled(unavailable(entity));
    if (
      !last ||
      last.state === "unavailable" ||
      last.updatedAt === entity.updatedAt ||
      this.#wasReset(entity, last.updatedAt)
    )
      return;
    // An effect's frames are not written down, so only its being switched off can be told.
    if (last.inEffect && entity.state === "on") return;
    this.#watcher.accept(last.seen);
    this.#expect(last.seen, last.aim);
    this.#watcher.observe(
      entity,
      this.hooks.cues().some((cue) => cue.status === "playing" && !movesLevels(cue))
        ? entity.state
        : last.state,
    );
  }

  /** With no outcome, the trouble is over. */
  troubled(outcome?: Outcome): void {
    if (this.#lost === (outcome !== undefined)) return;
    this.#lost = outcome !== undefined;
    this.#tell(
      outcome ? "device_lost" : "device_rejoined",
      outcome ?? { status: "pending" },
      this.hooks.cues(),
      this.#members(),
    );
    const cue = this.#latest;
    if (outcome || !cue || cue.status !== "failed" || !movesLevels(cue)) return;
    const member = this.world.groups.memberOf(cue);
    const isWanted = member
      ? !member.released && !member.group.stopped
      : this.world.clock.now() - cue.endsAt < this.world.staleAfterMs;
    if (isWanted && !(cue.direct && !glides(cue) && !member)) this.world.catchUp(cue, finalLevels(cue));
  }

  release(note: string): void {
    const { groups, clock, adaptiveLighting } = this.world;
    this.#latest = undefined;
    adaptiveLighting.leave(this.device.id);
    for (const cue of this.hooks.staged()) if (cue.status !== "playing") this.hooks.halt(cue);
    this.#release(
      releasedByHand(this.device.entity(), this.hooks.cues(), groups.holding(this.device.id), clock.now()),
      note,
    );
    if (this.#isHeld()) this.#note();
    this.device.wake();
  }

  switchedOff(off: LiveCue): void {
    if (off.restoring) return;
    const release = releasedByOff(
      off,
      this.device.entity(),
      this.hooks.cues(),
      this.world.groups.holding(this.device.id),
    );
    this.#release(release, `${off.agent ?? off.caller.name} switched it off.`);
  }

  accepted(): void {
    if (!this.hooks.cues().some((cue) => cue.status === "playing")) this.#note();
  }

  starting(cue: LiveCue, now: Levels): void {
    const { groups, notes, ledger } = this.world;
    this.#latest = cue;
    if (cue.direct) this.#watcher.endDoubt();
    const member = groups.memberOf(cue);
    if (cue.change.type === "perform") this.#forgetPerformances(cue.change.performer);
    if (!member) return;
    const { state } = this.device.entity();
    const lastLit = now.brightness === 0 ? notes.of(cue.entityId).lastLit : undefined;
    if ((member.snapshot?.state ?? "unavailable") === "unavailable")
      member.snapshot = { state, levels: now, lastLit };
    member.cue = cue;
    if (cue.change.type === "perform") member.performed[cue.change.performer] = cue;
    ledger.safely(() => groups.save(member));
  }

  sending(call: ServiceCall): void {
    const isLasting = this.#isHeld();
    if (
      call.domain === "light" &&
      call.service === "turn_on" &&
      (isLasting || Object.keys(call.data ?? {}).length > 0)
    )
      this.world.adaptiveLighting.hold(this.device.entity(), this.#isPlayed());
    const inEffect = this.hooks
      .cues()
      .some(({ status, change }) => status === "playing" && change.type === "effect");
    const { last } = this.world.notes.of(this.device.id);
    if (isLasting && !(inEffect && last?.inEffect && last.state === "on")) this.#note();
  }

  review(): void {
    if (this.world.notes.of(this.device.id).keptFromAdapting && !this.#isPlayed())
      this.world.adaptiveLighting.handBack(this.device.id);
  }

  /** Returns whether the performance decides if there is anything to hear. */
  performed(cue: LiveCue, outcome: Outcome): boolean {
    const member = this.world.groups.memberOf(cue);
    const decides =
      this.#isContinuous(cue) || ![...this.hooks.staged()].some((other) => this.#isContinuous(other));
    if (member && decides) {
      member.silent = outcome.status === "failed";
      this.world.ledger.safely(() => this.world.groups.save(member));
    }
    return decides;
  }

  /** Whether this is a volume ramp in a group whose sound has failed on this device. */
  isSilenced(cue: LiveCue): boolean {
    return (
      cue.change.type === "ramp" &&
      cue.channels.includes("volume") &&
      this.world.groups.memberOf(cue)?.silent === true &&
      this.device.entity().state !== "playing"
    );
  }

  close(): void {
    this.#watcher.endDoubt();
  }

  #members(): Member[] {
    return this.world.groups.holding(this.device.id).filter(({ group }) => !group.stopped);
  }

  /** Whether anything would care about a change made while Homie is not running. */
  #isHeld(): boolean {
    const isLasting = (cue: LiveCue): boolean => !cue.direct || cue.endsAt > cue.startsAt;
    return this.hooks.cues().some(isLasting) || this.world.groups.holding(this.device.id).length > 0;
  }

  /** Whether a run, a ramp or an effect has the device now. */
  #isPlayed(): boolean {
    const cues = this.hooks.cues();
    const lasts = ({ group, snapshot }: Member): boolean =>
      snapshot !== undefined && (!group.endsWithCues || cues.some((cue) => cue.group === group.id));
    const isNear = (cue: LiveCue): boolean =>
      cue.status === "playing" || cue.startsAt <= this.world.clock.now() + 1000;
    return cues.some((cue) => cue.endsAt > cue.startsAt && isNear(cue)) || this.#members().some(lasts);
  }

  #isContinuous({ change }: LiveCue): boolean {
    return change.type === "perform" && this.world.performers.get(change.performer)?.continuous === true;
  }

  #playing(): ReturnType<WatcherHooks["playing"]> {
    const playing = this.hooks.cues().filter((cue) => cue.status === "playing");
    if (playing.some(({ change }) => change.type === "perform")) return "performing";
    if (playing.some((cue) => cue.native)) return "native_effect";
    const members = this.#members().filter((member) => member.snapshot);
    const performed = [
      ...this.hooks.staged(),
      ...members.flatMap((member) => Object.values(member.performed)),
    ];
    if (performed.some((cue) => this.#isContinuous(cue) && cue.status !== "failed")) return "continuous";
    return playing.length + members.length + performed.length > 0 ? "something" : undefined;
  }

  /** A device can come out of Home Assistant's restart in any state, with no person involved. */
  #wasReset(entity: Entity, updatedAt: number): boolean {
    return (
      !entity.context.userId && !entity.context.parentId && this.world.restartedSince(updatedAt, entity.id)
    );
  }

  #expect(from: Levels, aim: Levels): void {
    const { echoes } = this.device;
    const lights = this.device.abilities().isLamp && aim.brightness !== 0 && from.brightness === 0;
    if (channelsOf(aim).length > 0) echoes.answered(echoes.sent({ levels: aim, lights, vague: false }, from));
  }

  #note(): void {
    const entity = this.device.entity();
    const inEffect = this.hooks
      .cues()
      .some(({ status, change }) => status === "playing" && change.type === "effect");
    const { state, updatedAt } = entity;
    this.world.notes.update(entity.id, {
      last: { state, updatedAt, seen: readLevels(entity), aim: this.device.echoes.aim, inEffect },
    });
  }

  #forgetPerformances(performer: string): void {
    const { groups, ledger } = this.world;
    for (const member of groups.members()) {
      if (member.performed[performer]?.entityId !== this.device.id) continue;
      delete member.performed[performer];
      ledger.safely(() => groups.save(member));
    }
  }

  #release({ cues, members }: Release, note: string): void {
    const { ledger, groups } = this.world;
    if (cues.length + members.length === 0) return;
    const outcome = leftAlone("released", note);
    this.#tell(
      "device_released",
      outcome,
      cues,
      members.filter(({ group }) => !group.stopped),
    );
    ledger.together(() => {
      for (const member of members)
        ledger.safely(() => groups.save(Object.assign(member, { released: true })));
      for (const cue of cues) ledger.end(cue, "released", outcome);
    });
    for (const cue of [...cues, ...members.flatMap((member) => Object.values(member.performed))])
      this.hooks.halt(cue);
  }

  /** One event for each group concerned, and one for the cues that have none. */
  #tell(
    type: CueEvent["type"],
    outcome: Outcome,
    cues: readonly LiveCue[],
    members: readonly Member[],
  ): void {
    const loose = cues.find((cue) => cue.group === undefined);
    for (const cue of [...members.map((member) => member.cue), ...(loose ? [loose] : [])])
      this.world.ledger.tell(type, cue, outcome);
  }
}
