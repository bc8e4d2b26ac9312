import { isDeepStrictEqual } from "node:util";
import type { StateChange } from "../hub/states.js";
import type { Context, State } from "../hub/types.js";

export const epochSeconds = (iso: string): number => Date.parse(iso) / 1000;

const compressContext = (context: Context): unknown => (context.user_id === null ? context.id : context);

export const compress = (state: State): Record<string, unknown> => ({
  s: state.state,
  a: state.attributes,
  c: compressContext(state.context),
  lc: epochSeconds(state.last_changed),
  ...(state.last_updated !== state.last_changed && { lu: epochSeconds(state.last_updated) }),
});

/** The event that `subscribe_entities` sends for one change. */
export function compressChange({ entity_id: id, old_state: before, new_state: after }: StateChange): unknown {
  if (!after) return { r: [id] };
  if (!before) return { a: { [id]: compress(after) } };
  const added: Record<string, unknown> = {};
  if (before.state !== after.state) added.s = after.state;
  if (before.last_changed !== after.last_changed) added.lc = epochSeconds(after.last_changed);
  else if (before.last_updated !== after.last_updated) added.lu = epochSeconds(after.last_updated);
  if (before.context.user_id !== after.context.user_id)
    added.c = { user_id: after.context.user_id, id: after.context.id };
  else if (before.context.id !== after.context.id) added.c = after.context.id;
  const changed = Object.entries(after.attributes).filter(
    ([key, value]) => !isDeepStrictEqual(before.attributes[key], value),
  );
  if (changed.length) added.a = Object.fromEntries(changed);
  const removed = Object.keys(before.attributes).filter((key) => !(key in after.attributes));
  return { c: { [id]: { "+": added, ...(removed.length > 0 && { "-": { a: removed } }) } } };
}
