import { type Clock, sleep } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Home } from "../home/home.js";
import type { Expectation } from "./cue.js";

/** `before` is the entity as it was when the call was made. */
export function isMet(expect: Expectation, entity: Entity, before: Entity): boolean {
  const { states, attributes = {}, tolerance = 0, anyChange } = expect;
  if (
    entity.state === "unavailable" ||
    (anyChange &&
      entity.updatedAt === before.updatedAt &&
      entity.state === before.state &&
      entity.attributes === before.attributes)
  )
    return false;
  const isAsked = (name: string, asked: string | number | boolean): boolean => {
    const value = entity.attributes[name];
    return typeof asked === "number" && typeof value === "number"
      ? Math.abs(value - asked) <= tolerance + 1e-9
      : value === asked;
  };
  const isInState = states?.some(
    (state) => state === entity.state || Math.abs(Number(state) - Number(entity.state)) <= tolerance,
  );
  return (isInState ?? true) && Object.entries(attributes).every(([name, asked]) => isAsked(name, asked));
}

/** Whether the entity is seen so, now or within the limit. An abort ends the wait. */
export async function waitFor(
  { home, clock }: { home: Home; clock: Clock },
  entityId: string,
  seen: (entity: Entity) => boolean,
  limitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const now = home.entity(entityId);
  if (now && seen(now)) return true;
  const found = new AbortController();
  const stop = (): void => found.abort();
  let wasSeen = false;
  const cancel = home.events.on((event) => {
    if (event.type !== "state" || event.entity.id !== entityId || !seen(event.entity)) return;
    wasSeen = true;
    stop();
  });
  signal.addEventListener("abort", stop);
  if (!signal.aborted) await sleep(clock, limitMs, found.signal);
  signal.removeEventListener("abort", stop);
  cancel();
  return wasSeen;
}
