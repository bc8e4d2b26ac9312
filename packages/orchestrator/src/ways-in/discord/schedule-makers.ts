import { type Caller, every, hours } from "@homie/core";
import type { Client } from "discord.js";
import type { Parts } from "../../parts.js";
import type { Schedules } from "../schedules/schedules.js";
import { scheduleText } from "../schedules/wording.js";
import { paced } from "./pacer.js";
import { fetchRoles, personWith, userIdOf } from "./people.js";

const ASK_EVERY_MS = hours(1);

/** Holds what people scheduled on Discord to what they may do now, and ends it if that is nothing. */
export class ScheduleMakers {
  constructor(
    private readonly parts: Parts,
    private readonly schedules: Schedules,
  ) {}

  /** Settles all that `homie.yaml` alone can. Someone whom it does not name may still have one of its roles. */
  followConfig(): void {
    const { discord } = this.parts.config;
    const listsRoles = discord.roles.length + discord.guests.length > 0;
    for (const id of this.#userIds()) {
      const person = personWith(discord, id, []);
      if (person || !listsRoles) this.#settle(id, person?.caller);
    }
  }

  /** Gives a function that asks Discord about the rest, as is also done every hour. */
  followRoles(currentClient: () => Client | undefined): () => void {
    const { bridge, config, closing } = this.parts;
    const ask = paced(this.parts, 0, async () => {
      const client = currentClient();
      // A server that is down lists no roles, which must not end anyone's wake-up.
      if (!client?.isReady() || client.guilds.cache.some(({ roles }) => roles.cache.size === 0)) return;
      for (const id of this.#userIds().filter((its) => !personWith(config.discord, its, []))) {
        const roles = await fetchRoles(client, config.discord, id);
        closing.throwIfAborted();
        this.#settle(id, personWith(config.discord, id, roles)?.caller);
      }
    });
    closing.addEventListener("abort", every(bridge.clock, ASK_EVERY_MS, ask));
    return ask;
  }

  #userIds(): string[] {
    return this.schedules.makers().flatMap((name) => userIdOf(name) ?? []);
  }

  #settle(id: string, caller: Caller | undefined): void {
    if (caller) return this.schedules.rescope(caller);
    const ended = this.schedules.endAllOf(`discord:${id}`).map((its) => scheduleText(this.parts.bridge, its));
    if (ended.length > 0)
      void this.parts.board.notify(
        `No longer scheduled: ${ended.join("; ")}. Discord user ${id}, who asked for it, may no longer use Homie.`,
      );
  }
}
