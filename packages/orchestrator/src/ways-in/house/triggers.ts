import { type Caller, didYouMean, isRecord, messageOf, OWNER, quote } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { holds, whyUntellable } from "../../home/conditions.js";
import { roomNamed } from "../../home/rooms.js";
import { asksToStop } from "../../request-limit.js";
import { cameToNothing } from "../notices.js";
import type { WayIn } from "../way-in.js";
import { Breaker } from "./breaker.js";
import type { Trigger } from "./config.js";
import { watchOwnDoing } from "./own-doing.js";
import { watchState } from "./state-trigger.js";

/** Nobody is there to vouch for what the house asks, so it can never approve. */
export const HOUSE: Caller = { name: "Home Assistant", kind: "client", scope: {} };

const nameOf = ({ entity, event }: Trigger): string => `The trigger on ${entity ?? event}`;

/** Whether `data` has all that `wanted` gives. `1002` and `"1002"` are the same button. */
function contains(data: unknown, wanted: unknown): boolean {
  if (isRecord(wanted))
    return isRecord(data) && Object.entries(wanted).every(([key, value]) => contains(data[key], value));
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return asText(data) === asText(wanted);
}

function faultOf(bridge: Bridge, { entity, room, only_when }: Trigger): string | undefined {
  if (entity && !bridge.home.entity(entity)) {
    const ids = bridge.home.entities().map(({ id }) => id);
    return `This home has no such entity.${didYouMean(entity, ids)}`;
  }
  try {
    if (room) roomNamed(bridge, room, HOUSE);
    return whyUntellable(bridge, only_when, OWNER);
  } catch (error) {
    return messageOf(error);
  }
}

function firing({ desk, ask, tell }: WayIn, trigger: Trigger, id: string): () => void {
  const { bridge } = desk;
  const breaker = new Breaker(bridge.clock, nameOf(trigger), tell);
  let lastMs = -Infinity;
  const say = async (): Promise<void> => {
    const room = trigger.room ?? bridge.home.entity(trigger.entity ?? "")?.room?.name;
    const reply = await ask({ text: trigger.say, room, caller: HOUSE, sender: { id } });
    if (cameToNothing(reply)) tell(`${nameOf(trigger)} said ${quote(trigger.say)}, in vain. ${reply.reply}`);
  };
  return () => {
    const nowMs = bridge.clock.elapsed();
    if (nowMs - lastMs < trigger.cooldown) return;
    if (
      !trigger.only_when.every((wanted) => holds(bridge, wanted, OWNER)) ||
      !(breaker.admits() || asksToStop(trigger.say))
    )
      return;
    lastMs = nowMs;
    void say();
  };
}

/** The `triggers` of `homie.yaml`. */
export function watchTriggers(way: WayIn): void {
  const { bridge, config, closing } = way.desk;
  if (config.triggers.length === 0) return;
  const isOwnDoing = watchOwnDoing(bridge);
  for (const [index, trigger] of config.triggers.entries()) {
    const fault = faultOf(bridge, trigger);
    if (fault) way.tell(`${nameOf(trigger)} in homie.yaml cannot work. ${fault}`);
    const fire = firing(way, trigger, `trigger:${index + 1}`);
    if (trigger.event) way.bus.onEvent(trigger.event, (data) => contains(data, trigger.data ?? {}) && fire());
    else watchState(bridge, trigger, { fire, isOwnDoing, signal: closing });
  }
}
