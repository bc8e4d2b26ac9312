import { foldName, HomieError, listOf, quote, toKey } from "@homie/core";
import type { ToolContext } from "../../tools/context.js";
import type { Screen } from "../screen.js";
import type { Screens } from "../screens.js";
import { BrowserPlayer, type RelayedSound } from "./player.js";

export const MOST_SCREENS = 50;

const nameOf = (screen: Screen): string => screen.record.browser?.name ?? "";

/** The screens that are only a browser with a link. Each is a media player that lives in Homie. */
export class BrowserScreens {
  readonly #players = new Map<Screen, BrowserPlayer>();

  constructor(
    private readonly context: ToolContext,
    private readonly screens: Screens,
  ) {
    for (const screen of screens.all()) if (screen.record.browser) this.#host(screen);
    screens.changed.on((screen) => this.#players.get(screen)?.report());
  }

  all(): Screen[] {
    return [...this.#players.keys()];
  }

  named(name: string): Screen {
    const screen = this.#find(name);
    if (screen) return screen;
    const names = listOf(this.all().map(nameOf)) || "none";
    throw new HomieError(
      "not_found",
      `There is no browser screen named ${quote(name)}. Browser screens: ${names}.`,
    );
  }

  add(name: string, roomName: string): Screen {
    if (foldName(name) === "")
      throw new HomieError("invalid_input", "A screen's name needs a letter or a digit. Choose another.");
    if (this.#find(name))
      throw new HomieError(
        "conflict",
        `A screen named ${quote(name)} exists. Remove it, or pick another name.`,
      );
    if (this.#players.size >= MOST_SCREENS)
      throw new HomieError("too_many", `Homie holds ${MOST_SCREENS} browser screens. Remove one first.`);
    const room = this.context.targets.room(roomName);
    const screen = this.screens.add(this.#freeId(name), { name, room: room.id });
    this.#host(screen);
    return screen;
  }

  remove(screen: Screen): void {
    const player = this.#players.get(screen);
    this.#players.delete(screen);
    this.screens.remove(screen);
    player?.remove();
  }

  async relaySound(screen: Screen, id: string, signal: AbortSignal): Promise<RelayedSound | undefined> {
    return this.#players.get(screen)?.relay(id, signal);
  }

  #find(name: string): Screen | undefined {
    return this.all().find(
      (screen) => foldName(nameOf(screen)) === foldName(name) || screen.record.entityId === name,
    );
  }

  #host(screen: Screen): void {
    this.#players.set(screen, new BrowserPlayer(this.context, screen));
  }

  /** The prefix keeps clear of the ids that Home Assistant may hand out later. */
  #freeId(name: string): string {
    const stem = `media_player.homie_${
      toKey(name)
        .replace(/[^a-z0-9]+/g, "_")
        .replace(/^_|_$/g, "") || "screen"
    }`;
    for (let count = 1; ; count += 1) {
      const id = count === 1 ? stem : `${stem}_${count}`;
      if (!this.context.home.entity(id) && !this.screens.get(id)) return id;
    }
  }
}
