import { isRecord } from "@homie/core";
import { z } from "zod";
import { readStrictly } from "../hub/fields.js";
import type { Hub } from "../hub/hub.js";
import type { Context, HouseEvent } from "../hub/types.js";
import { type CommandHandler, requireAdmin } from "./command.js";

const values = z.record(z.string(), z.unknown());

const trigger = z.discriminatedUnion("trigger", [
  z.strictObject({ trigger: z.literal("state"), entity_id: z.string(), to: z.string() }),
  z.strictObject({ trigger: z.literal("event"), event_type: z.string(), event_data: values.default({}) }),
]);

const wait = z.strictObject({
  wait_for_trigger: z.array(trigger),
  timeout: z.strictObject({ milliseconds: z.number() }),
});

const script = z.strictObject({
  sequence: z.array(
    z.union([
      z.strictObject({ event: z.string(), event_data: values.optional() }),
      wait,
      z.strictObject({
        condition: z.literal("template"),
        value_template: z.literal("{{ not wait.completed }}"),
      }),
      z.strictObject({ action: z.string(), target: values.optional(), data: values.optional() }),
    ]),
  ),
});

function fires(wanted: z.output<typeof trigger>, { event_type: type, data }: HouseEvent): boolean {
  if (wanted.trigger === "event")
    return (
      type === wanted.event_type &&
      Object.entries(wanted.event_data).every(([key, value]) => data[key] === value)
    );
  const [before, after] = [data.old_state, data.new_state].map((state) => isRecord(state) && state.state);
  return (
    type === "state_changed" && data.entity_id === wanted.entity_id && after === wanted.to && before !== after
  );
}

/** A restart of Home Assistant ends the wait, and its script with it. */
function waitFor(hub: Hub, step: z.output<typeof wait>): Promise<"completed" | "timed_out" | "lost"> {
  return new Promise((resolve) => {
    const end = (how: "completed" | "timed_out" | "lost"): void => {
      stopListening();
      cancelTimeout();
      resolve(hub.phase === "DOWN" ? "lost" : how);
    };
    const cancelTimeout = hub.clock.after(step.timeout.milliseconds, () => end("timed_out"));
    const stopListening = hub.bus.listen("*", (event) => {
      if (hub.phase === "DOWN" || step.wait_for_trigger.some((each) => fires(each, event))) end("completed");
    });
  });
}

async function run(hub: Hub, { sequence }: z.output<typeof script>, context: Context): Promise<void> {
  let waited: Awaited<ReturnType<typeof waitFor>> | undefined;
  for (const step of sequence) {
    if (waited === "lost" || ("condition" in step && waited === "completed")) return;
    if ("event" in step) hub.bus.fire(step.event, step.event_data, context);
    else if ("wait_for_trigger" in step) waited = await waitFor(hub, step);
    else if ("action" in step) {
      const [domain = "", service = ""] = step.action.split(".");
      await hub.services.call(domain, service, { ...step.data, ...step.target }, context);
    }
  }
}

/** `execute_script`, for the few steps that make a timer. As in Home Assistant, it outlives its connection. */
export const executeScript: CommandHandler = async (message, request) => {
  const steps = readStrictly(script, message);
  requireAdmin(request);
  const context = request.hub.bus.newContext(request.user.id);
  await run(request.hub, steps, context);
  return { context, response: null };
};
