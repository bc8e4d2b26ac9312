import { type Cancel, HomieError } from "@homie/core";
import { type Entity, memberIds } from "../home/entity.js";
import type { CallResult, ServiceCall } from "../home/home.js";
import { intentOf, switchesOff } from "./commands.js";
import type { FilteredCall } from "./cue.js";
import type { Swing } from "./flash-limit.js";
import { readLevels } from "./levels.js";
import type { LiveCue } from "./live-cue.js";
import type { Device, World } from "./world.js";

/** A call that is ready to go. Until `sending` it may be dropped, and made afresh later. */
export interface Errand extends FilteredCall {
  /** Of two errands, the lower goes first. */
  order: number;
  /** Someone is waiting for it, as against a step of a ramp or an effect. */
  urgent: boolean;
  limitMs?: number;
  /** Throws once nobody wants the call any more. */
  check?: () => void;
  sending(): void;
  answered(result: CallResult): void;
  failed(error: unknown): void;
}

type Answer = CallResult & { note?: string };

interface SendOptions {
  /** With none, the call puts back what a person chose. */
  cue?: LiveCue;
  limitMs?: number;
  /** The call is to a part of the lane's device, such as its display's switch, and is judged as one to the device. */
  toPart?: boolean;
  /** Throws if the call should no longer go. */
  check?: () => void;
}

interface Queued extends SendOptions {
  call: ServiceCall;
  resolve: (answer: Answer) => void;
  reject: (error: unknown) => void;
}

interface LaneHooks {
  /** The newest levels, worked out at the moment that they can be sent. */
  nextLevels(): Errand | undefined;
  /** The device that a call is for, which is not always the lane's own. */
  deviceFor(entityId: string): Device | undefined;
  beforeSending(call: ServiceCall, isStep: boolean): void;
}

export const cancelled = (): HomieError => new HomieError("cancelled", "The cue was cancelled.");

/** The one way to a device: one call in flight, within the pace of its network and its room's flash limit. */
export class Lane {
  #queue: Queued[] = [];
  #inFlight: Errand | undefined;
  #cancelWait: Cancel | undefined;

  constructor(
    private readonly device: Device,
    private readonly world: World,
    private readonly hooks: LaneHooks,
  ) {}

  send(call: ServiceCall, options: SendOptions = {}): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const queued = { ...options, call, resolve, reject };
      this.#queue.push(queued);
      if (switchesOff(call) && this.#isHeldUpInVain()) this.#overtake(queued).then(resolve, () => undefined);
      this.device.wake();
    });
  }

  /** Sends the next call, if there is one and it may go. Otherwise the device is woken when that may have changed. */
  pump(): void {
    if (this.#inFlight) return;
    this.#cancelWait?.();
    const [queued, levels] = [this.#nextQueued(), this.hooks.nextLevels()];
    const errand = queued && (!levels || queued.order <= levels.order) ? queued : levels;
    if (!errand) return;
    const { flashes, pacer, clock } = this.world;
    const swings = this.#swingsOf(errand.call);
    const waitMs = flashes.waitMs(swings, errand.urgent);
    if (waitMs > 0) this.#cancelWait = clock.after(waitMs, this.device.wake);
    else if (pacer.admit(this.device.abilities().pace, this.device.wake, errand.urgent)) {
      flashes.count(swings);
      void this.#run(errand);
    }
  }

  close(): void {
    this.#cancelWait?.();
    for (const queued of this.#queue.splice(0)) queued.reject(cancelled());
  }

  /** Whether a player's call is in flight for a cue that has been called off. */
  #isHeldUpInVain(): boolean {
    try {
      this.#inFlight?.check?.();
      return false;
    } catch {
      return this.device.entity().domain === "media_player";
    }
  }

  /** A stop cannot wait for a play that hangs. It stays in the queue too, since that play may yet land. */
  async #overtake(queued: Queued): Promise<Answer> {
    const { call, note } = this.#filtered(queued);
    return { ...(await this.#call(call, { limitMs: queued.limitMs, urgent: true })), note };
  }

  #filtered({ call, cue, toPart }: Queued): FilteredCall {
    const entity = (toPart ? undefined : this.world.home.entity(call.entityId ?? "")) ?? this.device.entity();
    return this.world.filter(call, { entity, cue, restoring: cue?.restoring ?? !cue });
  }

  #nextQueued(): Errand | undefined {
    for (let [next] = this.#queue; next; [next] = this.#queue) {
      const { cue, resolve, reject } = next;
      try {
        next.check?.();
        const filtered = this.#filtered(next);
        return {
          ...filtered,
          order: cue?.order ?? 0,
          urgent: true,
          limitMs: next.limitMs,
          check: next.check,
          sending: () => void this.#queue.shift(),
          answered: (result) => resolve({ ...result, note: filtered.note }),
          failed: reject,
        };
      } catch (error) {
        this.#queue.shift();
        reject(error);
      }
    }
    return undefined;
  }

  #swingsOf(call: ServiceCall): Swing[] {
    const { home, flashes } = this.world;
    const entity = home.entity(call.entityId ?? "") ?? this.device.entity();
    if (entity.domain === "light") {
      const seen = readLevels(entity);
      const now = entity.id === this.device.id ? this.device.echoes.believed(seen) : seen;
      return [flashes.swingOf(entity, intentOf(call, entity), now)];
    }
    // A lamp on a plug flashes as well as any other.
    if (entity.domain === "switch" && call.service.startsWith("turn_"))
      return [{ entity, direction: switchesOff(call) ? "down" : "up" }];
    const lamps = memberIds(entity).flatMap((id) => (id.startsWith("light.") && home.entity(id)) || []);
    const blinking: Entity[] = /^(switch|script)$/.test(entity.domain) ? [entity] : lamps;
    return blinking.map((lamp) => ({ entity: lamp, direction: "blink" }));
  }

  async #run(errand: Errand): Promise<void> {
    this.#inFlight = errand;
    try {
      errand.sending();
      for (const call of errand.before ?? []) await this.#call(call, errand);
      errand.answered(await this.#call(errand.call, errand));
    } catch (error) {
      errand.failed(error);
    }
    this.#inFlight = undefined;
    this.device.wake();
  }

  async #call(
    call: ServiceCall,
    { limitMs, urgent }: Pick<Errand, "limitMs" | "urgent">,
  ): Promise<CallResult> {
    const devices = new Set([this.device, this.hooks.deviceFor(call.entityId ?? "") ?? this.device]);
    const sent = [...devices].map((device) => {
      const { id, echoes } = device;
      const entity = device.entity();
      const isTarget = id === (call.entityId ?? id);
      const intent = isTarget ? intentOf(call, entity) : { levels: {}, lights: false, vague: true };
      const silences = switchesOff(call) || /toggle|play_pause|unjoin/.test(call.service);
      return { echoes, echo: echoes.sent(intent, echoes.believed(readLevels(entity)), silences) };
    });
    let result: CallResult | undefined;
    try {
      this.hooks.beforeSending(call, !urgent);
      result = await this.world.home.call(call, limitMs);
      return result;
    } finally {
      for (const { echoes, echo } of sent) echoes.answered(echo, result?.contextId);
    }
  }
}
