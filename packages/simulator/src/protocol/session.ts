import { type Cancel, isRecord, messageOf, wellFormedJson } from "@homie/core";
import { HouseError } from "../hub/errors.js";
import type { Hub } from "../hub/hub.js";
import type { CommandHandler, Request, User } from "./command.js";
import { CORE_COMMANDS, HA_VERSION } from "./core-commands.js";
import { READING_COMMANDS } from "./reading-commands.js";
import { REGISTRY_COMMANDS } from "./registry-commands.js";
import { VOICE_COMMANDS } from "./voice-commands.js";

export const builtInCommands = (): Map<string, CommandHandler> =>
  new Map(Object.entries({ ...CORE_COMMANDS, ...REGISTRY_COMMANDS, ...READING_COMMANDS, ...VOICE_COMMANDS }));

export interface Wire {
  send(message: object): void;
  coalesce(): void;
  hangUp(): void;
}

export interface SessionOptions {
  hub: Hub;
  users: ReadonlyMap<string, User>;
  commands: ReadonlyMap<string, CommandHandler>;
}

/** Home Assistant's parser refuses half a character, which JavaScript's lets through. */
function parse(text: string): unknown {
  if (wellFormedJson(text) !== text) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const DEEPEST_WRITTEN = 255;

const isTooDeep = (value: unknown, depth = 1): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth > DEEPEST_WRITTEN || Object.values(value).some((inner) => isTooDeep(inner, depth + 1)));

/** An event that Home Assistant cannot write becomes a failure, and the subscription goes on. */
const eventMessage = (id: number, event: unknown): object =>
  isTooDeep(event)
    ? {
        id,
        type: "result",
        success: false,
        error: { code: "unknown_error", message: "Invalid JSON in response" },
      }
    : { id, type: "event", event };

/** Home Assistant's end of one connection: signing in, then commands and their subscriptions. */
export class Session {
  readonly #options: SessionOptions;
  readonly #wire: Wire;
  readonly #subscriptions = new Map<number, Cancel>();
  #user?: User;
  #lastId = 0;

  constructor(options: SessionOptions, wire: Wire) {
    this.#options = options;
    this.#wire = wire;
  }

  greet(): void {
    this.#wire.send({ type: "auth_required", ha_version: HA_VERSION });
  }

  receive(text: string): void {
    const parsed = parse(text);
    if (parsed === undefined) return this.#wire.hangUp();
    const user = this.#user;
    if (!user) return this.#signIn(parsed);
    for (const message of [parsed].flat()) void this.#answer(isRecord(message) ? message : {}, user);
  }

  end(): void {
    for (const cancel of this.#subscriptions.values()) cancel();
    this.#subscriptions.clear();
  }

  #signIn(message: unknown): void {
    const token = isRecord(message) && message.type === "auth" ? message.access_token : undefined;
    this.#user = typeof token === "string" ? this.#options.users.get(token) : undefined;
    if (this.#user) return this.#wire.send({ type: "auth_ok", ha_version: HA_VERSION });
    this.#wire.send({ type: "auth_invalid", message: "Invalid access token or password" });
    this.#wire.hangUp();
  }

  async #answer({ id, type, ...message }: Record<string, unknown>, user: User): Promise<void> {
    const wire = this.#wire;
    try {
      if (typeof id !== "number" || typeof type !== "string")
        throw new HouseError("invalid_format", "Message incorrectly formatted.");
      if (id <= this.#lastId) throw new HouseError("id_reuse", "Identifier values have to increase.");
      if (type === "ping") {
        this.#lastId = id;
        return wire.send({ id, type: "pong" });
      }
      const handler = this.#options.commands.get(type);
      if (!handler) throw new HouseError("unknown_command", "Unknown command.");
      this.#lastId = id;

      let early: object[] | undefined = [];
      const request: Request = {
        hub: this.#options.hub,
        user,
        emit: (event) => (early ? early.push(eventMessage(id, event)) : wire.send(eventMessage(id, event))),
        keep: (cancel) => this.#subscriptions.set(id, cancel),
        unsubscribe: (other) => {
          this.#subscriptions.get(other)?.();
          return this.#subscriptions.delete(other);
        },
        coalesce: () => wire.coalesce(),
      };
      const outcome = handler(message, request);
      wire.send({
        id,
        type: "result",
        success: true,
        result: (outcome instanceof Promise ? await outcome : outcome) ?? null,
      });
      for (const event of early) wire.send(event);
      early = undefined;
    } catch (error) {
      const code = error instanceof HouseError ? error.code : "unknown_error";
      wire.send({ id: id ?? 0, type: "result", success: false, error: { code, message: messageOf(error) } });
    }
  }
}
