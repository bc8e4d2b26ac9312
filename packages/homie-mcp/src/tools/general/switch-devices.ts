import { defineTool, listOf, seconds, type Tool } from "@homie/core";
import { z } from "zod";
import { type Entity, listAttribute } from "../../home/entity.js";
import type { Change, CueRequest } from "../../timeline/cue.js";
import type { ToolContext } from "../context.js";
import { selectDevices } from "./switch-selection.js";

const SWITCHED_CATEGORIES = ["light", "switch", "climate", "audio", "display"] as const;

function statesWhen(state: "on" | "off", entity: Entity): string[] {
  if (entity.domain === "media_player")
    return state === "on" ? ["on", "idle", "playing", "paused", "buffering"] : ["off", "standby"];
  const modes = ["hvac_modes", "operation_list"].flatMap((key) => listAttribute(entity, key));
  return state === "on" && modes.length > 0 ? modes.filter((mode) => mode !== "off") : [state];
}

function toChange(state: "on" | "off", entity: Entity): Change {
  if (entity.domain === "light") return { type: "set", to: state === "off" ? { brightness: 0 } : {} };
  const domain = entity.domain === "group" ? "homeassistant" : entity.domain;
  return {
    type: "call",
    call: { domain, service: `turn_${state}`, entityId: entity.id },
    expect: { states: statesWhen(state, entity) },
    repeatable: true,
    summary: `switch ${state}`,
  };
}

export const switchDevices = (context: ToolContext): Tool =>
  defineTool({
    name: "switch_devices",
    description:
      "Switch on or off by names, room, floor or label (they combine). A place means its lights, switches and fans, and for off its players, unless category is given. Never locks, doors or valves.",
    input: z.strictObject({
      state: z.enum(["on", "off"]),
      names: z.array(z.string()).max(100).optional(),
      room: z.string().optional(),
      floor: z.string().optional(),
      label: z.string().optional(),
      everywhere: z.boolean().optional(),
      category: z.enum(SWITCHED_CATEGORIES).optional(),
      except: z.array(z.string()).max(100).optional().describe("Devices, rooms or labels to leave alone"),
      delay: z.number().min(0).optional().describe("Seconds"),
    }),
    annotations: { destructiveHint: false, idempotentHint: true },
    offeredTo: ({ scope }) =>
      SWITCHED_CATEGORIES.some((category) => scope.categories?.includes(category) ?? true),
    async run({ delay = 0, ...query }, call) {
      const { policy, writer } = context;
      const { entities, named } = selectDevices(context, query, call.caller);
      // Someone who guards the freezer's plug does not want "everything off" to wait on it, or to include it.
      const guarded = entities.filter((entity) => !named.has(entity.id) && policy.isGuarded(entity));
      const left = guarded.length < entities.length ? guarded : [];
      const requests = entities
        .filter((entity) => !left.includes(entity))
        .map(
          (entity): CueRequest => ({
            entityId: entity.id,
            change: toChange(query.state, entity),
            delayMs: seconds(delay),
          }),
        );
      const result = await writer.write(call, requests);
      if (left.length === 0) return result;
      return {
        ...result,
        text: `${result.text}\nLeft alone, as guarded: ${listOf(left.map((entity) => entity.name))}. Name one to ask for approval.`,
        data: { ...result.data, left_alone_as_guarded: left.slice(0, 100).map((entity) => entity.id) },
      };
    },
  });
