import { expect, it } from "vitest";
import { startTestBridge } from "#test/support/test-bridge.js";
import { notifyOwner } from "./notify.js";

async function callsFor(target: string | undefined) {
  const { bridge, house, clock } = await startTestBridge();
  house.addService("notify", "mobile_app_phone", () => {});
  await clock.advance(200);
  await notifyOwner(bridge.home, target, "See ![this](x)");
  return house.calls;
}

it("goes to the configured phone", async () => {
  expect(await callsFor("notify.mobile_app_phone")).toMatchObject([
    { service: "mobile_app_phone", data: { message: "See ![this](x)" } },
  ]);
});

it("is otherwise a persistent notification, in which Markdown stays text", async () => {
  expect(await callsFor(undefined)).toMatchObject([
    { domain: "persistent_notification", data: { message: String.raw`See \!\[this\](x)` } },
  ]);
});

it("says so there when the phone is gone", async () => {
  expect(await callsFor("notify.lost")).toMatchObject([
    {
      domain: "persistent_notification",
      data: { message: expect.stringContaining("could not be sent to notify.lost") },
    },
  ]);
});
