import { domainOf } from "../homes/entity-id.js";
import { isoTime } from "../hub/bus.js";
import { type Domain, ON_OFF, service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { field } from "../hub/fields.js";
import type { Context } from "../hub/types.js";
import { markUsed } from "./values.js";

const SERVICE_FOR_STATE: Record<string, string> = {
  on: "turn_on",
  off: "turn_off",
  locked: "lock",
  unlocked: "unlock",
  open: "open_cover",
  closed: "close_cover",
};

async function activate(entity: Entity, context: Context): Promise<void> {
  markUsed(entity);
  const { services } = entity.hub;
  const calls = (entity.spec.members ?? []).map(async (id) => {
    const wanted = entity.spec.scene?.[id] ?? "on";
    const { state = "on", ...data } = typeof wanted === "string" ? { state: wanted } : wanted;
    const name = SERVICE_FOR_STATE[String(state)] ?? "";
    if (services.has(domainOf(id), name))
      await services.call(domainOf(id), name, { ...data, entity_id: id }, context);
  });
  await Promise.all(calls);
}

export const scene: Domain = {
  states: ["unknown"],
  services: {
    turn_on: service({
      fields: { transition: field.number(0).optional() },
      run: (entity, _, context) => activate(entity, context),
    }),
  },
};

const markTriggered = (entity: Entity): void =>
  entity.update({ attributes: { last_triggered: isoTime(entity.hub.clock.now()) } });

function runScript(entity: Entity): void {
  entity.change({ state: "on" });
  markTriggered(entity);
  entity.update({ state: "off" });
}

export const script: Domain = {
  states: ["off", "on"],
  attributes: { last_triggered: null, mode: "single", current: 0 },
  // Each script is also a service of its own, and that is where its fields are told.
  added(entity) {
    const { hub, spec, id } = entity;
    hub.services.add(
      "script",
      id.slice("script.".length),
      async ({ data, context }) => {
        await hub.services.call("script", "turn_on", { entity_id: id, variables: data }, context);
        return {};
      },
      {
        name: spec.name,
        description: spec.description ?? "",
        fields: spec.fields ?? {},
        response: "optional",
      },
    );
  },
  services: {
    ...ON_OFF,
    turn_on: service({ fields: { variables: field.object().optional() }, run: runScript }),
  },
};

export const automation: Domain = {
  states: ["on", "off"],
  attributes: { last_triggered: null, mode: "single", current: 0 },
  services: {
    ...ON_OFF,
    trigger: service({ fields: { skip_condition: field.flag().optional() }, run: markTriggered }),
  },
};
