import { seconds } from "@homie/core";
import type { EntityFile } from "@homie/simulator";
import { describe, expect, it } from "vitest";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, creepUntil, expectAbout } from "./flat.js";
import { LAMPS, panel, person, sensor, townhouse } from "./townhouse.js";

const [PANEL, DOOR, MOTION] = [
  "alarm_control_panel.house",
  "binary_sensor.front_door",
  "binary_sensor.kitchen_motion",
];
const NOTIFY = "notify: notify.mobile_app_pixel\n";

const start = (plus: EntityFile[], { config = "", ...options }: TestHomieOptions = {}) =>
  startTestHomie({ home: townhouse(plus), config: NOTIFY + config, ...options });
const messages = (test: TestHomie) => commandsTo(test, "notify.pixel").map(({ data }) => data.message);
const alarm = ({ homie }: TestHomie) =>
  homie.book.active().find(({ plan }) => plan.experience === "security");
const stateOf = ({ bridge }: TestHomie, id: string) => bridge.home.entity(id)!.state;

async function set(test: TestHomie, id: string, state: string, thenSeconds = 4) {
  test.house.byHand(id, { state });
  await test.clock.advance(seconds(thenSeconds));
}

describe("Security", () => {
  it("answers a door with every lamp, a spoken warning, the nearest camera and a message", async () => {
    const test = await start([panel("armed_away")]);
    await set(test, DOOR, "on");
    expect(LAMPS.map((id) => brightness(test, id))).toEqual(LAMPS.map(() => 100));
    expect(messages(test)).toEqual(["Security: Front Door was opened while the house is armed."]);
    for (const room of ["living_room", "kitchen", "office", "bedroom"])
      expect(JSON.stringify(commandsTo(test, `media_player.${room}`)), room).toContain("tts");
    // Nothing serves this house's pictures, so the screens fall back on the words.
    const contents = () =>
      Object.values<{ content: string }>(test.roomState().room.displays).map(({ content }) => content);
    await creepUntil(test, () => contents().every((content) => content?.includes("text")), 50);
    const cues = test.bridge.timeline.cues({
      group: alarm(test)!.id,
      entityId: "media_player.lounge_tv",
      ended: true,
    });
    expect(JSON.stringify(cues)).toContain("camera.hallway");

    for (const state of ["on", "off", "on"]) await set(test, MOTION, state);
    expect(messages(test).slice(1)).toEqual(["Security: Kitchen Motion saw movement."]);
    await advanceMinutes(test, 10);
    expect([alarm(test), ...LAMPS.map((id) => brightness(test, id))]).toEqual([
      undefined,
      ...LAMPS.map(() => 0),
    ]);
    expect([...commandsTo(test, "lock.front_door"), ...commandsTo(test, PANEL)]).toEqual([]);
  });

  const vacuum = { entity_id: "vacuum.robot", state: "cleaning" };
  const fridge = sensor("fridge", "kitchen", "Fridge Door", "door");
  it.each<[string, EntityFile[], string, string, boolean]>([
    ["motion in an empty house", [person("one", "not_home")], MOTION, "on", true],
    ["a camera in an armed house", [panel("armed_away")], "camera.kitchen", "recording", true],
    ["the panel's own alarm", [panel("armed_night")], PANEL, "triggered", true],
    ["the front door at night", [panel("armed_night")], DOOR, "on", true],
    ["someone up at night", [panel("armed_night")], MOTION, "on", false],
    ["motion with someone home", [person("one", "not_home"), person("two", "home")], MOTION, "on", false],
    ["motion with someone's whereabouts unknown", [person("one", "unknown")], MOTION, "on", false],
    ["motion in a home with no people or panel", [], MOTION, "on", false],
    ["a cat in the garden", [panel("armed_away")], "binary_sensor.garden_motion", "on", false],
    ["the robot vacuum", [panel("armed_away"), vacuum], MOTION, "on", false],
    ["the fridge", [panel("armed_away"), fridge], fridge.entity_id, "on", false],
  ])("judges %s", async (_what, plus, id, state, starts) => {
    const test = await start(plus);
    await set(test, id, state);
    expect([alarm(test) !== undefined, messages(test).length]).toEqual([starts, Number(starts)]);
  });

  it.each([
    "security: { when: [] }",
    "security: { when: empty }",
    `security: { ignore: ${DOOR} }`,
    `security: { sensors: ${MOTION} }`,
  ])("is kept out by %s", async (config) => {
    const test = await start([panel("armed_away")], { config });
    await set(test, DOOR, "on");
    expect(test.house.commands).toEqual([]);
  });

  it("gives whoever comes in the panel's entry delay, and a cleaner who disarms it the house", async () => {
    const test = await start([panel("armed_away"), person("one", "not_home")]);
    await set(test, DOOR, "on", 0.3);
    await set(test, PANEL, "pending");
    await set(test, PANEL, "disarmed");
    await set(test, MOTION, "on");
    expect(test.house.commands).toEqual([]);
  });

  it("lets the last person out, and stands down when one comes home", async () => {
    const test = await start([person("one", "home")]);
    await set(test, "person.one", "not_home");
    await set(test, DOOR, "on", 90);
    expect(alarm(test)).toBeUndefined();
    await set(test, MOTION, "on");
    await set(test, "person.one", "unavailable");
    expect(alarm(test)).toBeDefined();
    await set(test, "person.one", "home");
    expect([alarm(test), brightness(test, "light.kitchen")]).toEqual([undefined, 0]);
  });

  it("outranks other runs, which go on from where they were", async () => {
    const test = await start([panel("armed_night")], {
      config: "sound: { quiet_hours: [{ from: '22:00', to: '09:00', max_volume: 20 }] }",
    });
    const { run: waking } = await test.say("Good Morning", { room: "Bedroom" });
    await test.say("Cozy Sunday", { room: "Living Room", sender: { id: "housemate" } });
    await advanceMinutes(test, 4);
    const before = brightness(test, "light.bedroom");
    await set(test, DOOR, "on");
    expect(test.homie.book.active().map(({ state }) => state)).toEqual(["paused", "paused", "playing"]);
    expect(
      commandsTo(test, "media_player.kitchen").some(({ data }) => JSON.stringify(data).includes("0.7")),
    ).toBe(true);
    await advanceMinutes(test, 5);
    expect([brightness(test, "light.bedroom"), brightness(test, "light.living_room")]).toEqual([100, 100]);
    expect(stateOf(test, "media_player.bedroom")).not.toBe("playing");
    expect(await test.say("resume", { run: waking })).toMatchObject({
      outcome: "refused",
      code: "outranked",
    });

    await set(test, PANEL, "disarmed", 15);
    expect(test.homie.book.active().map(({ state, troubles }) => [state, troubles])).toEqual([
      ["playing", []],
      ["playing", []],
    ]);
    expectAbout(brightness(test, "light.bedroom"), before, 4);
    expectAbout(brightness(test, "light.living_room"), 40);
    expect(brightness(test, "light.kitchen")).toBe(0);
    expect([stateOf(test, "media_player.bedroom"), stateOf(test, "media_player.living_room")]).toEqual([
      "playing",
      "playing",
    ]);
    expectAbout(
      Number(test.bridge.home.entity("media_player.bedroom")!.attributes.volume_level) * 100,
      28,
      3,
    );
    expect(test.roomState().runs).toHaveLength(2);
    await advanceMinutes(test, 6.2);
    expectAbout(brightness(test, "light.bedroom"), 80);
  });

  it("makes a wake-up that falls due wait, and takes the word stop for itself", async () => {
    const test = await start([panel("armed_night")]);
    await set(test, DOOR, "on");
    const { reply } = await test.say("Good Morning", { room: "Bedroom", scheduled: true });
    await advanceMinutes(test, 1);
    expect(reply).toContain("It starts when Security has ended.");
    expect(brightness(test, "light.bedroom")).toBe(100);
    expect((await test.say("stop", { room: "Bedroom" })).reply).toMatch(/^Security .* was stopped/);
    await set(test, DOOR, "off");
    await set(test, DOOR, "on");
    expect(alarm(test)).toBeUndefined();
    expectAbout(brightness(test, "light.bedroom"), 5);
    await advanceMinutes(test, 10);
    expectAbout(brightness(test, "light.bedroom"), 80);
  });

  it.each(["Party", "Follow Me"])("hands %s back after a restart", async (name) => {
    const first = await start([panel("armed_night")]);
    await first.say(name, { room: "Living Room" });
    await advanceMinutes(first, 2);
    await set(first, DOOR, "on", 200);
    expect(stateOf(first, "media_player.living_room")).not.toBe("playing");
    await first.close();
    const test = await startTestHomie({ house: first.house, store: first.store, clock: first.clock });
    await set(test, PANEL, "disarmed", 15);
    expectAbout(brightness(test, "light.living_room"), 70);
    expect([stateOf(test, "media_player.living_room"), brightness(test, "light.bedroom")]).toEqual([
      "playing",
      0,
    ]);
    expect(stateOf(test, "media_player.kitchen")).toBe(name === "Party" ? "playing" : "idle");
  });

  it("never unlocks or disarms, whatever its file and its agents say", async () => {
    const files = {
      "agents/porter.yaml":
        "{ name: Porter, role: doors, about: Doors., categories: [security], devices: { lock: { domain: lock }, panel: { domain: alarm_control_panel } }, prompt: breeze.md }",
      "experiences/security.yaml":
        "{ name: Security, intention: Open up., purpose: security, spans: house, phases: [{ name: open, with: { doors: { cues: [{ devices: lock, action: unlock }, { devices: panel, action: disarm }] } } }] }",
    };
    const test = await start([{ ...panel("armed_away"), area: "hallway" }], {
      files,
      config: "policy: { approvals: false }",
    });
    await set(test, DOOR, "on");
    expect(alarm(test)!.troubles.join()).toContain("Porter");
    expect([stateOf(test, "lock.front_door"), stateOf(test, PANEL)]).toEqual(["locked", "armed_away"]);
  });

  it("tells the owner even with nothing to play on", async () => {
    const test = await start([panel("armed_away")], { config: "policy: { read_only: true }" });
    await set(test, DOOR, "on");
    expect(messages(test)).toEqual([
      expect.stringMatching(/^Security: Front Door was opened.*could not answer/),
    ]);
  });

  it("can be asked for, but not by talk or by a token with part of the house", async () => {
    const test = await start([]);
    const guest = { name: "guest", kind: "person", scope: { rooms: ["Office"] } } as const;
    expect((await test.say("security", { overheard: true })).outcome).toBe("refused");
    expect((await test.say("Security", { caller: guest })).code).toBe("forbidden");
    expect((await test.say("Security")).outcome).toBe("started");
  });
});
