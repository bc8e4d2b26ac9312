import { minutes } from "@homie/core";
import { describe, expect, it } from "vitest";
import { startHome } from "./home.js";

const QUESTIONS: [string, string][] = [
  ["is the garage open?", "No. Garage Door is closed."],
  ["is the front door open or closed", "Front Door is closed."],
  ["did I lock the front door?", "No. Front Door Lock is unlocked."],
  [
    "how many lights are on?",
    "4 of 7. Kitchen Ceiling, Counter Strip, Hall Light and Guest Bedroom Light are on.",
  ],
  ["are all the upstairs lights off?", "No. Guest Bedroom Light is on."],
  ["is everything locked?", "No. Front Door Lock is unlocked."],
  ["how open are the blinds", "Bedroom Blinds are 100% open."],
  ["how warm is it in the office?", "Office Temperature is at 26.5°C."],
  ["what is the thermostat set to?", "Thermostat is in heat mode, set to 20°C."],
  ["what's the battery level of the front door lock?", "Front Door Lock Battery is at 12%."],
  ["are any batteries low?", "Yes. Front Door Lock Battery is at 12%."],
  ["is there any motion outside?", "Yes. Garden Motion is detecting motion."],
  ["what's playing?", "Kitchen Speaker is playing: Blue in Green."],
  ["what is on my list?", "Groceries has 2 items: Milk and Rice."],
  ["will it rain?", "No. Expect it to be cloudy and 10°C today."],
  [
    "do I need an umbrella tomorrow",
    "Yes. Expect it to be rainy and 12°C tomorrow. The chance of rain is 80%.",
  ],
  ["what's the temperature outside?", "It's cloudy and 9°C now."],
  ["what's on my calendar tomorrow?", "You have 1 event: Dentist tomorrow at 11:30 PM."],
];

it("answers questions about the home, and changes nothing", async () => {
  const { say, touched } = await startHome();
  for (const [text, reply] of QUESTIONS)
    expect(await say(text), text).toEqual({
      outcome: "answered",
      reply,
    });
  expect((await say("what time is it?")).reply).toMatch(/^It's \d+:\d\d [AP]M\.$/);
  expect(touched()).toEqual([]);
});

it("says neither yes nor no for a device that it cannot see, and will not act on it", async () => {
  const { say, house, clock, touched } = await startHome();
  house.unplug("cover.garage");
  house.unplug("sensor.office");
  await clock.advance(minutes(1));
  expect((await say("is the garage door open?")).reply).toBe("Garage Door is unavailable.");
  expect((await say("if it is above 25 in the office, turn its fan on")).code).toBe("unavailable");
  expect(touched()).toEqual([]);
});

describe("when several things fit", () => {
  it.each(["the bedroom one", "in the bedroom please", "the second one"])(
    "asks, and takes %j",
    async (answer) => {
      const { say, touched } = await startHome();
      expect(await say("turn on the desk lamp")).toEqual({
        outcome: "question",
        reply: "Which one: Desk Lamp in Office or Desk Lamp in Bedroom?",
      });
      expect(touched()).toEqual([]);
      await say(answer);
      expect(touched()).toEqual(["light.bedroom"]);
    },
  );

  it("holds the whole request until it is answered", async () => {
    const { say, touched } = await startHome();
    await say("turn on the fan and the desk lamp");
    expect(touched()).toEqual([]);
    await say("both");
    expect(touched()).toEqual(["fan.office", "light.bedroom", "light.office"]);
  });

  it("asks before it lights a whole home", async () => {
    const { say, touched } = await startHome();
    expect((await say("lights on")).reply).toMatch(/^Which room: Kitchen, /);
    await say("living room");
    expect(touched()).toEqual(["light.play"]);
  });

  it("takes no answer from another sender, after another request, after a no, or late", async () => {
    const { say, clock, touched } = await startHome();
    await say("turn on the desk lamp");
    await say("the office", { sender: { id: "someone else" } });
    await say("what time is it");
    await say("the office");
    await say("turn on the desk lamp");
    expect((await say("never mind")).reply).toBe("All right. I changed nothing.");
    await say("the office");
    await say("turn on the desk lamp");
    await clock.advance(minutes(4));
    await say("the office");
    expect(touched()).toEqual([]);
  });
});

it('takes "them" for the devices that it has just told of', async () => {
  const { say, touched } = await startHome();
  await say("which lights are on upstairs?");
  await say("turn them off");
  expect(touched()).toEqual(["light.guest"]);
});
