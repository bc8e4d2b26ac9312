import { expect, it } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { EVERY_KIND } from "./every-kind.js";
import { OPEN_POLICY, playSteps } from "./play-steps.js";
import { portabilityFaults } from "./portability.js";
import { startRealTimeBridge } from "./real-time-bridge.js";

it("runs each kind's actions on a real Home Assistant", async () => {
  const real = await useRealHome(EVERY_KIND);
  const env = { HA_URL: real.url, HA_TOKEN: real.token };
  const { mcp, bridge, caller } = await startRealTimeBridge({ env, config: OPEN_POLICY });

  expect(await playSteps(mcp, (id) => real.state(id))).toBeGreaterThan(100);
  expect(portabilityFaults(await bridge.toolbox.list(caller, { sets: ["all"] }))).toEqual([]);
});
