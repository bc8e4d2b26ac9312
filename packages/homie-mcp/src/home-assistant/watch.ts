import { isDeepStrictEqual } from "node:util";
import { type Cancel, type Clock, every, HomieError, seconds, within } from "@homie/core";
import type { Link } from "./link.js";
import { REGISTRY_EVENTS, type Registries, readExposed, readIsAdmin, readRegistries } from "./registries.js";
import type { StatesEvent } from "./states.js";

export interface Watcher {
  /** Called once, with every entity in `states.a`. */
  loaded(registries: Registries, states: StatesEvent): void;
  registriesChanged(registries: Registries): void;
  statesChanged(states: StatesEvent): void;
}

// Registry events come in bursts, as when an integration loads.
const BURST_MS = 100;
// Exposing an entity that has no registry entry fires no event.
const EXPOSURE_POLL_MS = seconds(30);
const FIRST_STATES_LIMIT_MS = seconds(30);

/** Reads the whole home from a fresh link, then reports its changes until the link ends. */
export async function watch(link: Link, clock: Clock, watcher: Watcher): Promise<void> {
  let registries: Registries | undefined;
  let stale = false;
  let cancelRefresh: Cancel | undefined;

  const refreshSoon = (): void => {
    stale = true;
    if (!registries || cancelRefresh || link.ended.aborted) return;
    cancelRefresh = clock.after(BURST_MS, () => void refresh().catch(() => link.close()));
  };
  const refresh = async (): Promise<void> => {
    stale = false;
    registries = await readRegistries(link, isAdmin);
    watcher.registriesChanged(registries);
    cancelRefresh = undefined;
    if (stale) refreshSoon();
  };

  const [isAdmin] = await Promise.all([
    readIsAdmin(link),
    ...REGISTRY_EVENTS.map((event_type) =>
      link.subscribe({ type: "subscribe_events", event_type }, refreshSoon),
    ),
  ]);
  const first = await readRegistries(link, isAdmin);

  const firstStates = new Promise<void>((resolve, reject) => {
    link.ended.addEventListener("abort", () =>
      reject(
        new HomieError(
          "connection_lost",
          "The connection to Home Assistant dropped while the home was loading.",
        ),
      ),
    );
    const onStates = (states: StatesEvent): void => {
      if (link.ended.aborted) return;
      if (registries) {
        watcher.statesChanged(states);
        if (states.a) refreshSoon();
        return;
      }
      registries = first;
      watcher.loaded(first, states);
      if (stale) refreshSoon();
      resolve();
    };
    link.subscribe({ type: "subscribe_entities" }, onStates).catch(reject);
  });
  await within(
    clock,
    FIRST_STATES_LIMIT_MS,
    firstStates,
    () => new HomieError("timeout", "Home Assistant sent no states. Check its log."),
  );
  if (link.ended.aborted) return;

  const pollExposure = async (): Promise<void> => {
    if (!isDeepStrictEqual(await readExposed(link), registries?.exposed)) refreshSoon();
  };
  const stopPolling =
    first.exposed && every(clock, EXPOSURE_POLL_MS, () => void pollExposure().catch(() => link.close()));
  link.ended.addEventListener("abort", () => {
    cancelRefresh?.();
    stopPolling?.();
  });
}
