import { silentLogger } from "@homie/core";
import { expect, it } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { warmUp } from "../../packages/orchestrator/src/warm-up.js";

it("warms up with no failure, and touches neither the house nor the store", async () => {
  const logged: unknown[] = [];
  const logger = { ...silentLogger, debug: (line: unknown) => void logged.push(line) };
  const { homie, house, store, clock } = await startTestHomie({ logger });
  await clock.advance(1000);
  const traces = () => [house.calls.length, logged.length, store.get("SELECT total_changes()")];
  const before = traces();
  await clock.until(warmUp(homie));
  expect(traces()).toEqual(before);
});
