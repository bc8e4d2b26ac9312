import { House, serveHouse } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { fakeClock } from "#test/support/fake-clock.js";
import { contractSuite } from "./suite.js";

contractSuite(async (home) => {
  const clock = fakeClock();
  const house = new House({ home, clock });
  const served = await serveHouse(house);
  onTestFinished(() => served.close());
  return {
    url: served.url,
    token: "demo",
    nonAdminToken: "demo-user",
    commands: () => house.commands,
    byHand: (id, change) => house.byHand(id, change),
    unplug: (id) => house.unplug(id),
    wait: (ms) => clock.advance(ms),
    now: () => clock.now(),
  };
});
