import { type Caller, OWNER } from "@homie/core";
import { CUE_GROUP_META, type CueEvent, type CueGroupRef } from "@homie/mcp";
import type { HomeFile } from "@homie/simulator";
import { startTestBridge, type TestBridgeOptions } from "#test/support/test-bridge.js";
import type { CueRequest, Expectation } from "../../packages/homie-mcp/src/timeline/cue.js";

type EntityFile = NonNullable<HomeFile["entities"]>[number];

export const lamp = (name: string, more: Partial<EntityFile> = {}): EntityFile => ({
  entity_id: `light.${name}`,
  area: "bedroom",
  state: "off",
  ...more,
});

export const litLamp = (name: string, percent: number, more: Partial<EntityFile> = {}) =>
  lamp(name, {
    state: "on",
    ...more,
    attributes: { brightness: Math.round(percent * 2.55), ...more.attributes },
  });

export const speaker = (more: Partial<EntityFile> = {}): EntityFile => ({
  entity_id: "media_player.speaker",
  area: "bedroom",
  state: "playing",
  attributes: { volume_level: 0.15 },
  ...more,
});

export function callRequest(
  entityId: string,
  service: string,
  {
    delay = 0,
    data,
    expect,
    repeatable = true,
  }: { delay?: number; data?: Record<string, unknown>; expect?: Expectation; repeatable?: boolean } = {},
): CueRequest {
  const call = { domain: entityId.split(".")[0]!, service, entityId, data };
  return {
    entityId,
    delayMs: delay * 1000,
    change: { type: "call", call, expect, repeatable, summary: service },
  };
}

export const OPEN_POLICY = "policy: { expose: everything, approvals: false }\n";

/** The real bridge on a house of these entities, with short ways to ask things of it. */
export async function stage(entities: EntityFile[], options: TestBridgeOptions = {}) {
  // Every real home has entities that no test touches.
  const home = { entities: [...entities, { entity_id: "sensor.outside", state: "4" }] };
  const started = await startTestBridge({ home, config: OPEN_POLICY, ...options });
  const { bridge, house, clock, store } = started;
  const events: CueEvent[] = [];
  bridge.timeline.events.on((event) => events.push(event));

  const call = (
    name: string,
    args: object,
    { group, caller = OWNER }: { group?: CueGroupRef; caller?: Caller } = {},
  ) => {
    const meta = group ? { [CUE_GROUP_META]: group } : {};
    return clock.until(
      bridge.toolbox.call(name, args, { caller, meta, signal: new AbortController().signal }),
    );
  };
  const fade = (light: string, brightness: number, delay: number, duration: number, group?: CueGroupRef) =>
    call("schedule_transition", { light, target_brightness: brightness, delay, duration }, { group });

  return {
    ...started,
    timeline: bridge.timeline,
    events,
    call,
    fade,
    play: (requests: CueRequest[], group?: CueGroupRef) =>
      clock.until(bridge.timeline.play(requests, { caller: OWNER, group })),
    wait: (seconds: number) => clock.advance(seconds * 1000),
    level: (name: string) => house.physical(`light.${name}`).brightness ?? 0,
    sent: (entityId: string) => house.commands.filter((command) => command.entityId === entityId),
    told: (type: CueEvent["type"]) => events.filter((event) => event.type === type),
    /** Homie stops, `meanwhile` happens, and it starts again on the same store. */
    async restart(meanwhile?: () => unknown) {
      await bridge.close();
      await meanwhile?.();
      return stage(entities, { ...options, clock, house, store });
    },
  };
}
