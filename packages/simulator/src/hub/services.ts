import { z } from "zod";
import { domainOf } from "../homes/entity-id.js";
import type { EntityService, Order } from "./domain.js";
import type { Entity } from "./entity.js";
import { HouseError, validationError } from "./errors.js";
import { describeFields, type Fields, readStrictly } from "./fields.js";
import type { Hub } from "./hub.js";
import { resolveTargets, withoutTarget } from "./targets.js";
import type { Context, ServiceData } from "./types.js";

export interface ServiceCall {
  /** Everything that was sent, the target's keys included. */
  data: ServiceData;
  context: Context;
}

export type ServiceHandler = (call: ServiceCall) => unknown;

export interface ServiceDescription {
  /** With this, calls are checked, and any other key is refused. */
  accepts?: Fields;
  response?: "optional" | "only";
  adminOnly?: boolean;
  /** These go to `get_services` as they are. `fields` is otherwise made from `accepts`. */
  name?: string;
  description?: string;
  fields?: Record<string, unknown>;
  target?: Record<string, unknown>;
}

/** Home Assistant's service registry. */
export class Services {
  readonly #known = new Map<string, { handler: ServiceHandler; description: ServiceDescription }>();
  readonly #hub: Hub;

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  has(domain: string, service: string): boolean {
    return this.#known.has(`${domain}.${service}`);
  }

  isAdminOnly(domain: string, service: string): boolean {
    return this.#known.get(`${domain}.${service}`)?.description.adminOnly ?? false;
  }

  add(domain: string, service: string, handler: ServiceHandler, description: ServiceDescription = {}): void {
    const schema = description.accepts && z.strictObject(description.accepts);
    this.#known.set(`${domain}.${service}`, {
      handler: schema
        ? ({ data, context }) => handler({ data: readStrictly(schema, data), context })
        : handler,
      description,
    });
    this.#hub.bus.fire("service_registered", { domain, service });
  }

  /** `on` is the domain of the entities that it acts on, if that is not the service's own. */
  addForEntities(domain: string, service: string, definition: EntityService, on = domain): void {
    const { fields = {}, needs, response } = definition;
    let schema: z.ZodType<ServiceData> | undefined;
    const handler: ServiceHandler = async ({ data, context }) => {
      const order = { service, data: readStrictly((schema ??= z.strictObject(fields)), withoutTarget(data)) };
      const entities = this.#able(on, data, needs, `${domain}.${service}`);
      if (response === "only" && entities.length === 0)
        throw new HouseError(
          "home_assistant_error",
          "Service call requested response data but did not match any entities",
        );
      const answers = entities.map(async (entity) => [
        entity.id,
        await this.#act(entity, definition, order, context),
      ]);
      return Object.fromEntries(await Promise.all(answers));
    };
    const target = { entity: [{ domain: [on], ...(needs && { supported_features: needs }) }] };
    this.add(domain, service, handler, { fields: describeFields(fields), target, response });
  }

  remove(domain: string, service: string): void {
    if (this.#known.delete(`${domain}.${service}`))
      this.#hub.bus.fire("service_removed", { domain, service });
  }

  describe(): Record<string, Record<string, unknown>> {
    const domains: Record<string, Record<string, unknown>> = {};
    for (const [key, { description }] of this.#known) {
      const { accepts, response, adminOnly: _adminOnly, ...given } = description;
      const domain = domainOf(key);
      (domains[domain] ??= {})[key.slice(domain.length + 1)] = {
        fields: describeFields(accepts ?? {}),
        ...given,
        ...(response && { response: { optional: response === "optional" } }),
      };
    }
    return domains;
  }

  async call(
    domain: string,
    service: string,
    data: ServiceData,
    context: Context,
    wantsResponse = false,
  ): Promise<unknown> {
    const known = this.#known.get(`${domain}.${service}`);
    if (!known) throw new HouseError("not_found", `Service ${domain}.${service} not found.`);
    const { response } = known.description;
    if (wantsResponse && !response)
      throw validationError(
        "An action which does not return responses can't be called with return_response=True",
      );
    if (!wantsResponse && response === "only")
      throw validationError("The action requires responses and must be called with return_response=True");
    this.#hub.bus.fire("call_service", { domain, service, service_data: data }, context);
    return known.handler({ data, context });
  }

  /** Missing and unavailable entities are passed over in silence. */
  #able(domain: string, data: ServiceData, needs: number[] | undefined, action: string): Entity[] {
    const { named, implied } = resolveTargets(this.#hub, data);
    const isReachable = (entity: Entity): boolean =>
      domainOf(entity.id) === domain && entity.available && entity.loaded;
    const isAble = (entity: Entity): boolean => needs?.some((features) => entity.supports(features)) ?? true;
    const unable = named.find((entity) => isReachable(entity) && !isAble(entity));
    if (unable) throw validationError(`Entity ${unable.id} does not support action ${action}`);
    return [...named, ...implied].filter((entity) => isReachable(entity) && isAble(entity));
  }

  #act(entity: Entity, asked: EntityService, given: Order, context: Context): Promise<unknown> {
    entity.calledWith(context);
    const order = asked.translate?.(entity, given.data) ?? given;
    const definition = (order.service !== given.service && entity.domain.services?.[order.service]) || asked;
    const domain = domainOf(entity.id);
    const builtIn = (data = order.data): unknown =>
      entity.spec.members && domain !== "scene"
        ? this.#forward(entity.spec.members, order.service, data, context)
        : definition.run?.(entity, data, context);
    const override = entity.overrides.get(order.service);
    const act = (): unknown => (override ? override(entity, order.data, builtIn) : builtIn());
    // A question is answered by the integration, and is no command to the device.
    return asked.response === "only" ? Promise.resolve(act()) : this.#hub.network.deliver(entity, order, act);
  }

  #forward(members: string[], service: string, data: ServiceData, context: Context): Promise<unknown> {
    const calls = members
      .filter((id) => this.has(domainOf(id), service))
      .map((id) => this.call(domainOf(id), service, { ...data, entity_id: id }, context));
    return Promise.all(calls);
  }
}
