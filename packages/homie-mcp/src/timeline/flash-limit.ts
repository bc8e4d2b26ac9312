import type { Clock } from "@homie/core";
import type { Entity } from "../home/entity.js";
import { gap } from "./channels.js";
import type { Intent } from "./commands.js";
import type { Levels } from "./cue.js";

// A flash is a swing one way and a swing back, so six swings a second make three.
const MOST_SWINGS = 6;
// Effects stop short of the limit, so that they do not hold up a direct call.
const MOST_EFFECT_SWINGS = 5;
const WINDOW_MS = 1050;
const TOGETHER_MS = 60;
const SWING_POINTS = 10;
const COLOR_SWING_POINTS = 15;

/** `blink` is a whole flash, or a change of which nothing is known. */
type Direction = "up" | "down" | "color" | "blink";

export interface Swing {
  entity: Entity;
  direction?: Direction;
  /** What the device's next change is measured from. */
  anchor?: Anchor;
}

interface Anchor extends Levels {
  rising?: boolean;
}

interface Room {
  swungAt: number[];
  direction?: Direction;
  /** The devices that took part in the latest swing. */
  together: Map<string, Direction>;
}

/** Keeps every room to three flashes a second. Devices with no room count as one room. */
export class FlashLimit {
  readonly #rooms = new Map<string | undefined, Room>();
  readonly #anchors = new Map<string, Anchor>();

  constructor(private readonly clock: Clock) {}

  /** How a command would swing a lamp that is at `now`. Small changes the same way add up. */
  swingOf(entity: Entity, { levels, vague, lights }: Intent, now: Levels): Swing {
    const kept = this.#anchors.get(entity.id);
    const anchor: Anchor = kept && (gap(kept.brightness, now.brightness) ?? 0) < SWING_POINTS ? kept : now;
    const color = levels.color ?? anchor.color;
    if (vague) return { entity, direction: "blink" };
    const from = anchor.brightness ?? 0;
    const brightness = levels.brightness ?? (lights && !now.brightness ? 100 : (now.brightness ?? 0));
    const rising = brightness > from;
    if (Math.abs(brightness - from) >= SWING_POINTS || (brightness === 0) !== (now.brightness === 0))
      return { entity, direction: rising ? "up" : "down", anchor: { brightness, color, rising } };
    const moved = { ...anchor, brightness: rising === anchor.rising ? brightness : from };
    if ((gap(color, anchor.color) ?? 0) < COLOR_SWING_POINTS)
      return { entity, anchor: { ...moved, color: anchor.color ?? color } };
    return { entity, direction: "color", anchor: { ...moved, color } };
  }

  /** How long these swings must wait. Once it is 0, `count` them as they are sent. */
  waitMs(swings: readonly Swing[], urgent: boolean): number {
    const most = urgent ? MOST_SWINGS : MOST_EFFECT_SWINGS;
    const waits = swings.map((swing) => {
      const cost = this.#cost(swing);
      const oldest = cost > 0 ? this.#roomOf(swing.entity).swungAt.at(cost - most - 1) : undefined;
      return oldest === undefined ? 0 : oldest + WINDOW_MS - this.clock.elapsed();
    });
    return Math.max(0, ...waits);
  }

  count(swings: readonly Swing[]): void {
    for (const swing of swings) {
      const { entity, direction, anchor } = swing;
      if (anchor) this.#anchors.set(entity.id, anchor);
      else this.#anchors.delete(entity.id);
      if (!direction) continue;
      const room = this.#roomOf(entity);
      const cost = this.#cost(swing);
      if (cost > 0 && !this.#joins(entity)) room.together.clear();
      room.swungAt.push(...Array<number>(cost).fill(this.clock.elapsed()));
      room.swungAt.splice(0, room.swungAt.length - MOST_SWINGS);
      room.direction = direction;
      room.together.set(entity.id, direction);
    }
  }

  /** Lamps that change together make one swing each way between them, and so do lamps that carry on the same way. */
  #cost({ entity, direction }: Swing): number {
    if (!direction) return 0;
    const room = this.#roomOf(entity);
    const isSteady = direction === "up" || direction === "down";
    if (isSteady && direction === room.direction && (room.together.get(entity.id) ?? direction) === direction)
      return 0;
    if (this.#joins(entity) && [...room.together.values()].includes(direction)) return 0;
    return direction === "blink" ? 2 : 1;
  }

  #joins(entity: Entity): boolean {
    const { together, swungAt } = this.#roomOf(entity);
    return !together.has(entity.id) && this.clock.elapsed() - (swungAt.at(-1) ?? -TOGETHER_MS) < TOGETHER_MS;
  }

  #roomOf({ room }: Entity): Room {
    const known: Room = this.#rooms.get(room?.id) ?? { swungAt: [], together: new Map() };
    this.#rooms.set(room?.id, known);
    return known;
  }
}
