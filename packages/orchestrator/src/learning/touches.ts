import { type Caller, type Cancel, seconds } from "@homie/core";
import type { Bridge, CueEvent, Entity } from "@homie/mcp";
import type { Run } from "../runs/run.js";

// A dimmer is turned too far and then back, and a lamp reports on its way.
const SETTLE_MS = seconds(5);
const ASKED_WITHIN_MS = seconds(15);

/** Someone changed a device of a run, by hand or with a plain request. */
export interface Touch {
  /** As the run had it, and where it came to rest. */
  before: Entity;
  after: Entity;
  at: number;
  /** Absent for a hand. */
  by?: Caller;
}

interface Watched {
  latest: Entity;
  /** The state before the latest, and when that ended. */
  previous?: { entity: Entity; until: number };
  /** Set once it is in a person's hands. */
  takenFrom?: Entity;
  asked?: { by: Caller; at: number; before: Entity };
  settling?: { touch: Omit<Touch, "after">; cancel: Cancel };
}

/** Tells of each change that people make to these devices, once it has settled. The run's own cues are none. */
export class Touches {
  readonly #watched = new Map<string, Watched>();

  constructor(
    private readonly bridge: Bridge,
    private readonly run: Run,
    private readonly touched: (touch: Touch) => void,
  ) {}

  /** `isUnplayed`: the run leaves it alone or dark, so any change to it is someone's. */
  watch(id: string, isUnplayed: boolean): void {
    const latest = this.bridge.home.entity(id);
    if (latest) this.#watched.set(id, { latest, takenFrom: isUnplayed ? latest : undefined });
  }

  stateChanged(entity: Entity): void {
    const device = this.#watched.get(entity.id);
    if (!device) return;
    if (device.latest !== entity)
      [device.previous, device.latest] = [{ entity: device.latest, until: this.bridge.clock.now() }, entity];
    if (device.takenFrom) this.#settle(device, device.takenFrom);
  }

  cueChanged({ type, cue }: CueEvent): void {
    const [device, entity] = [this.#watched.get(cue.entityId), this.bridge.home.entity(cue.entityId)];
    if (!device || !entity) return;
    const at = this.bridge.clock.now();
    if (type === "device_released" && cue.group === this.run.id) {
      device.takenFrom ??= device.previous?.entity ?? entity;
      this.#settle(device, device.takenFrom);
    }
    if (cue.group !== undefined || cue.change.type === "effect") return;
    if (type === "cue_started") {
      // A quick device has obeyed before the news of its cue comes.
      const { previous } = device;
      const before = previous && previous.until >= cue.startsAt ? previous.entity : entity;
      device.asked = { by: cue.caller, at, before };
    }
    // Read at once: the device is still in the run, whose next cue may move it.
    if (type === "cue_ended" && device.asked && !device.takenFrom && cue.change.type !== "perform")
      this.touched({ before: device.asked.before, after: entity, at, by: device.asked.by });
  }

  /** Reads whatever is still settling as it stands. */
  flush(): void {
    for (const device of this.#watched.values()) this.#read(device);
  }

  close(): void {
    for (const { settling } of this.#watched.values()) settling?.cancel();
    this.#watched.clear();
  }

  #settle(device: Watched, before: Entity): void {
    const { clock } = this.bridge;
    const at = clock.now();
    const by = device.asked && at - device.asked.at < ASKED_WITHIN_MS ? device.asked.by : undefined;
    device.settling?.cancel();
    device.settling = { touch: { before, at, by }, cancel: clock.after(SETTLE_MS, () => this.#read(device)) };
  }

  #read(device: Watched): void {
    const { settling } = device;
    const after = this.bridge.home.entity(device.latest.id);
    settling?.cancel();
    device.settling = undefined;
    if (settling && after) this.touched({ ...settling.touch, after });
  }
}
