import type { Cancel } from "@homie/core";
import type { Bridge, Entity } from "@homie/mcp";
import { isAmong, isKnown } from "../../home/conditions.js";
import type { Trigger } from "./config.js";

// Their state is the time of the last press, and `unknown` before the first.
const PRESSED_DOMAINS = ["event", "button", "input_button", "scene"];

const isInRange = ({ above = -Infinity, below = Infinity }: Trigger, { state }: Entity): boolean =>
  Number(state) > above && Number(state) < below;

const hasRange = ({ above, below }: Trigger): boolean => above !== undefined || below !== undefined;

function isReached(trigger: Trigger, entity: Entity): boolean {
  const value = entity.domain === "event" ? String(entity.attributes.event_type) : entity.state;
  return (
    isKnown(entity) &&
    (!trigger.to || isAmong(trigger.to, value)) &&
    (!hasRange(trigger) || isInRange(trigger, entity))
  );
}

function isEntered(trigger: Trigger, entity: Entity, previous: Entity): boolean {
  const isPress = PRESSED_DOMAINS.includes(entity.domain);
  const wasThere = !isPress && (trigger.to || hasRange(trigger)) && isReached(trigger, previous);
  return (
    (isKnown(previous) || (isPress && previous.state === "unknown")) &&
    (!trigger.from || isAmong(trigger.from, previous.state)) &&
    isReached(trigger, entity) &&
    !wasThere
  );
}

/** Fires only for a change that Homie saw happen, between two real states, and did not cause. */
export function watchState(
  { home, clock }: Bridge,
  trigger: Trigger,
  {
    fire,
    isOwnDoing,
    signal,
  }: { fire: () => void; isOwnDoing: (entity: Entity) => boolean; signal: AbortSignal },
): void {
  let cancelWait: Cancel | undefined;
  const waitsOnOneState = !trigger.to && !hasRange(trigger);

  home.events.on((event) => {
    if (event.type === "disconnected") return cancelWait?.();
    if (event.type !== "state" || event.entity.id !== trigger.entity) return;
    const { entity, previous, missed } = event;
    if (previous?.state === entity.state) return;
    if (waitsOnOneState || !isReached(trigger, entity)) cancelWait?.();
    if (missed || !previous || !isEntered(trigger, entity, previous)) return;
    // "On for an hour" is about the state, whoever set it, and its wait keeps a loop slow.
    if (trigger.for) cancelWait = clock.after(trigger.for, () => home.entity(entity.id) && fire());
    else if (!isOwnDoing(entity)) fire();
  }, signal);
  signal.addEventListener("abort", () => cancelWait?.());
}
