import { type Caller, codeOf, messageOf, OWNER, type Scope } from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge, type TestBridgeOptions } from "#test/support/test-bridge.js";
import type { Change } from "../../packages/homie-mcp/src/timeline/cue.js";

export type Entities = NonNullable<HomeFile["entities"]>;

export const client = (scope: Scope = {}): Caller => ({ name: "desktop", kind: "client", scope });
export const seat = (scope: Scope = {}): Caller => ({ name: "lux", kind: "seat", scope });
export const PERSON: Caller = { name: "phone", kind: "person", scope: {} };

export const FRONT_DOOR = {
  entity_id: "lock.front_door",
  name: "Front Door",
  area: "hall",
  state: "locked",
  exposed: true,
};
export const GARAGE_DOOR = {
  entity_id: "cover.garage",
  name: "Garage Door",
  area: "hall",
  state: "closed",
  attributes: { device_class: "garage", supported_features: 15, current_position: 0 },
};

export const service = (entityId: string, name: string, data?: Record<string, unknown>): Change => {
  const [domain = "", called = ""] = name.includes(".") ? name.split(".") : [entityId.split(".")[0], name];
  return {
    type: "call",
    call: { domain, service: called, entityId, data },
    repeatable: false,
    summary: called,
  };
};

/** A bridge with the real MCP client on it, and a way to the writer for changes that no tool would ask for. */
export async function startHome(home: HomeFile | Entities, config = "", options: TestBridgeOptions = {}) {
  const rig = await startTestBridge({
    home: Array.isArray(home) ? { entities: home } : home,
    config,
    ...options,
  });
  const { bridge, house, clock } = rig;
  return {
    ...rig,
    call: (await connectClient(rig)).call,
    as: async (caller: Caller) => (await connectClient(rig, { caller })).call,
    /** The result's text, or the refusal's. */
    write: (entityId: string, change: Change, { caller = OWNER, delayMs = 0, meta = {} } = {}) => {
      const writing = bridge.writer.write({ caller, meta, signal: new AbortController().signal }, [
        { entityId, change, delayMs },
      ]);
      return clock.until(writing).then(
        (result) => result.text,
        (error: unknown) => `${codeOf(error)}: ${messageOf(error)}`,
      );
    },
    approve: () => clock.until(bridge.approvals.grant(bridge.approvals.waiting()[0]!.id, "the test")),
    /** What reached the devices, as `entity service`. */
    sent: () => house.commands.map(({ entityId, service: name }) => `${entityId} ${name}`).sort(),
  };
}

export const idsOf = (rows: { entity_id: string }[]) => rows.map((row) => row.entity_id).sort();
