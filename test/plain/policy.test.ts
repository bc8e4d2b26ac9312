import { type Caller, minutes } from "@homie/core";
import { expect, it } from "vitest";
import { device, homeWith, startHome } from "./home.js";

const as = (scope: Caller["scope"]) => ({
  caller: { name: "guest", kind: "client", scope } as const,
  sender: { id: "guest" },
});

it('has only Lux act on "lights off", at once, and replies with what was seen', async () => {
  const { say, house, clock, bridge, touched } = await startHome();
  house.unplug("light.hall");
  await clock.advance(minutes(1));
  const askedAt = clock.now();
  expect(await say("Lights off")).toEqual({
    outcome: "done",
    reply:
      "Kitchen Ceiling, Counter Strip and Guest Bedroom Light are now off. Hall Light is unavailable. Check its power and connection.",
  });
  expect(clock.now() - askedAt).toBeLessThan(1000);
  expect(touched()).toEqual(["light.counter", "light.guest", "light.kitchen"]);
  expect(new Set(bridge.timeline.cues({ ended: true }).map(({ caller }) => caller.name))).toEqual(
    new Set(["lux"]),
  );
});

it("gives sound to Melody, screens to Pixel, and the rest to Kai", async () => {
  const { say, bridge } = await startHome();
  await say("pause the music, turn on the tv and turn on the fan");
  const cues = bridge.timeline.cues({ ended: true }).map(({ entityId, caller }) => [entityId, caller.name]);
  expect(Object.fromEntries(cues)).toEqual({
    "media_player.kitchen": "melody",
    "media_player.tv": "pixel",
    "fan.office": "kai",
  });
});

it("does not call a device done that ignored the call", async () => {
  const { say, house } = await startHome();
  house.ignoreCalls("fan.office");
  expect((await say("turn on the fan")).reply).toBe(
    "I asked for Tower Fan to be on, but haven't seen it happen yet.",
  );
});

it("fails for a dead device, and says when nothing needed doing", async () => {
  const { say, house, clock } = await startHome();
  house.unplug("fan.office");
  await clock.advance(minutes(1));
  expect(await say("turn on the fan")).toMatchObject({ outcome: "failed", code: "unavailable" });
  expect((await say("turn on the hall light")).reply).toBe("Hall Light is already on.");
});

it("holds a door for approval", async () => {
  const { say, bridge, touched } = await startHome({ config: "" });
  const reply = await say("open the garage door");
  expect(reply).toMatchObject({
    outcome: "refused",
    code: "approval_required",
    approval: bridge.approvals.waiting()[0]!.id,
  });
  expect(touched()).toEqual([]);
});

it("leaves a guarded device out of everything", async () => {
  const home = homeWith(device("switch.freezer", "Freezer", "Kitchen", "on"));
  const { say, touched } = await startHome({
    home,
    config: "policy: { guard: { entities: [switch.freezer] } }",
  });
  expect((await say("turn off everything in the kitchen")).reply).toContain("I left Freezer alone");
  expect(touched()).toEqual(["light.counter", "light.kitchen", "media_player.kitchen"]);
});

it("says how to allow a hidden device, and nothing of a denied one", async () => {
  const home = homeWith({ ...device("switch.pump", "Pond Pump", "Garden", "off"), exposed: false });
  const { say, touched } = await startHome({
    home,
    config: "policy: { deny: { entities: [switch.coffee] } }",
  });
  expect(await say("turn on the pond pump")).toMatchObject({
    code: "hidden",
    reply: expect.stringContaining("switch.pump"),
  });
  expect((await say("turn on the coffee maker")).reply).not.toContain("Coffee Machine");
  expect(touched()).toEqual([]);
});

it("keeps to the caller's scope", async () => {
  const { say, touched } = await startHome();
  const guest = as({ categories: ["light"] });
  for (const text of ["what's on my calendar?", "who am I seeing tonight, going by my calendar?"])
    expect(await say(text, guest)).toMatchObject({ outcome: "refused", code: "forbidden" });
  expect((await say("turn on the fan", guest)).outcome).toBe("refused");
  expect((await say("is the front door locked?", guest)).outcome).toBe("refused");
  for (const text of ["hall light off", "dim the kitchen to 10%", "turn on the fan"])
    expect(await say(text, as({ readOnly: true })), text).toMatchObject({
      outcome: "refused",
      code: "read_only",
    });
  expect(touched()).toEqual([]);
  await say("all lights off", as({ rooms: ["Hall"] }));
  expect(touched()).toEqual(["light.hall"]);
});

it("follows a rename", async () => {
  const { say, house, clock } = await startHome();
  await say("is the fan on?");
  house.rename("fan.office", "Whirligig");
  await clock.advance(minutes(1));
  expect((await say("turn on the whirligig")).reply).toBe("Whirligig is now on.");
});
