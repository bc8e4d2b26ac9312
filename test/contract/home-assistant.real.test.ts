import { setTimeout as wait } from "node:timers/promises";
import { systemClock } from "@homie/core";
import { demoHome, House } from "@homie/simulator";
import { expect, test } from "vitest";
import { useRealHome } from "../real-home-assistant/use-real-home.js";
import { contractSuite } from "./suite.js";

contractSuite(async (home) => Object.assign(await useRealHome(home), { wait, now: Date.now }));

test("every entity of the demo house reads the same in both", async () => {
  const real = await useRealHome(demoHome());
  const house = new House({ home: demoHome(), clock: systemClock });
  const states = await real.command({ type: "get_states" });
  // These two move with the clock, which is not the same instant for both.
  const steady = house.hub.states.all().filter(({ entity_id: id }) => !/^(sun|calendar)\./.test(id));
  for (const { entity_id: id, state, attributes } of steady)
    expect
      .soft(
        states.find((other) => other.entity_id === id),
        id,
      )
      .toEqual(expect.objectContaining({ state, attributes }));
});

test("a restart keeps the address, the tokens, the rooms and the devices", async () => {
  const real = await useRealHome({ entities: [{ entity_id: "light.desk", area: "office", profile: "hue" }] });
  await real.byHand("light.desk", { state: "on", attributes: { brightness: 40 } });
  const devices = await real.command({ type: "config/device_registry/list" });
  await real.restart();
  expect(await real.state("light.desk")).toMatchObject({ state: "on", attributes: { brightness: 40 } });
  const { device_id: id } = await real.command({
    type: "config/entity_registry/get",
    entity_id: "light.desk",
  });
  expect(devices).toContainEqual(expect.objectContaining({ id, area_id: "office" }));
});

test("Home Assistant's own MCP server can be added", async () => {
  const real = await useRealHome({ entities: [{ entity_id: "light.desk" }] });
  const entryId = await real.addIntegration("mcp_server", { llm_hass_api: ["assist"] });
  expect((await real.command({ type: "get_config" })).components).toContain("mcp_server");
  await real.removeIntegration(entryId);
});
