import { type Caller, foldName, HomieError, listOf, quote, type Tool } from "@homie/core";
import { categoriesOf } from "../devices/categories.js";
import type { Entity, Room } from "../home/entity.js";
import type { ToolContext } from "./context.js";
import { entityTool, type Reach } from "./entity-tool.js";
import { type ListedTool, toListed } from "./listed-tool.js";
import type { Offers } from "./offers.js";
import { toolNameOf } from "./tool-name.js";

export interface EntityFilters {
  inRoom: (entity: Entity) => boolean;
  inCategory: (entity: Entity) => boolean;
}

/** The entities' tools. Each is built when it is wanted, so a home of any size costs nothing at rest. */
export class Catalogue {
  #cache:
    | { layoutVersion: number; listings: WeakMap<Entity, Map<string, ListedTool>>; ids?: Map<string, string> }
    | undefined;

  constructor(
    private readonly context: ToolContext,
    private readonly offers: Offers,
    private readonly run: Reach["run"],
  ) {}

  toolFor(entity: Entity, caller: Caller, canWrite = !this.offers.isReadOnly(caller)): Tool {
    const offered = this.offers.ownFor(caller);
    const tool = (name: string): Tool | undefined => offered.find((own) => own.name === name);
    return entityTool(entity, this.context, { canWrite, tool, run: this.run });
  }

  /** Only the JSON is kept, and only until the entity next changes: zod's schemas are many times its size. */
  listingFor(entity: Entity, caller: Caller): ListedTool {
    const { listings } = this.#fresh();
    const views = listings.get(entity) ?? new Map<string, ListedTool>();
    const view = JSON.stringify([caller.scope.readOnly, caller.scope.categories]);
    const listing = views.get(view) ?? toListed(this.toolFor(entity, caller));
    listings.set(entity, views.set(view, listing));
    return listing;
  }

  /** By its tool's name, its id, or its exact name. Throws if it is hidden or the name is shared. */
  entityCalled(name: string, caller: Caller): Entity | undefined {
    const { home, policy } = this.context;
    const id = name.toLowerCase();
    const known = home.entity(id.replace("__", ".")) ?? home.entity(this.#idOfShortened(id) ?? "");
    const hint = known && policy.whyHidden(known, caller);
    if (hint) throw new HomieError("hidden", hint);
    if (known) return policy.canSee(known, caller) ? known : undefined;

    const folded = foldName(name);
    const isCalled = (entity: Entity): boolean =>
      [entity.name, ...entity.aliases].some((own) => foldName(own) === folded);
    const named = folded ? policy.visible(caller).filter(isCalled) : [];
    if (named.length < 2) return named[0];
    const choices = listOf(
      named.map((entity) => `${toolNameOf(entity.id)} (${entity.room?.name ?? "no room"})`),
    );
    throw new HomieError(
      "ambiguous",
      `${quote(name)} fits ${named.length} devices: ${choices}. Call one by that name.`,
    );
  }

  /** An empty list admits all. A room also admits what has no room, but has the room's name in its own. */
  filters(caller: Caller, categories: readonly string[], rooms: readonly Room[]): EntityFilters {
    const unplaced = new Set(
      rooms.flatMap((room) => this.context.targets.lookalikes(room, caller)).map(({ id }) => id),
    );
    return {
      inRoom: (entity) =>
        rooms.length === 0 || rooms.some(({ id }) => id === entity.room?.id) || unplaced.has(entity.id),
      inCategory: (entity) =>
        categories.length === 0 || categoriesOf(entity).some((own) => categories.includes(own)),
    };
  }

  #idOfShortened(name: string): string | undefined {
    if (!/__[0-9a-f]{8}$/.test(name)) return undefined;
    const cache = this.#fresh();
    cache.ids ??= new Map(this.context.home.entities().map(({ id }) => [toolNameOf(id), id]));
    return cache.ids.get(name);
  }

  #fresh() {
    const { layoutVersion } = this.context.home;
    if (this.#cache?.layoutVersion !== layoutVersion)
      this.#cache = { layoutVersion, listings: new WeakMap() };
    return this.#cache;
  }
}
