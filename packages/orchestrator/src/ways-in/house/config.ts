import { durationMsField, seconds } from "@homie/core";
import { entityIdField } from "@homie/mcp";
import { z } from "zod";
import { conditionsField, statesField } from "../../home/conditions.js";
import { LONGEST_REQUEST } from "../../request.js";

const STATE_KEYS = ["from", "to", "above", "below", "for"] as const;
// The first three are everything that the house does, and the last would answer itself.
const UNFIT_EVENTS = ["*", "state_changed", "call_service", "homie_reply"];

const trigger = z
  .strictObject({
    say: z.string().trim().min(1).max(LONGEST_REQUEST),
    room: z.string().max(200).optional(),
    entity: entityIdField.optional(),
    from: statesField.optional(),
    to: statesField.optional(),
    above: z.number().optional(),
    below: z.number().optional(),
    for: durationMsField.optional(),
    event: z.string().trim().min(1).max(64).optional(),
    data: z.record(z.string(), z.unknown()).optional(),
    cooldown: durationMsField.default(seconds(1)),
    only_when: conditionsField,
  })
  .superRefine((given, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: key ? [key] : [], message });
    if ((given.entity === undefined) === (given.event === undefined))
      return refuse("", 'needs either "entity" or "event".');
    if (given.entity && given.data) refuse("data", 'goes with "event", not with "entity".');
    if (!given.event) return;
    for (const key of STATE_KEYS)
      if (given[key] !== undefined) refuse(key, 'goes with "entity", not with "event".');
    if (UNFIT_EVENTS.includes(given.event))
      refuse("event", `cannot be ${given.event}. To follow a state, use "entity".`);
  });

export type Trigger = z.output<typeof trigger>;

export const houseSections = {
  triggers: z.array(trigger).max(200).default([]),
  house: z
    .strictObject({
      /** Whether the `homie_request` event is answered. */
      requests: z.boolean().default(true),
      run_events: z.boolean().default(true),
      heartbeat: z.boolean().default(true),
    })
    .prefault({}),
};
