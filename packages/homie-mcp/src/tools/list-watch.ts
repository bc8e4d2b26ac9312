import { isDeepStrictEqual } from "node:util";
import { OWNER, type Tool } from "@homie/core";
import { derivedKind } from "../devices/derived.js";
import { kindOf } from "../devices/kinds.js";
import type { Entity } from "../home/entity.js";
import type { Services } from "../home-assistant/registries.js";
import type { Catalogue } from "./catalogue.js";
import type { ToolContext } from "./context.js";
import { toListed } from "./listed-tool.js";
import type { Offers } from "./offers.js";
import { type Pace, pacer } from "./pace.js";

interface Snapshot {
  entities: readonly Entity[];
  services: Services;
  tools: readonly Tool[];
}

const shapeOf = ({ name, aliases, room, platform, device, attributes }: Entity): unknown[] => [
  name,
  aliases,
  room,
  platform,
  device?.model,
  attributes,
];

/** Tells whether anything that a client could list has changed. Most layout events change nothing of that. */
export class ListWatch {
  #seen: Snapshot;
  #layoutChanged = false;

  constructor(
    private readonly context: ToolContext,
    private readonly offers: Offers,
    private readonly catalogue: Catalogue,
  ) {
    this.#seen = this.#snapshot();
  }

  /** Takes things as they stand for what clients know. */
  reset(): void {
    [this.#seen, this.#layoutChanged] = [this.#snapshot(), false];
  }

  /** Without this, entities are taken to have changed only what they are doing. Comparing their tools is slow. */
  noteLayout(): void {
    this.#layoutChanged = true;
  }

  /** Since the last time of asking. */
  async hasChanged(): Promise<boolean> {
    const [before, now] = [this.#seen, this.#snapshot()];
    const layoutChanged = this.#layoutChanged;
    [this.#seen, this.#layoutChanged] = [now, false];
    if (before.tools !== now.tools && !isDeepStrictEqual(before.tools.map(toListed), now.tools.map(toListed)))
      return true;
    if (before.entities.length !== now.entities.length) return true;
    if (this.#servicesDiffer(before, now)) return true;
    return layoutChanged && this.#entitiesDiffer(before, now, pacer(this.context.clock));
  }

  #snapshot(): Snapshot {
    const { policy, home } = this.context;
    return { entities: policy.visible(OWNER), services: home.services, tools: this.offers.all() };
  }

  #servicesDiffer(before: Snapshot, now: Snapshot): boolean {
    if (before.services === now.services) return false;
    const described = now.entities.filter(
      (entity) => entity.domain === "script" || kindOf(entity) === derivedKind,
    );
    const domains = new Set(described.flatMap(({ domain, platform }) => [domain, platform ?? domain]));
    return [...domains].some((domain) => !isDeepStrictEqual(before.services[domain], now.services[domain]));
  }

  async #entitiesDiffer(before: Snapshot, now: Snapshot, pace: Pace): Promise<boolean> {
    const earlier = new Map(before.entities.map((entity) => [entity.id, entity]));
    const listing = (entity: Entity): unknown => toListed(this.catalogue.toolFor(entity, OWNER));
    for (const entity of now.entities) {
      const was = earlier.get(entity.id);
      if (!was) return true;
      if (was === entity) continue;
      if (
        !isDeepStrictEqual(shapeOf(was), shapeOf(entity)) &&
        !isDeepStrictEqual(listing(was), listing(entity))
      )
        return true;
      await pace();
    }
    return false;
  }
}
