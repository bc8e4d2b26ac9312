import { seconds } from "@homie/core";
import { type EntityFile, House, serveHouse } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";
import {
  advanceMinutes,
  brightness,
  commandsTo,
  creepUntil,
  expectAbout,
  isNear,
  untilBriefsDone,
} from "./flat.js";
import { blueDawn } from "./scripted-team.js";
import { heard, LAMPS, lit, panel, person, restart, sensor, titles, townhouse } from "./townhouse.js";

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
    // The rig's own server has no pictures, so the screens fall back on the words.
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

  it("keeps the camera on the screens when it gives a picture", async () => {
    const clock = fakeClock();
    const house = new House({ home: townhouse([panel("armed_away")]), clock });
    const served = await serveHouse(house);
    onTestFinished(() => served.close());
    const test = await startTestHomie({ house, clock, env: { HA_URL: served.url } });
    await set(test, DOOR, "on", 0);
    const shown = () => test.bridge.timeline.cues({ entityId: "media_player.lounge_tv", ended: true });
    await creepUntil(test, () => commandsTo(test, "media_player.lounge_tv").some(({ data }) => data.url), 50);
    await clock.advance(seconds(10));
    expect(shown().map((cue) => JSON.stringify(cue))).toEqual([expect.stringContaining("camera.hallway")]);
    expect(alarm(test)!.troubles).toEqual([]);
  });

  const vacuum = { entity_id: "vacuum.robot", state: "cleaning" };
  const fridge = sensor("fridge", "kitchen", "Fridge Door", "door");
  const inner = sensor("bedroom_door", "bedroom", "Main Bedroom Door", "door");
  const fob = { ...sensor("fob", "", "Key Fob", "presence"), area: undefined };
  const cameraSystem = { ...panel("armed_away"), platform: "blink" };
  const garage = { ...panel("armed_away"), entity_id: "alarm_control_panel.garage", name: "Garage" };
  it.each<[string, EntityFile[], string, string, boolean]>([
    ["the main bedroom's door at night", [panel("armed_night"), inner], inner.entity_id, "on", false],
    ["a key fob that arrives", [panel("armed_away"), fob], fob.entity_id, "on", false],
    [
      "a camera system's panel, with someone home",
      [cameraSystem, person("one", "home")],
      MOTION,
      "on",
      false,
    ],
    [
      "an armed garage, with someone home",
      [garage, panel("disarmed"), person("one", "home")],
      MOTION,
      "on",
      false,
    ],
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

  it("gives a phone the entry delay to report home, and tells of nothing meanwhile", async () => {
    const test = await start([person("one", "not_home")], { config: "security: { entry_delay: 30 s }" });
    await set(test, DOOR, "on");
    await set(test, MOTION, "on");
    await set(test, "person.one", "home", 60);
    expect(test.house.commands).toEqual([]);
    await set(test, DOOR, "off");
    await set(test, "person.one", "not_home", 90);
    await set(test, DOOR, "on", 32);
    expect(messages(test)).toEqual(["Security: Front Door was opened while the house is empty."]);
  });

  it("hears of a door that opened while it was unavailable, and not of one that merely came back", async () => {
    const test = await start([panel("armed_away")]);
    for (const state of ["unavailable", "off", "unavailable"]) await set(test, DOOR, state);
    expect(alarm(test)).toBeUndefined();
    await set(test, DOOR, "on");
    expect(alarm(test)).toBeDefined();
  });

  it("hears of a door that opened during an outage, in a house armed before it", async () => {
    const test = await start([panel("armed_away")]);
    await advanceMinutes(test, 2);
    test.house.disconnect();
    await set(test, DOOR, "on", 30);
    expect(messages(test)).toEqual(["Security: Front Door was opened while the house is armed."]);
  });

  it("is not set off again by its own lamps going out", async () => {
    const test = await start([panel("armed_away")]);
    await set(test, DOOR, "on", 605);
    await set(test, "camera.kitchen", "recording", 40);
    expect([alarm(test), messages(test).length]).toEqual([undefined, 1]);
    await set(test, MOTION, "on");
    expect(alarm(test)).toBeDefined();
  });

  it("answers a panel that was set off while Homie was down, and keeps to a stop across a restart", async () => {
    const first = await start([panel("armed_away")]);
    const second = await restart(first, () => set(first, PANEL, "triggered"));
    await second.clock.advance(seconds(4));
    expect(titles(second)).toEqual(["Security"]);
    await second.say("stop");
    const test = await restart(second);
    await set(test, DOOR, "on");
    expect([titles(test), lit(test)]).toEqual([[], []]);
  });

  it("is not started twice, nor saved, and a paused run stays paused and silent after it", async () => {
    const test = await start([panel("armed_night")]);
    await test.say("Cozy Sunday", { room: "Living Room" });
    await test.clock.advance(seconds(20));
    await test.say("pause");
    await set(test, DOOR, "on", 20);
    expect((await test.say("Security")).reply).toContain("already on");
    expect((await test.say("save this as Loud")).outcome).toBe("refused");
    await set(test, PANEL, "disarmed", 15);
    expect([test.homie.book.active().map(({ state }) => state), heard(test)]).toEqual([["paused"], []]);
    expectAbout(brightness(test, "light.living_room"), 40);
    await test.say("resume");
    await test.clock.advance(seconds(5));
    expect(heard(test)).toEqual(["living_room"]);
  });

  it("hands the house back once Home Assistant is there again, when it was stopped in an outage", async () => {
    const test = await start([panel("armed_night")]);
    await test.say("Party", { room: "Living Room" });
    await test.clock.advance(seconds(10));
    await set(test, DOOR, "on", 20);
    test.house.restart({ downMs: seconds(30) });
    await test.clock.advance(seconds(5));
    await test.say("stop");
    await test.clock.advance(seconds(70));
    expect([titles(test), lit(test)]).toEqual([["Party"], ["living_room", "kitchen", "hallway", "office"]]);
    expect(heard(test)).toEqual(["living_room", "kitchen", "office"]);
  });

  it("gives a story its scene back", async () => {
    const test = await start([panel("armed_night")]);
    for (const text of ["Living Dungeon", "We walk into a dark forest"])
      await test.say(text, { room: "Kitchen" });
    await test.clock.advance(seconds(20));
    await set(test, DOOR, "on", 20);
    await set(test, PANEL, "disarmed", 15);
    expect([lit(test), heard(test)]).toEqual([["kitchen"], ["kitchen"]]);
    expect(brightness(test, "light.kitchen")).toBeLessThan(70);
  });

  it("lets the model compose a run that was asked for meanwhile", async () => {
    const api = await startMessagesApi(blueDawn({}));
    onTestFinished(() => api.close());
    const test = await start([panel("armed_night")], { env: api.env });
    await set(test, DOOR, "on");
    let outcome: string | undefined;
    void test.ask("Good Morning", { room: "Bedroom" }).then((reply) => (outcome = reply.outcome));
    await creepUntil(test, () => outcome, 20);
    await set(test, PANEL, "disarmed", 1);
    await untilBriefsDone(test);
    await test.clock.advance(seconds(3));
    expect(test.homie.book.active()).toMatchObject([{ state: "playing", brain: "claude" }]);
    expect(isNear(test.house.physical("light.bedroom").color, "blue")).toBe(true);
  });

  it("stands down at the next start if the house was disarmed meanwhile, and the wake-up goes on", async () => {
    const first = await start([panel("armed_night")]);
    await first.say("Good Morning", { room: "Bedroom" });
    await advanceMinutes(first, 4);
    const before = brightness(first, "light.bedroom");
    await set(first, DOOR, "on", 20);
    const test = await restart(first, () => set(first, PANEL, "disarmed", 60));
    await test.clock.advance(seconds(15));
    expect([titles(test), lit(test), heard(test)]).toEqual([["Good Morning"], ["bedroom"], ["bedroom"]]);
    expectAbout(brightness(test, "light.bedroom"), before, 4);
    await advanceMinutes(test, 6.2);
    expectAbout(brightness(test, "light.bedroom"), 80);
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
    const test = await restart(first);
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
