import { getEventListeners, once } from "node:events";
import { expect, it } from "vitest";
import { withAnySignal } from "./signals.js";

it("aborts with its source's reason, before or during the work, and leaves no listener", async () => {
  const [lasting, brief] = [new AbortController(), new AbortController()];
  const sources = [lasting.signal, brief.signal];
  const working = withAnySignal(sources, (signal) => once(signal, "abort").then(() => signal.reason));
  brief.abort("stopped");
  expect(await working).toBe("stopped");
  await expect(withAnySignal(sources, async (signal) => signal.throwIfAborted())).rejects.toBe("stopped");
  expect(getEventListeners(lasting.signal, "abort")).toEqual([]);
});
