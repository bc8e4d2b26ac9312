import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./api.js";
import { nowMs } from "./live.js";

/** Homie's time, renewed this often. */
export function useNow(everyMs: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return nowMs();
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    const follow = (): void => setMatches(list.matches);
    list.addEventListener("change", follow);
    return () => list.removeEventListener("change", follow);
  }, [query]);
  return matches;
}

/** Loads again when `key` changes. An answer that comes after a newer question is dropped. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  key: string,
): { value?: Value; problem?: string } {
  const [loaded, setLoaded] = useState<{ value?: Value; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setLoaded({ value }),
      (error) => isWanted && setLoaded({ problem: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return loaded;
}
