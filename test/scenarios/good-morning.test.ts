import { days } from "@homie/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CLOUDY_MONDAY, fakeClock } from "#test/support/fake-clock.js";
import { startTestHomie } from "#test/support/test-homie.js";
import { roomStateSchema } from "../../packages/orchestrator/src/runs/room-state.js";
import { advanceMinutes, brightness, commandsTo, expectAbout, flat, isNear } from "./flat.js";

const [LAMP, HALL, SPEAKER] = ["light.bedside", "light.hall", "media_player.bedroom_speaker"];
const WITH_HALLWAY = "experiences: { Good Morning: { second_room: hallway } }";

describe("on a cloudy Monday", () => {
  it("plays the whole wake-up, and the room state follows what is observed", async () => {
    const test = await startTestHomie({ home: flat(), config: WITH_HALLWAY });
    const { house, clock } = test;

    const reply = await test.say("Good Morning");
    expect(reply).toMatchObject({ outcome: "started", reply: expect.stringContaining("built-in brain") });
    await clock.advance(2000);
    expectAbout(brightness(test, LAMP), 5, 1);
    expect(isNear(house.physical(LAMP).color, "warm_orange")).toBe(true);
    expect(
      commandsTo(test, SPEAKER)
        .map(({ service }) => service)
        .filter((service) => /volume_set|play_media/.test(service))
        .slice(0, 2),
    ).toEqual(["volume_set", "play_media"]);
    expect(test.roomState()).toMatchObject({
      experience: "good_morning",
      phase: "wake",
      started_at: "2027-01-04T07:00:00Z",
      agents: {
        lux: { status: "active", current_scene: "sunrise" },
        melody: { status: "active", current_track: "Wake Up Gently" },
        pixel: { status: "active", current_display: "weather" },
      },
      room: {
        lights: { bedroom: { brightness: 5, color: "warm_orange" } },
        audio: { volume: 15, playing: true },
        displays: { bedroom_display: { active: true, content: "weather" } },
      },
      plan: {
        phases: [
          { name: "wake", start_seconds: 0, end_seconds: 300 },
          { name: "transition", start_seconds: 300, end_seconds: 600 },
          { name: "active" },
        ],
      },
    });

    await advanceMinutes(test, 1.9);
    expect(brightness(test, HALL)).toBe(0);
    await advanceMinutes(test, 0.1);
    expectAbout(brightness(test, HALL), 5, 1);

    await advanceMinutes(test, 3.2);
    expect(test.roomState()).toMatchObject({
      phase: "transition",
      agents: { melody: { current_track: "Morning Energy" }, pixel: { current_display: "calendar" } },
    });
    await advanceMinutes(test, 2.8);
    expectAbout(house.physical(SPEAKER).volume, 40, 1);

    await advanceMinutes(test, 2);
    expectAbout(brightness(test, LAMP), 80, 1);
    expect(isNear(house.physical(LAMP).color, "bright_white")).toBe(true);
    expect(brightness(test, HALL)).toBeLessThan(70);
    await advanceMinutes(test, 2.1);
    expectAbout(brightness(test, HALL), 80, 1);
    expect(test.roomState()).toMatchObject({
      phase: "active",
      troubles: [],
      summary: expect.stringContaining("Bedside, Hall Light: off → 80% bright_white"),
    });
    expect(roomStateSchema.safeParse(test.roomState()).error).toBeUndefined();
  });

  it("only ever brightens, in small steps of at most 10 s", async () => {
    const test = await startTestHomie({ home: flat() });
    await test.say("good morning!");
    await advanceMinutes(test, 10);
    const commands = commandsTo(test, LAMP);
    const levels = commands.flatMap(({ data }) => (data.brightness as number | undefined) ?? []);
    expect(levels).toEqual(levels.toSorted((a, b) => a - b));
    expect(Math.max(...commands.map(({ data }) => Number(data.transition ?? 0)))).toBeLessThanOrEqual(10);
    expect(Math.max(...levels.slice(1).map((level, index) => level - levels[index])) / 2.55).toBeLessThan(
      2.5,
    );
  });

  it("briefs each specialist by a task, which is done only once the room has followed", async () => {
    const test = await startTestHomie({ home: flat() });
    const statuses = () =>
      Object.fromEntries(
        test.homie.board.tasks.queue.list("owner").map((task) => [task.assignee, task.status]),
      );
    test.house.ignoreCalls(SPEAKER);
    await test.say("Good Morning");
    await advanceMinutes(test, 1);
    expect(statuses().lux).toBe("validating");
    await advanceMinutes(test, 10);
    expect(statuses()).toEqual({ lux: "done", melody: "failed", pixel: "done" });
    expect(test.roomState().summary).toContain("Bedroom Speaker: was not seen to play");
  });

  it("has each specialist touch only its own devices", async () => {
    const test = await startTestHomie({ home: flat() });
    await test.say("Good Morning");
    await test.clock.advance(2000);
    const cues = [...test.bridge.timeline.cues(), ...test.bridge.timeline.cues({ ended: true })];
    expect(new Set(cues.map((cue) => `${cue.caller.name} ${cue.entityId}`))).toEqual(
      new Set([`lux ${LAMP}`, `melody ${SPEAKER}`, "pixel media_player.bedroom_display"]),
    );
  });
});

describe("the context", () => {
  it("makes Saturday gentler", async () => {
    const test = await startTestHomie({ home: flat(), clock: fakeClock(CLOUDY_MONDAY + days(5)) });
    expect((await test.say("Good Morning")).reply).toContain("weekend");
    await advanceMinutes(test, 11);
    expectAbout(brightness(test, LAMP), 55);
    expectAbout(test.house.physical(SPEAKER).volume, 25);
  });

  it("skips the wake phase for someone who is up, without dazzling them", async () => {
    const test = await startTestHomie({ home: flat() });
    test.house.byHand("binary_sensor.hall_motion", { state: "on" });
    await test.clock.advance(10);
    await test.say("Good Morning");
    await test.clock.advance(2000);
    expect(test.roomState()).toMatchObject({
      phase: "transition",
      agents: { melody: { current_track: "Morning Energy" }, pixel: { current_display: "calendar" } },
    });
    expect(brightness(test, LAMP)).toBeLessThan(15);
    await advanceMinutes(test, 5);
    expectAbout(brightness(test, LAMP), 80);
  });

  it("does not take someone else's movement for the sleeper's", async () => {
    const asleep = { entity_id: "binary_sensor.in_bed", state: "on" };
    const moving = {
      entity_id: "binary_sensor.hall_motion",
      area: "hallway",
      state: "on",
      attributes: { device_class: "motion" },
    };
    const test = await startTestHomie({
      home: flat({ plus: [asleep, moving] }),
      config: "context: { sleep_sensor: binary_sensor.in_bed }",
    });
    await test.say("Good Morning");
    expect(test.roomState().phase).toBe("wake");
  });

  it("starts more softly after a short night", async () => {
    const slept = {
      entity_id: "sensor.sleep_duration",
      state: "290",
      attributes: { unit_of_measurement: "min" },
    };
    const test = await startTestHomie({ home: flat({ plus: [slept] }) });
    expect((await test.say("Good Morning")).reply).toContain("slept badly");
    await advanceMinutes(test, 5);
    expectAbout(brightness(test, LAMP), 20);
  });

  it("plays the household's own music", async () => {
    const test = await startTestHomie({
      home: flat(),
      config: "sound: { playlists: { gentle: Lazy Sunday } }",
    });
    await test.say("Good Morning");
    await test.clock.advance(2000);
    expect(test.roomState().agents.melody.current_track).toBe("Lazy Sunday");
  });

  it("gives a room with no speaker or screen its sunrise, and says what is missing", async () => {
    const test = await startTestHomie({ home: flat({ without: [SPEAKER, "media_player.bedroom_display"] }) });
    expect((await test.say("Good Morning")).reply).toMatch(/no speaker.*no screen/);
    await advanceMinutes(test, 10.1);
    expectAbout(brightness(test, LAMP), 80);
    expect(new Set(test.house.commands.map(({ entityId }) => entityId))).toEqual(new Set([LAMP]));
  });
});

describe("the room", () => {
  const twoBedrooms = {
    entities: [
      { entity_id: "light.a", area: "main_bedroom" },
      { entity_id: "light.b", area: "guest_bedroom" },
    ],
  };

  it.each([
    ["the text's", "Good Morning in the living room", { room: "Hallway" }, "Living Room"],
    [
      "the request's",
      "Good Morning",
      { room: "hallway", sender: { id: "x", room: "Living Room" } },
      "Hallway",
    ],
    ["the sender's", "Good Morning", { sender: { id: "x", room: "Living Room" } }, "Living Room"],
    ["the only bedroom", "Good Morning", {}, "Bedroom"],
  ])("is %s", async (_which, text, more, room) => {
    const test = await startTestHomie({ home: flat() });
    await test.say(text, more);
    expect(test.roomState().plan.rooms).toEqual([room]);
  });

  it("is asked for when there are two bedrooms, and only the asker can answer", async () => {
    const test = await startTestHomie({ home: twoBedrooms });
    expect(await test.say("Good Morning")).toMatchObject({
      outcome: "question",
      reply: expect.stringMatching(/Main Bedroom, Guest Bedroom/i),
    });
    expect((await test.say("guest bedroom", { sender: { id: "someone else" } })).outcome).not.toBe("started");
    expect(test.house.commands).toEqual([]);
    expect((await test.say("the guest bedroom")).outcome).toBe("started");
    await test.clock.advance(1000);
    expect(new Set(test.house.commands.map(({ entityId }) => entityId))).toEqual(new Set(["light.b"]));
  });

  it("can be defined in homie.yaml, for a home that has no areas", async () => {
    const home = { entities: [{ entity_id: "light.a" }] };
    const bare = await startTestHomie({ home });
    expect(await bare.say("Good Morning")).toMatchObject({
      outcome: "refused",
      reply: expect.stringMatching(/no areas.*homie\.yaml/),
    });
    const configured = await startTestHomie({ home, config: "rooms: { Bedroom: light.a }" });
    expect((await configured.say("Good Morning")).outcome).toBe("started");
  });
});

describe("what starts nothing", () => {
  it.each([
    ["good morning everyone, has the post come?", {}, /nothing was changed/],
    ["Good Mornign", {}, /Did you mean "Good Morning"/],
    ["Good Morning", { room: "Attic" }, /Attic.*Bedroom/],
    ["Good Morning in the attic", {}, /attic.*Bedroom/],
    ["   ", {}, /empty/],
    ["Good Morning ".repeat(200), {}, /up to 2000 characters/],
  ])("case %#", async (text, more, reply) => {
    const test = await startTestHomie({ home: flat() });
    expect(await test.say(text, more)).toMatchObject({
      outcome: "refused",
      reply: expect.stringMatching(reply),
    });
    await test.clock.advance(5000);
    expect(test.house.calls).toEqual([]);
  });

  it("a token that may only read", async () => {
    const test = await startTestHomie({ home: flat() });
    const caller = { name: "viewer", kind: "client", scope: { readOnly: true } } as const;
    expect((await test.say("Good Morning", { caller })).outcome).toBe("refused");
    await test.say("Good Morning");
    expect((await test.say("stop", { caller, sender: { id: "viewer" } })).outcome).toBe("refused");
    expect(test.roomState().status).toBe("playing");
  });
});

describe("stop", () => {
  it("silences the sound within a second, leaves the lamps, and does nothing twice", async () => {
    const test = await startTestHomie({ home: flat(), config: WITH_HALLWAY });
    await test.say("Good Morning");
    await advanceMinutes(test, 1.5);
    const askedAt = test.clock.now();
    expect((await test.say("Stop")).reply).toMatch(/was stopped after 1 min 30 s, in its wake phase/);
    await test.clock.advance(askedAt + 1000 - test.clock.now());
    expect(test.house.physical(SPEAKER).playing).toBe(false);

    const [level, sent] = [brightness(test, LAMP), test.house.calls.length];
    expect((await test.say("stop")).reply).toBe("Nothing is playing.");
    await advanceMinutes(test, 15);
    expect(test.house.calls).toHaveLength(sent);
    expectAbout(brightness(test, LAMP), level);
    expect(level).toBeGreaterThan(5);
    expect(test.roomState()).toMatchObject({ status: "ended", runs: [] });
  });

  it("comes by itself at the longest duration, and leaves no timer of the run's", async () => {
    const test = await startTestHomie({ home: flat({ without: ["media_player.bedroom_display"] }) });
    await test.say("Good Morning");
    await test.say("stop");
    await advanceMinutes(test, 2);
    const idleTimers = test.clock.pendingTimers();
    await test.say("Good Morning");
    await advanceMinutes(test, 62);
    expect(test.roomState().summary).toContain("finished after 1 h");
    expect(test.house.physical(SPEAKER).playing).toBe(false);
    expect(test.clock.pendingTimers()).toBe(idleTimers);
  });
});

it("publishes the room state's JSON Schema", async () => {
  await expect(
    `${JSON.stringify(z.toJSONSchema(roomStateSchema, { io: "input" }), null, 2)}\n`,
  ).toMatchFileSnapshot("../../state/room-state.schema.json");
});
