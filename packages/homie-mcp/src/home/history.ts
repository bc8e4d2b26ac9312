import { codeOf, HomieError } from "@homie/core";
import type { Entity } from "./entity.js";
import type { Home } from "./home.js";
import { safeState } from "./policy/secrets.js";

export interface PastState {
  state: string;
  atMs: number;
}

export interface HistorySummary {
  /** For a measurement. The mean is weighted by how long each value held. */
  numbers?: { min: number; max: number; mean: number };
  /** For anything else: how long it was in each state, longest first. */
  heldMs: [state: string, ms: number][];
}

// The state is null for a time when the entity had been removed, as while its integration reloads.
type PackedHistory = Record<string, { s: string | null; lu: number; lc?: number }[] | undefined>;

/** Each entity's states, oldest first. The first is the one that held as the span began. */
export async function readHistory(
  home: Home,
  entities: readonly Entity[],
  fromMs: number,
  toMs: number,
): Promise<PastState[][]> {
  const packed = await home
    .send<PackedHistory>({
      type: "history/history_during_period",
      start_time: new Date(fromMs).toISOString(),
      end_time: new Date(toMs).toISOString(),
      entity_ids: entities.map((entity) => entity.id),
      minimal_response: true,
      no_attributes: true,
    })
    .catch((error: unknown) => {
      if (codeOf(error) !== "unknown_command") throw error;
      throw new HomieError(
        "unsupported",
        'Home Assistant keeps no history. Add "history:" to its configuration.yaml.',
      );
    });
  return entities.map((entity) =>
    (packed[entity.id] ?? [])
      .filter((row, index, rows) => row.s !== rows[index - 1]?.s)
      .map(({ s, lu, lc }) => ({
        state: safeState(entity, s ?? "unavailable"),
        atMs: Math.max(fromMs, (lc ?? lu) * 1000),
      })),
  );
}

export function summarize(states: readonly PastState[], toMs: number): HistorySummary {
  const held = new Map<string, number>();
  for (const [index, { state, atMs }] of states.entries())
    held.set(state, (held.get(state) ?? 0) + Math.max(0, (states[index + 1]?.atMs ?? toMs) - atMs));
  const known = [...held].filter(([state]) => state !== "unavailable" && state !== "unknown");
  const isNumber = ([state]: [string, number]): boolean =>
    state.trim() !== "" && Number.isFinite(Number(state));
  if (known.length === 0 || !known.every(isNumber)) return { heldMs: [...held].sort((a, b) => b[1] - a[1]) };

  let [min, max, sum, totalMs] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, 0];
  for (const [state, ms] of known) {
    const value = Number(state);
    [min, max, sum, totalMs] = [Math.min(min, value), Math.max(max, value), sum + value * ms, totalMs + ms];
  }
  const mean = totalMs > 0 ? sum / totalMs : (min + max) / 2;
  return { numbers: { min, max, mean: Math.round(mean * 100) / 100 }, heldMs: [] };
}
