import { minutes, OWNER } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { isKnown } from "../../home/conditions.js";
import { mayHeed } from "../../home/presence.js";
import type { Parts } from "../../parts.js";

// The last phone can be out of the zone before its owner has shut the door.
const LEAVING_MS = minutes(1);

const PANEL_STATES: Record<string, Posture["heeds"]> = {
  armed_away: "everything",
  armed_vacation: "everything",
  triggered: "everything",
  armed_home: "outer_doors",
  armed_night: "outer_doors",
  armed_custom_bypass: "outer_doors",
};

export interface Posture {
  cause: "armed" | "empty";
  /** With people at home, their own motion is no event. */
  heeds: "everything" | "outer_doors";
}

// These show as a panel whether their cameras record, and stay "armed away" with everyone at home.
const CAMERA_SYSTEMS = ["blink", "ezviz", "aarlo", "eufy_security"];
const DELAYS = ["pending", "arming", "disarming"];

export const isPanel = ({ domain, platform = "" }: Entity): boolean =>
  domain === "alarm_control_panel" && !CAMERA_SYSTEMS.includes(platform);

const isPerson = ({ domain }: Entity): boolean => domain === "person";

/** Whether the house is to be watched now, from its alarm panels and its people. */
export class Vigil {
  #leftAtMs = Number.NEGATIVE_INFINITY;
  #wasDisarmed: boolean;

  constructor(private readonly parts: Parts) {
    const movedAt = Math.max(...this.#heeded(isPerson).map(({ changedAt }) => changedAt));
    this.#wasDisarmed = this.panels.some(
      ({ state, changedAt }) => state === "disarmed" && changedAt > movedAt + LEAVING_MS,
    );
  }

  get panels(): Entity[] {
    return this.#heeded(isPanel);
  }

  observe(entity: Entity, previous: Entity): void {
    if (
      isKnown(entity) &&
      isKnown(previous) &&
      isPanel(entity) &&
      this.panels.some(({ id }) => id === entity.id)
    )
      this.#wasDisarmed = entity.state === "disarmed";
    if (isPerson(entity) && previous.state === "home")
      [this.#leftAtMs, this.#wasDisarmed] = [this.parts.bridge.clock.elapsed(), false];
  }

  posture(): Posture | undefined {
    const { when } = this.parts.config.security;
    const { panels } = this;
    // An entry or exit delay is someone's time to reach the keypad.
    if (panels.some(({ state }) => DELAYS.includes(state))) return undefined;
    // With people in and one panel disarmed, another that is armed has only its own part, such as the garage.
    const isPartly = panels.some(({ state }) => state === "disarmed") && this.#isSomeoneIn();
    const watching = panels.filter(
      ({ state }) => when.includes("armed") && (!isPartly || state === "triggered"),
    );
    const armed = watching.flatMap(({ state }) => PANEL_STATES[state] ?? []);
    if (armed.includes("everything")) return { cause: "armed", heeds: "everything" };
    if (armed.length > 0) return { cause: "armed", heeds: "outer_doors" };
    return when.includes("empty") && this.#isEmpty(this.#heeded(isPerson))
      ? { cause: "empty", heeds: "everything" }
      : undefined;
  }

  /** Whether the watch is over because of someone who belongs there, and not a panel or a tracker that dropped out. */
  isVouchedFor(): boolean {
    const isInDoubt = this.panels.some((panel) => !isKnown(panel) || DELAYS.includes(panel.state));
    return !this.posture() && !isInDoubt && this.#isSomeoneIn();
  }

  /** Whether the panels have stood as they are since well before this moment. */
  wasArmedBefore(momentMs: number): boolean {
    return (
      this.posture()?.cause === "armed" &&
      this.panels.every(({ changedAt }) => changedAt < momentMs - LEAVING_MS)
    );
  }

  #isSomeoneIn(): boolean {
    return this.#wasDisarmed || this.#heeded(isPerson).some(({ state }) => state === "home");
  }

  #heeded(isWanted: (entity: Entity) => boolean): Entity[] {
    const { bridge, config } = this.parts;
    return bridge.home
      .entities()
      .filter(
        (entity) =>
          isWanted(entity) && !config.security.ignore.includes(entity.id) && mayHeed(bridge, entity, OWNER),
      );
  }

  /** Someone whose whereabouts are unknown may be in. So is whoever disarmed a panel after the last person left. */
  #isEmpty(people: readonly Entity[]): boolean {
    if (people.length === 0 || people.some((person) => person.state === "home" || !isKnown(person)))
      return false;
    return !this.#wasDisarmed && this.parts.bridge.clock.elapsed() - this.#leftAtMs >= LEAVING_MS;
  }
}
