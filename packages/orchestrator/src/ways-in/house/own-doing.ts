import { seconds } from "@homie/core";
import { type Bridge, type Entity, memberIds } from "@homie/mcp";

// The slowest devices report this long after a call, with no trace of it in their context.
const ECHO_MS = seconds(8);

/** Gives a test of whether an entity's newest state is Homie's own doing. */
export function watchOwnDoing({ timeline, clock }: Bridge): (entity: Entity) => boolean {
  const lastCalls = new Map<string, { service: string; atMs: number }>();
  timeline.addFilter((call, { entity }) => {
    for (const id of [entity.id, ...memberIds(entity)])
      lastCalls.set(id, { service: call.service, atMs: clock.elapsed() });
    return { call };
  });
  return (entity) =>
    [entity.id, ...memberIds(entity)].some((id) => {
      const call = lastCalls.get(id);
      if (!call || clock.elapsed() - call.atMs > ECHO_MS) return false;
      // Someone who switches a lamp off in the middle of a ramp is not an echo of its last step.
      if (call.service === "turn_on") return entity.state !== "off";
      if (call.service === "turn_off") return entity.state !== "on";
      return call.service !== "volume_set";
    });
}
