import { type Cancel, codeOf, isRecord, messageOf, minutes } from "@homie/core";
import type { Message } from "../home-assistant/link.js";
import type { DeviceEntry } from "../home-assistant/registries.js";
import type { Parts } from "../parts.js";
import type { Room } from "./entity.js";

export type EventData = Record<string, unknown>;

/** What someone said to Assist, and where. */
export interface Utterance {
  text: string;
  deviceId?: string;
  satelliteId?: string;
}

const MOST_HELD = 50;
const HELD_FOR_MS = minutes(2);
const NEEDS_ADMIN =
  "HA_TOKEN is not an administrator's, so Home Assistant lets Homie neither fire nor hear events. " +
  "Event triggers, homie_request, run events, the heartbeat and Assist phrases are off. For those, use an administrator's token.";

const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** Home Assistant's events and sentence triggers. Subscriptions outlast reconnections, and nothing here throws. */
export class HomeBus {
  #held: { message: Message; atMs: number }[] = [];
  #refused = false;

  constructor(
    private readonly parts: Pick<Parts, "home" | "clock" | "logger">,
    private readonly closing: AbortSignal,
  ) {
    parts.home.events.on(({ type }) => type === "connected" && this.#sendHeld(), closing);
  }

  /** While Home Assistant is away, an event waits a little for it, unless it is `perishable`. */
  fire(type: string, data: EventData, { perishable = false } = {}): void {
    const message = { type: "fire_event", event_type: type, event_data: data };
    if (!this.parts.home.trouble) this.#send(message);
    else if (!perishable)
      this.#held = [...this.#held, { message, atMs: this.parts.clock.elapsed() }].slice(-MOST_HELD);
  }

  onEvent(type: string, listener: (data: EventData) => void): Cancel {
    return this.#keep<{ data?: unknown }>({ type: "subscribe_events", event_type: type }, ({ data }) =>
      listener(isRecord(data) ? data : {}),
    );
  }

  /** Assist answers these with "Done": a subscriber cannot reply. They may hold no punctuation. */
  onSentence(sentences: readonly string[], listener: (utterance: Utterance) => void): Cancel {
    const message = { type: "subscribe_trigger", trigger: { platform: "conversation", command: sentences } };
    return this.#keep<{ variables?: { trigger?: EventData } }>(message, ({ variables }) => {
      const { sentence, device_id, satellite_id } = variables?.trigger ?? {};
      if (typeof sentence === "string")
        listener({ text: sentence, deviceId: textOf(device_id), satelliteId: textOf(satellite_id) });
    });
  }

  /** The satellite's room, else its device's. A phone has no satellite, and may have no entity. */
  async roomOf({ satelliteId, deviceId }: Utterance): Promise<Room | undefined> {
    const { home } = this.parts;
    const room = home.entity(satelliteId ?? "")?.room;
    if (room || !deviceId) return room;
    const devices = await home.send<DeviceEntry[]>({ type: "config/device_registry/list" }).catch(() => []);
    const device = devices.find(({ id }) => id === deviceId);
    const areaId = device?.area_id ?? devices.find(({ id }) => id === device?.parent_device_id)?.area_id;
    return (
      home.rooms.find(({ id }) => id === areaId) ??
      home.entities().find((entity) => entity.device?.id === deviceId && entity.room)?.room
    );
  }

  #send(message: Message): void {
    if (this.#refused || this.closing.aborted) return;
    this.parts.home.send(message).catch((error: unknown) => this.#failed(message, error));
  }

  #sendHeld(): void {
    for (const { message, atMs } of this.#held.splice(0))
      if (this.parts.clock.elapsed() - atMs <= HELD_FOR_MS) this.#send(message);
  }

  #keep<Event>(message: Message, listener: (event: Event) => void): Cancel {
    const { home } = this.parts;
    let wanted = true;
    let unsubscribe: Cancel | undefined;
    const subscribe = (): void => {
      if (this.#refused || home.trouble) return;
      home
        .subscribe<Event>(message, (event) => wanted && !this.closing.aborted && listener(event))
        .then((cancel) => (wanted ? void (unsubscribe = cancel) : cancel()))
        .catch((error: unknown) => this.#failed(message, error));
    };
    const stopFollowing = home.events.on(({ type }) => {
      if (type === "disconnected") unsubscribe = undefined;
      if (type === "connected") subscribe();
    }, this.closing);
    subscribe();
    return () => {
      wanted = false;
      stopFollowing();
      unsubscribe?.();
    };
  }

  #failed({ type }: Message, error: unknown): void {
    const code = codeOf(error);
    if (this.#refused || this.closing.aborted || code === "connection_lost") return;
    this.#refused = code === "unauthorized";
    this.parts.logger.warn(this.#refused ? NEEDS_ADMIN : `${type} failed. ${messageOf(error)}`);
  }
}
