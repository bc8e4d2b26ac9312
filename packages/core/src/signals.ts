import { setMaxListeners } from "node:events";

/**
 * Gives `work` a signal that aborts when any of these does. Use it where one of them lives as long as Homie:
 * `AbortSignal.any` leaves something behind on each source, which Node 20 never clears.
 */
export async function withAnySignal<T>(
  sources: readonly AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const joined = new AbortController();
  setMaxListeners(0, joined.signal, ...sources);
  const follow = (): void => {
    const first = sources.find(({ aborted }) => aborted);
    if (first) joined.abort(first.reason);
  };
  for (const source of sources) source.addEventListener("abort", follow);
  follow();
  try {
    return await work(joined.signal);
  } finally {
    for (const source of sources) source.removeEventListener("abort", follow);
  }
}
