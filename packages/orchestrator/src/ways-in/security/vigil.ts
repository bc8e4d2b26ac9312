import { minutes, OWNER } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Parts } from "../../parts.js";
import { mayHeed } from "../../runs/follow/presence.js";
import { isKnown } from "../conditions.js";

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

export const isPanel = ({ domain }: Entity): boolean => domain === "alarm_control_panel";

/** Whether the house is to be watched now, from its alarm panels and its people. */
export class Vigil {
  #leftAtMs = Number.NEGATIVE_INFINITY;
  #wasDisarmed = false;

  constructor(private readonly parts: Parts) {}

  observe(entity: Entity, previous: Entity): void {
    if (isPanel(entity) && isKnown(entity) && isKnown(previous))
      this.#wasDisarmed = entity.state === "disarmed";
    if (entity.domain === "person" && previous.state === "home")
      [this.#leftAtMs, this.#wasDisarmed] = [this.parts.bridge.clock.elapsed(), false];
  }

  posture(): Posture | undefined {
    const { when } = this.parts.config.security;
    const panels = this.#heeded("alarm_control_panel");
    // An entry or exit delay is someone's time to reach the keypad.
    if (panels.some(({ state }) => ["pending", "arming", "disarming"].includes(state))) return undefined;
    const armed = when.includes("armed") ? panels.flatMap(({ state }) => PANEL_STATES[state] ?? []) : [];
    if (armed.includes("everything")) return { cause: "armed", heeds: "everything" };
    if (armed.length > 0) return { cause: "armed", heeds: "outer_doors" };
    return when.includes("empty") && this.#isEmpty(this.#heeded("person"))
      ? { cause: "empty", heeds: "everything" }
      : undefined;
  }

  /** Whether a panel was disarmed, or with none that is in doubt, someone is home. */
  isVouchedFor(): boolean {
    const isDisarmed = this.#heeded("alarm_control_panel").every(({ state }) => state === "disarmed");
    return isDisarmed && (this.#wasDisarmed || this.#heeded("person").some(({ state }) => state === "home"));
  }

  #heeded(domain: string): Entity[] {
    const { bridge, config } = this.parts;
    return bridge.home
      .entities()
      .filter(
        (entity) =>
          entity.domain === domain &&
          !config.security.ignore.includes(entity.id) &&
          mayHeed(bridge, entity, OWNER),
      );
  }

  /** Someone whose whereabouts are unknown may be in. So is whoever disarmed a panel after the last person left. */
  #isEmpty(people: readonly Entity[]): boolean {
    if (people.length === 0 || people.some((person) => person.state === "home" || !isKnown(person)))
      return false;
    return !this.#wasDisarmed && this.parts.bridge.clock.elapsed() - this.#leftAtMs >= LEAVING_MS;
  }
}
