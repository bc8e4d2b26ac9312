import { Store } from "@homie/core";
import { onTestFinished } from "vitest";
import { openBridge, type RigOptions } from "./bridge-rig.js";
import { type FakeClock, fakeClock } from "./fake-clock.js";

export interface TestBridgeOptions extends RigOptions {
  clock?: FakeClock;
}

/** The real bridge on a simulated house (an empty one, unless given) and a fake clock. It closes with the test. */
export async function startTestBridge(options: TestBridgeOptions = {}) {
  const { clock = fakeClock(), store = new Store(":memory:"), home = { areas: [], entities: [] } } = options;
  const rig = await openBridge({ ...options, clock, store, home });
  onTestFinished(rig[Symbol.asyncDispose]);
  return { bridge: rig.bridge, house: rig.house, clock, store };
}
