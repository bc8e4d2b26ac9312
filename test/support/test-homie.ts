import { Store } from "@homie/core";
import { onTestFinished } from "vitest";
import { fakeClock } from "./fake-clock.js";
import { openHomie } from "./homie-rig.js";
import type { TestBridgeOptions } from "./test-bridge.js";

export type TestHomieOptions = TestBridgeOptions;

/** The whole of Homie on a simulated house (the demo's, unless given) and a fake clock. It closes with the test. */
export async function startTestHomie(options: TestHomieOptions = {}) {
  const { clock = fakeClock(), store = new Store(":memory:") } = options;
  const rig = await openHomie({ ...options, clock, store });
  onTestFinished(rig[Symbol.asyncDispose]);
  return { ...rig, clock };
}

export type TestHomie = Awaited<ReturnType<typeof startTestHomie>>;
