import type { Entity } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import { classOf } from "../targets/kinds.js";
import { type Deed, type Doer, deed, isBare, numberOf, percentAfter, setting } from "./deed.js";

const STEP = 25;
const LOCK_OPENS = 1;
const AS_STEP: Partial<Record<Wish["verb"], "up" | "down">> = { open: "up", close: "down" };

function travel(entity: Entity, wish: Wish): Deed | undefined {
  const { verb, property = "position" } = wish;
  if (wish.fadeSeconds || (property !== "position" && property !== "tilt")) return undefined;
  const tilts = property === "tilt";
  if (!wish.amount && !wish.strength) {
    const suffix = tilts ? "_tilt" : "";
    if (verb === "open" || verb === "up") return deed("open", `open${suffix}`);
    if (verb === "close" || verb === "down") return deed("closed", `close${suffix}`);
    if (verb === "toggle")
      return travel(entity, { ...wish, verb: entity.state === "closed" ? "open" : "close" });
    return verb === "stop" ? deed("stopped", `stop${suffix}`) : undefined;
  }
  const now =
    numberOf(entity, tilts ? "current_tilt_position" : "current_position") ??
    (entity.state === "closed" ? 0 : 100);
  const value = percentAfter({ ...wish, verb: AS_STEP[verb] ?? verb }, now, STEP);
  if (value === undefined) return undefined;
  if (tilts) return setting("tilt", "set_tilt", "tilt", value);
  const moved = setting("position", "set_position", "position", value);
  const end = value === 0 ? "close" : value === 100 ? "open" : undefined;
  return end ? { ...moved, attempts: [...moved.attempts, { action: end }] } : moved;
}

// "Garage door open" is as likely to be news as an order.
export const cover: Doer = (entity, wish) =>
  wish.terse && wish.verb === "open" && ["garage", "gate", "door", "window", "none"].includes(classOf(entity))
    ? undefined
    : travel(entity, wish);

export const valve: Doer = (entity, wish) => {
  const flows = { on: "open", start: "open", off: "close", stop: "close" } as const;
  const verb = isBare(wish) ? Object.entries(flows).find(([said]) => said === wish.verb)?.[1] : undefined;
  if (wish.terse && wish.verb === "open") return undefined;
  const isStep = (wish.verb === "up" || wish.verb === "down") && !wish.amount;
  return travel(entity, {
    ...wish,
    verb: verb ?? wish.verb,
    ...(isStep && { strength: wish.strength ?? 1 }),
  });
};

export const lock: Doer = (entity, wish) => {
  if (!isBare(wish)) return undefined;
  if (wish.verb === "lock") return deed("locked", "lock");
  if (wish.verb === "unlock") return deed("unlocked", "unlock");
  if (wish.kinds?.includes("lock") && wish.verb === "close") return deed("locked", "lock");
  if (wish.verb !== "open" || wish.terse) return undefined;
  if ((numberOf(entity, "supported_features") ?? 0) & LOCK_OPENS) return deed("open", "open");
  return wish.kinds?.includes("lock") ? deed("unlocked", "unlock") : undefined;
};

export const alarm: Doer = (_, wish) => {
  if (!isBare(wish)) return undefined;
  return wish.verb === "arm"
    ? deed("armed", "arm_away")
    : wish.verb === "disarm"
      ? deed("disarmed", "disarm")
      : undefined;
};
