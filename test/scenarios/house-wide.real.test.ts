import { OWNER } from "@homie/core";
import { expect, it, onTestFinished } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { launchChromium } from "#test/support/chromium.js";
import { waitFor } from "#test/support/wait-for.js";
import { startOnRealHome } from "./real-run.js";
import { LAMPS, panel, townhouse } from "./townhouse.js";

const asOwner = { caller: OWNER, sender: { id: "owner" } };

it("Follow Me moves light and music with motion on a real Home Assistant", async () => {
  const real = await useRealHome(townhouse());
  const { homie } = await startOnRealHome(real, { HOMIE_SPEED: "20" });
  const motion = (room: string, state: string) => real.byHand(`binary_sensor.${room}_motion`, { state });
  async function isOnlyIn(wanted: string) {
    for (const room of ["living_room", "kitchen", "office", "bedroom"]) {
      const [lamp, player] = await Promise.all([
        real.state(`light.${room}`),
        real.state(`media_player.${room}`),
      ]);
      const isHeard = player.state === "playing" && Number(player.attributes.volume_level) > 0;
      if ((lamp.state === "on") !== (room === wanted) || isHeard !== (room === wanted)) return false;
    }
    return true;
  }

  await motion("living_room", "on");
  expect((await homie.kai.handle({ text: "Follow Me", room: "Living Room", ...asOwner })).outcome).toBe(
    "started",
  );
  let here = "living_room";
  await waitFor("the first room", () => isOnlyIn(here));
  for (const next of ["kitchen", "office", "living_room"]) {
    await motion(next, "on");
    await motion(here, "off");
    await waitFor(`light and music in ${next} alone`, () => isOnlyIn(next));
    here = next;
  }
  expect(await real.commands()).toContainEqual(expect.objectContaining({ service: "join" }));
  expect(homie.book.active()[0]!.troubles).toEqual([]);
});

it("Security outranks a run on a real Home Assistant, unlocks nothing, and hands the room back", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const real = await useRealHome(townhouse([panel("armed_night")]));
  const { homie, roomState } = await startOnRealHome(real, {}, "notify: notify.mobile_app_pixel");
  const level = async (id: string) =>
    Math.round(Number((await real.state(id)).attributes.brightness ?? 0) / 2.55);
  const isPlaying = async () => (await real.state("media_player.kitchen")).state === "playing";
  await homie.kai.handle({ text: "Cozy Sunday", room: "Kitchen", ...asOwner });
  await waitFor("Cozy Sunday", async () => (await level("light.kitchen")) === 40 && (await isPlaying()));

  await real.byHand("binary_sensor.front_door", { state: "on" });
  await waitFor("every lamp", async () =>
    (await Promise.all(LAMPS.map(level))).every((percent) => percent === 100),
  );
  const sent = async (id: string) =>
    JSON.stringify((await real.commands()).filter(({ entityId }) => entityId === id));
  await waitFor("the message", async () => (await sent("notify.pixel")).includes("Front Door was opened"));
  await waitFor("the warning", async () => (await sent("media_player.bedroom")).includes("tts"));
  // Chromium stands in for the TV, and opens what it was sent.
  const cast = () =>
    real
      .commands()
      .then((all) => all.findLast(({ entityId, data }) => entityId === "media_player.lounge_tv" && data.url));
  await waitFor("the page", cast);
  const page = await browser.newPage({ viewport: { width: 960, height: 540 }, reducedMotion: "reduce" });
  await page.goto(String((await cast())!.data.url));
  await page.getByText("Security: Front Door was opened").waitFor();
  const picture = new URL((await page.locator("image").last().getAttribute("href"))!, page.url());
  expect((await fetch(picture)).headers.get("content-type")).toBe("image/gif");
  expect(roomState().runs.map(({ status }: { status: string }) => status)).toEqual(["paused", "playing"]);

  await real.byHand("alarm_control_panel.house", { state: "disarmed" });
  await waitFor(
    "Cozy Sunday again",
    async () => (await level("light.kitchen")) === 40 && (await isPlaying()),
  );
  await waitFor("a dark bedroom", async () => (await level("light.bedroom")) === 0);
  expect(homie.book.active().map(({ plan, state }) => [plan.title, state])).toEqual([
    ["Cozy Sunday", "playing"],
  ]);
  expect([await sent("lock.front_door"), await sent("alarm_control_panel.house")]).toEqual(["[]", "[]"]);
});
