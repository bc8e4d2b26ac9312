export interface StateContext {
  id: string;
  userId?: string;
  parentId?: string;
}

export interface EntityState {
  state: string;
  attributes: Readonly<Record<string, unknown>>;
  /** Home Assistant stamps a call's context on whatever the entity does in the next 5 s, whoever caused it. */
  context: StateContext;
  /** When `state` last changed, in epoch milliseconds on Home Assistant's clock. */
  changedAt: number;
  updatedAt: number;
}

interface PackedState {
  s?: string;
  a?: Record<string, unknown>;
  c?: string | { id?: string; user_id?: string | null; parent_id?: string | null };
  lc?: number;
  lu?: number;
}

/** An event of `subscribe_entities`: added, changed and removed entities. */
export interface StatesEvent {
  a?: Record<string, PackedState>;
  c?: Record<string, { "+"?: PackedState; "-"?: { a?: string[] } }>;
  r?: string[];
}

const BLANK: EntityState = {
  state: "unknown",
  attributes: {},
  context: { id: "" },
  changedAt: 0,
  updatedAt: 0,
};

function unpackContext(packed: PackedState["c"], before: StateContext): StateContext {
  if (packed === undefined) return before;
  if (typeof packed === "string") return { ...before, id: packed };
  return {
    id: packed.id ?? before.id,
    userId: packed.user_id === undefined ? before.userId : (packed.user_id ?? undefined),
    parentId: packed.parent_id === undefined ? before.parentId : (packed.parent_id ?? undefined),
  };
}

// The client library's own reader copies the whole home on every event, and does not say what changed.
export function unpackState(
  packed: PackedState = {},
  before = BLANK,
  removed: readonly string[] = [],
): EntityState {
  let attributes = before.attributes;
  if (packed.a || removed.length > 0) {
    const merged = { ...attributes, ...packed.a };
    for (const key of removed) delete merged[key];
    attributes = merged;
  }
  const changedAt = packed.lc === undefined ? before.changedAt : packed.lc * 1000;
  return {
    state: packed.s ?? before.state,
    attributes,
    context: unpackContext(packed.c, before.context),
    changedAt,
    updatedAt: packed.lu === undefined ? Math.max(changedAt, before.updatedAt) : packed.lu * 1000,
  };
}
