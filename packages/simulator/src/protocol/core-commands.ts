import { z } from "zod";
import { HouseError } from "../hub/errors.js";
import type { Hub } from "../hub/hub.js";
import { record } from "../hub/log.js";
import { idsIn, withoutTarget } from "../hub/targets.js";
import type { ServiceData } from "../hub/types.js";
import { type CommandHandler, command, requireAdmin } from "./command.js";
import { compress, compressChange } from "./compressed.js";

export const HA_VERSION = "2026.12.2";

const OPEN_EVENTS = [
  ...["area", "device", "entity", "floor", "label"].map((kind) => `${kind}_registry_updated`),
  ..."state_changed component_loaded core_config_updated service_registered service_removed".split(" "),
];

const UNITS = {
  metric: {
    length: "km",
    accumulated_precipitation: "mm",
    area: "m²",
    mass: "g",
    pressure: "Pa",
    temperature: "°C",
    volume: "L",
    wind_speed: "m/s",
  },
  us_customary: {
    length: "mi",
    accumulated_precipitation: "in",
    area: "ft²",
    mass: "lb",
    pressure: "psi",
    temperature: "°F",
    volume: "gal",
    wind_speed: "mph",
  },
};

const configOf = ({ home, components, phase }: Hub): unknown => ({
  location_name: home.name,
  time_zone: home.timeZone,
  unit_system: UNITS[home.unitSystem],
  components: [...components],
  state: phase,
  version: HA_VERSION,
  latitude: 51.48,
  longitude: 0,
  elevation: 0,
  radius: 100,
  language: home.language,
  country: null,
  currency: "EUR",
  internal_url: null,
  external_url: null,
  safe_mode: false,
  recovery_mode: false,
});

const values = z.record(z.string(), z.unknown()).optional();

export const CORE_COMMANDS: Record<string, CommandHandler> = {
  supported_features: command({ features: z.record(z.string(), z.number()) }, ({ features }, request) => {
    if (features.coalesce_messages) request.coalesce();
  }),
  get_config: command({}, (_, { hub }) => configOf(hub)),
  get_states: command({}, (_, { hub }) => hub.states.all()),
  get_services: command({}, (_, { hub }) => hub.services.describe()),
  "auth/current_user": command({}, (_, { user }) => ({
    id: user.id,
    name: user.name,
    is_owner: user.isAdmin,
    is_admin: user.isAdmin,
    credentials: [],
    mfa_modules: [],
  })),

  subscribe_entities: command(
    { entity_ids: z.array(z.string()).optional() },
    ({ entity_ids: ids }, request) => {
      const { states } = request.hub;
      const wanted = ({ entity_id: id }: { entity_id: string }): boolean => !ids?.length || ids.includes(id);
      request.keep(states.onChange((change) => wanted(change) && request.emit(compressChange(change))));
      request.emit({
        a: Object.fromEntries(
          states
            .all()
            .filter(wanted)
            .map((state) => [state.entity_id, compress(state)]),
        ),
      });
    },
  ),
  subscribe_events: command({ event_type: z.string().default("*") }, ({ event_type: type }, request) => {
    if (!OPEN_EVENTS.includes(type)) requireAdmin(request);
    request.keep(request.hub.bus.listen(type, (event) => request.emit(event)));
  }),
  unsubscribe_events: command({ subscription: z.number() }, ({ subscription }, request) => {
    if (!request.unsubscribe(subscription)) throw new HouseError("not_found", "Subscription not found.");
  }),
  fire_event: command({ event_type: z.string(), event_data: values }, (message, request) => {
    requireAdmin(request);
    const context = request.hub.bus.newContext(request.user.id);
    request.hub.bus.fire(message.event_type, message.event_data, context);
    return { context };
  }),

  call_service: command(
    {
      domain: z.string(),
      service: z.string(),
      service_data: values,
      target: values,
      return_response: z.boolean().optional(),
    },
    async ({ domain, service, service_data, target, return_response: wantsResponse }, { hub, user }) => {
      const listed = Object.entries(target ?? {}).map(([key, ids]) => [
        key,
        ids === "all" || ids === "none" ? ids : idsIn(ids),
      ]);
      const data: ServiceData = { ...service_data, ...Object.fromEntries(listed) };
      record(hub.calls, {
        at: hub.clock.now(),
        domain,
        service,
        entityIds: idsIn(data.entity_id),
        data: withoutTarget(data),
      });
      if (!user.isAdmin && hub.services.isAdminOnly(domain, service))
        throw new HouseError("home_assistant_error", "Unauthorized");
      const context = hub.bus.newContext(user.id);
      const response = await hub.services.call(domain, service, data, context, wantsResponse);
      return wantsResponse ? { context, response } : { context };
    },
  ),
};
