import type { DashboardDelta, DashboardItems } from "@homie/core";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call } from "./api.js";

// Homie writes every five seconds.
const SILENCE_MS = 16_000;
const LONGEST_RETRY_MS = 8000;

type Name = keyof DashboardItems;
export type Home = { [Each in Name]: readonly DashboardItems[Each][] };

const EMPTY: Home = {
  rooms: [],
  experiences: [],
  runs: [],
  past: [],
  talk: [],
  tasks: [],
  seats: [],
  approvals: [],
  schedules: [],
  health: [],
  faults: [],
};

/** Homie's clock and zone, which need not be this device's. */
export const homeTime = { aheadMs: 0, timeZone: "UTC" };
export const nowMs = (): number => Date.now() + homeTime.aheadMs;

/** What did not change stays the same object, so that it is not drawn again. */
function apply(home: Home, changes: DashboardDelta["changes"]): Home {
  const changed = (Object.keys(changes) as Name[]).map((name) => {
    const items = new Map<string, unknown>(home[name].map((item) => [item.id, item]));
    for (const [id, item] of Object.entries(changes[name] ?? {})) {
      if (item === null) items.delete(id);
      else items.set(id, item);
    }
    return [name, [...items.values()]];
  });
  return { ...home, ...(Object.fromEntries(changed) as Partial<Home>) };
}

/** Follows the stream, and opens it again for as long as the session lasts. A hidden tab lets go of it. */
export function useHome(onSignedOut: () => void): { home: Home | undefined; connected: boolean } {
  const [home, setHome] = useState<Home>();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let [failures, timer] = [0, 0];
    let source: EventSource | undefined;
    const close = (): void => {
      clearTimeout(timer);
      source?.close();
    };
    const retry = (): void => {
      close();
      setConnected(false);
      timer = window.setTimeout(open, Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures++));
      call("GET", "session").catch(
        (error) => error instanceof ApiError && error.status === 401 && onSignedOut(),
      );
    };
    const open = (): void => {
      close();
      if (document.hidden) return;
      let isFirst = true;
      source = new EventSource("events");
      timer = window.setTimeout(retry, SILENCE_MS);
      source.addEventListener("error", retry);
      source.addEventListener("message", ({ data }: MessageEvent<string>) => {
        const delta = JSON.parse(data) as DashboardDelta;
        const startsAfresh = isFirst;
        [isFirst, failures] = [false, 0];
        clearTimeout(timer);
        timer = window.setTimeout(retry, SILENCE_MS);
        Object.assign(homeTime, { aheadMs: delta.nowMs - Date.now(), timeZone: delta.timeZone });
        setConnected(true);
        setHome((before) => apply(startsAfresh || !before ? EMPTY : before, delta.changes));
      });
    };
    open();
    document.addEventListener("visibilitychange", open);
    return () => {
      close();
      document.removeEventListener("visibilitychange", open);
    };
  }, []);
  return { home, connected };
}
