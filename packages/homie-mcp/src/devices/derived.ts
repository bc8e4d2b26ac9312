import type { Entity } from "../home/entity.js";
import type { ServiceDescription, ServiceField, Services } from "../home-assistant/registries.js";
import {
  type Action,
  becomes,
  type CallOptions,
  CHANGES,
  type DeviceKind,
  serviceCall,
  writes,
} from "./kind.js";
import { ArgumentNames, appliesTo, supportsAny, toArguments, withoutSections } from "./service-fields.js";

const TARGET_KEY = /^(entity|device|area|floor|label)_id$/;
const TARGET_SELECTORS = ["entity", "device", "area", "floor", "label", "target", "action"];

/** Such a field would let one device's tool reach other devices, past the policy. */
const reachesOthers = ([key, { selector }]: [string, ServiceField]): boolean =>
  TARGET_KEY.test(key) || TARGET_SELECTORS.some((type) => type in (selector ?? {}));

function targets(entity: Entity, domain: string, { target }: ServiceDescription): boolean {
  if (!target) return false;
  const filters = [target.entity ?? []].flat();
  if (filters.length === 0) return domain === entity.domain;
  return filters.some(
    (filter) =>
      [filter.domain ?? entity.domain].flat().includes(entity.domain) &&
      (filter.integration ?? entity.platform) === entity.platform &&
      supportsAny(entity, filter.supported_features),
  );
}

const SURE_TO_SHOW = new Set(["toggle", "increment", "decrement", "send_message"]);

/** A description does not say what a service does to the state. Such a call stays `pending`, never failed. */
function expected(entity: Entity, service: string): CallOptions {
  const isOnOrOff = entity.state === "on" || entity.state === "off";
  if (isOnOrOff && /^turn_(on|off)$/.test(service)) return becomes(service.slice("turn_".length));
  return SURE_TO_SHOW.has(service) ? CHANGES : {};
}

function deriveActions(entity: Entity, services: Services): Action[] {
  const names = new ArgumentNames();
  const domains = new Set([entity.domain, entity.platform ?? entity.domain]);
  domains.delete("homeassistant");
  return [...domains].flatMap((domain) =>
    Object.entries(services[domain] ?? {}).flatMap(([service, description]) => {
      const fields = withoutSections(description.fields).filter(([, field]) => appliesTo(entity, field));
      const usable =
        targets(entity, domain, description) &&
        description.response?.optional !== false &&
        !fields.some((field) => field[1].required && reachesOthers(field));
      if (!usable) return [];
      const taken = domain !== entity.domain || ["get_state", "list_options"].includes(service);
      const name = taken ? `${domain}_${service}` : service;
      const args = toArguments(
        fields.filter((field) => !reachesOthers(field)),
        (key, field) => names.claim(key, field, service),
      );
      return writes(name, args.fields, (given) =>
        serviceCall(entity, service, name.replaceAll("_", " "), {
          ...expected(entity, service),
          domain,
          data: args.toData(given),
          repeatable: false,
        }),
      );
    }),
  );
}

/** For a domain with no file in `kinds/`: the services of its domain and integration that target it. */
export const derivedKind: DeviceKind = {
  domains: [],
  actions: (entity, { home }) => deriveActions(entity, home.services),
};
