import { seconds } from "@homie/core";
import { type Entity, isAvailable } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { expectLateReport, wasReset, wasSetOtherwise } from "./absence.js";
import type { AdaptiveLighting } from "./adaptive-lighting.js";
import { channelsOf, readsAll } from "./channels.js";
import type { CueEvent, Levels, Outcome } from "./cue.js";
import { finalLevels, wantedAt } from "./curve.js";
import type { DeviceNotes } from "./device-notes.js";
import { leftAlone, noResponse, unavailable } from "./failures.js";
import { Holdings, type HoldingsHooks } from "./holdings.js";
import { readLevels } from "./levels.js";
import { glides, type LiveCue, movesLevels } from "./live-cue.js";
import { isOnLoan } from "./loans.js";
import { type Release, releasedByHand, releasedByOff } from "./release.js";
import { hasOtherSettings, settingsOf } from "./settings.js";
import { LONGEST_STEP_MS } from "./steps.js";
import { Watcher } from "./watcher.js";
import type { Device, World } from "./world.js";

// Longer than the 30 s at which many integrations poll.
const UNHEARD_LIMIT_MS = seconds(35);
const BY_HAND = "Someone changed it by hand.";

export interface CustodyWorld extends World {
  notes: DeviceNotes;
  adaptiveLighting: AdaptiveLighting;
  /** Plays these levels now, in the cue's group. */
  catchUp(cue: LiveCue, levels: Levels): void;
}

interface CustodyHooks extends HoldingsHooks {
  halt(cue: LiveCue): void;
  resync(): void;
  putBack(levels: Levels): void;
}

/** Who has a device: its cues and groups, a person, or, while it is lost, nobody. */
export class Custody {
  readonly holdings: Holdings;
  readonly #watcher: Watcher;
  #lost = false;
  /** Since when it has been behind its steps, and has reported nothing. */
  #unheardSince: number | undefined;
  /** The latest cue to start. */
  #latest: LiveCue | undefined;

  constructor(
    private readonly device: Device,
    private readonly world: CustodyWorld,
    private readonly hooks: CustodyHooks,
  ) {
    this.holdings = new Holdings(device, world, hooks);
    this.#watcher = new Watcher(device.entity(), device.echoes, world.clock, {
      abilities: () => device.abilities(),
      playing: () => this.holdings.playing,
      byHand: () => this.release(BY_HAND),
      putBack: (levels) => hooks.putBack(levels),
    });
  }

  get inDoubt(): boolean {
    return this.#watcher.inDoubt;
  }

  /** `missed`: it happened while Homie was not connected. */
  observe(entity: Entity, previous: Entity | undefined, missed: boolean): void {
    const { device } = this;
    const wasUnheard = this.#isUnheard();
    this.#unheardSince = undefined;
    if (!isAvailable(entity)) {
      if (previous && !isAvailable(previous)) return;
      this.#watcher.endDoubt();
      if (device.abilities().wallSwitched && !missed) this.release("It was switched off at the wall.");
      return this.troubled(unavailable(entity));
    }
    const isBack = !previous || !isAvailable(previous) || previous.state === "unknown";
    if (isBack || (missed && wasReset(this.world.home, entity, previous))) {
      this.#checkLoan();
      device.echoes.forgetAim();
      this.#watcher.accept(readLevels(entity));
      if (previous?.state !== "unknown") this.hooks.resync();
    } else {
      if (missed) expectLateReport(device, readLevels(previous), device.echoes.aim);
      const isUnasked = device.echoes.live().length === 0 && this.holdings.playingCues.length === 0;
      const isResting = entity.state === previous.state && !/^(opening|closing)$/.test(entity.state);
      if (isUnasked && isResting && hasOtherSettings(entity, settingsOf(previous))) this.release(BY_HAND);
      this.#watcher.observe(entity, previous.state);
    }
    if (isBack || wasUnheard) this.troubled();
    if (!missed && this.holdings.isHeld) this.noteIfAtRest();
  }

  /** Judges what became of the device while Homie was not running. */
  resume(): void {
    const entity = this.device.entity();
    const { last } = this.world.notes.of(entity.id);
    if (!isAvailable(entity)) return this.troubled(unavailable(entity));
    if (!last || last.state === "unavailable" || last.updatedAt === entity.updatedAt) return;
    this.#checkLoan();
    // An effect's frames are not written down, so only its being switched off can be told.
    if (
      wasReset(this.world.home, entity, last) ||
      ((last.inEffect || this.#isInEffect()) && entity.state === "on")
    )
      return;
    if (this.holdings.playingCues.some((cue) => !movesLevels(cue) && !cue.native)) return;
    this.#watcher.accept(last.seen);
    expectLateReport(this.device, last.seen, last.aim);
    // The last step before a kill may not have been noted.
    expectLateReport(
      this.device,
      last.seen,
      wantedAt(this.holdings.playingCues, last.notedAt + 2 * LONGEST_STEP_MS),
    );
    this.#watcher.observe(entity, last.state);
  }

  /** With no outcome, the trouble is over, and the device is given the levels that it missed. */
  troubled(outcome?: Outcome): void {
    const { groups, clock, staleAfterMs } = this.world;
    if (this.#lost === (outcome !== undefined)) return;
    this.#lost = outcome !== undefined;
    const release = { cues: this.hooks.cues(), members: this.holdings.members };
    this.#tell(outcome ? "device_lost" : "device_rejoined", outcome ?? { status: "pending" }, release);
    const cue = this.#latest;
    if (outcome || cue?.status !== "failed" || !movesLevels(cue)) return;
    const member = groups.memberOf(cue);
    const isRecent = clock.now() - cue.endsAt < staleAfterMs;
    const isInRun =
      member && !member.released && !member.group.stopped && (isRecent || !member.group.endsWithCues);
    if (member ? isInRun : isRecent && (glides(cue) || !cue.direct))
      this.world.catchUp(cue, finalLevels(cue));
  }

  release(note: string): void {
    const { groups, clock, adaptiveLighting } = this.world;
    const { id } = this.device;
    this.#latest = undefined;
    adaptiveLighting.leave(id);
    for (const cue of this.hooks.staged()) if (cue.status !== "playing") this.hooks.halt(cue);
    this.#release(
      releasedByHand(this.device.entity(), this.hooks.cues(), groups.holding(id), clock.now()),
      note,
    );
    if (this.holdings.isHeld) this.#note();
    this.device.wake();
  }

  switchedOff(off: LiveCue): void {
    if (off.restoring || off.borrows) return;
    const members = this.world.groups.holding(this.device.id);
    const release = releasedByOff(off, this.device.entity(), this.hooks.cues(), members);
    this.#release(release, `${off.agent ?? off.caller.name} switched it off.`);
  }

  starting(cue: LiveCue, now: Levels): void {
    const entity = this.device.entity();
    const isFirstInGroup = !this.world.groups.memberOf(cue)?.snapshot;
    if (!isAvailable(entity)) {
      if (!this.#lost || (cue.group !== undefined && isFirstInGroup))
        this.world.ledger.tell("device_lost", cue, unavailable(entity));
      this.#lost = true;
    }
    this.#latest = cue;
    if (cue.direct) this.#watcher.endDoubt();
    this.holdings.starting(cue, now);
  }

  sending({ domain, service, data = {} }: ServiceCall, isStep: boolean): void {
    const { isHeld } = this.holdings;
    if (isStep) this.#listenForStep();
    if (domain === "light" && service === "turn_on" && (isHeld || Object.keys(data).length > 0))
      this.world.adaptiveLighting.hold(this.device.entity(), this.holdings.isPlayed);
    const { last } = this.world.notes.of(this.device.id);
    if (isHeld && !(last?.inEffect && last.state === "on" && this.#isInEffect()))
      this.#note(isStep ? "soon" : "now");
  }

  review(): void {
    const { notes, adaptiveLighting } = this.world;
    if (notes.of(this.device.id).keptFromAdapting && !this.holdings.isPlayed)
      adaptiveLighting.handBack(this.device.id);
    // A call's own effect is reported while it plays, and must not pass for a hand after a restart.
    const { last } = notes.of(this.device.id);
    const isUnnoted = last && !last.atRest && !this.device.abilities().isLamp && !this.inDoubt;
    if (isUnnoted && isAvailable(this.device.entity()) && this.holdings.isHeld) this.noteIfAtRest();
  }

  /** While a cue plays, each command is noted instead. */
  noteIfAtRest(): void {
    if (this.holdings.playingCues.length === 0) this.#note();
  }

  close(): void {
    this.#watcher.endDoubt();
  }

  /** A borrowed device that was changed out of Homie's sight is not put back. */
  #checkLoan(): void {
    const { groups, notes } = this.world;
    const { id } = this.device;
    if (groups.holding(id).some(isOnLoan) && wasSetOtherwise(this.device, notes.of(id).last))
      this.release(BY_HAND);
  }

  #isUnheard(): boolean {
    return this.world.clock.elapsed() - (this.#unheardSince ?? Number.POSITIVE_INFINITY) >= UNHEARD_LIMIT_MS;
  }

  /** Home Assistant answers "success" for a dead bulb, so a long ramp would otherwise fail only at its end. */
  #listenForStep(): void {
    const { device } = this;
    const seen = readLevels(device.entity());
    const isBehind =
      channelsOf(seen).length > 0 && !readsAll(device.echoes.aim, seen, device.abilities().tolerance);
    if (!isBehind) this.#unheardSince = undefined;
    else if (this.#isUnheard()) this.troubled(noResponse(device.entity()));
    else this.#unheardSince ??= this.world.clock.elapsed();
  }

  #isInEffect(): boolean {
    return this.holdings.playingCues.some(({ change }) => change.type === "effect");
  }

  #note(when?: "now" | "soon"): void {
    const entity = this.device.entity();
    const { state, updatedAt } = entity;
    const last = {
      state,
      updatedAt,
      notedAt: this.world.clock.now(),
      seen: readLevels(entity),
      aim: this.device.echoes.aim,
      settings: settingsOf(entity),
      inEffect: this.#isInEffect(),
      atRest: this.holdings.playingCues.length === 0,
    };
    this.world.notes.update(entity.id, { last }, when);
  }

  #release({ cues, members }: Release, note: string): void {
    const { ledger } = this.world;
    if (cues.length + members.length === 0) return;
    const outcome = leftAlone("released", note);
    this.#tell("device_released", outcome, { cues, members: members.filter(({ group }) => !group.stopped) });
    ledger.together(() => {
      for (const member of members) this.holdings.save(Object.assign(member, { released: true }));
      for (const cue of cues) ledger.end(cue, "released", outcome);
    });
    const performed = members.flatMap((member) => Object.values(member.performed));
    for (const cue of [...cues, ...performed]) this.hooks.halt(cue);
  }

  /** One event for each group concerned, and one for the cues that have none. */
  #tell(type: CueEvent["type"], outcome: Outcome, { cues, members }: Release): void {
    const loose = cues.filter((cue) => cue.group === undefined).slice(0, 1);
    for (const cue of [...members.map((member) => member.cue), ...loose])
      this.world.ledger.tell(type, cue, outcome);
  }
}
