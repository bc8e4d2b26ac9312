import { expect, test } from "vitest";
import { httpClient } from "#test/support/mcp-client.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { DIFFUSER, PHONE } from "./devices.js";

test("the built command buzzes a phone, and after a kill its first act is to switch the diffuser off", async () => {
  const { house, env } = await servedHouse({ entities: [DIFFUSER, PHONE] });
  const config = "haptics: {phones: {notify.mobile_app_pixel: {}}, quiet_hours: []}";
  const homie = installation({ ...env, HA_TOKEN: "demo-user" }, config);
  const killed = await homie.serve();
  const mcp = await httpClient(`${killed.url}/mcp`, killed.token);
  await mcp.call("call_tool", { name: "phone.pixel", arguments: { action: "vibrate", pattern: "tap" } });
  await mcp.call("call_tool", { name: DIFFUSER.entity_id, arguments: { action: "diffuse" } });
  killed.child.kill("SIGKILL");
  await killed.ended;
  expect(house.state(DIFFUSER.entity_id).state).toBe("on");

  await homie.serve();
  await waitFor("the diffuser to go off", () => house.state(DIFFUSER.entity_id).state === "off");
  expect(house.commands.map(({ service }) => service)).toEqual(["send_message", "turn_on", "turn_off"]);
});
