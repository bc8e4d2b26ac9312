import { minutes, seconds } from "@homie/core";
import { screensOf } from "@homie/mcp";
import { describe, expect, it } from "vitest";
import { shelf } from "#test/packs/rig.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { brightness, commandsTo, expectAbout, flat, isNear, LOUNGE_LAMPS, untilBriefsDone } from "./flat.js";

const [LAMP, FAN, SPEAKER] = ["light.ceiling", "fan.lounge", "media_player.lounge_speaker"];
const OTHER_LAMPS = LOUNGE_LAMPS.filter((id) => id !== LAMP);
const GYM = flat({
  without: OTHER_LAMPS,
  plus: [
    { entity_id: FAN, name: "Fan", area: "living_room", state: "off" },
    { entity_id: "notify.runner", name: "Runner", platform: "mobile_app", state: "unknown" },
  ],
});
const PHONE = "haptics: { phones: { notify.mobile_app_runner: { rooms: [Living Room] } } }";

/** The pack is added while Homie runs. */
async function withCoach(options = {}) {
  const test = await startTestHomie({ home: flat({ without: OTHER_LAMPS }), ...options });
  const { add, asked, packs } = shelf(test.folder);
  await add("workout-coach");
  return { ...test, asked, packs };
}

const timerOn = ({ bridge }: TestHomie) =>
  screensOf(bridge.features)?.viewOn("media_player.lounge_tv")?.cards[0];
const spoken = ({ house }: TestHomie) =>
  house.calls
    .flatMap(({ data }) => /^media-source:\/\/tts\/.*\?(.*)/.exec(String(data.media_content_id))?.[1] ?? [])
    .map((query) => new URLSearchParams(query).get("message"));
const buzzes = ({ house }: TestHomie) =>
  house.calls.filter(({ service }) => service === "mobile_app_runner").map(({ data }) => data.title);
const fanSpeed = ({ house }: TestHomie) =>
  house.state(FAN).state === "on" ? house.state(FAN).attributes.percentage : 0;

describe("Workout Coach", () => {
  it("is added by its short name, and leads a whole workout with no restart", async () => {
    const test = await withCoach({ home: GYM, config: PHONE });
    expect(test.asked).toMatchObject([
      { pack: { categories: expect.arrayContaining(["climate", "haptics"]) } },
    ]);
    expect(await test.say("Workout", { room: "Living Room" })).toMatchObject({ outcome: "started" });
    await untilBriefsDone(test);
    const { originAt } = test.homie.book.active()[0];
    const until = (min: number, s: number) =>
      test.clock.advance(originAt + minutes(min) + seconds(s) - test.clock.now());

    await until(1, 30);
    expectAbout(brightness(test, LAMP), 62, 5);
    expect([fanSpeed(test), buzzes(test), timerOn(test)]).toMatchObject([0, [], { title: "Arm circles" }]);

    await until(4, 10);
    expect(test.roomState()).toMatchObject({ phase: "round_one", agents: { coach: { status: "active" } } });
    expect([brightness(test, LAMP), isNear(test.house.physical(LAMP).color, "orange")]).toEqual([100, true]);
    expect(test.house.physical(SPEAKER)).toMatchObject({ playing: true, volume: 40 });
    expect(timerOn(test)).toMatchObject({ kind: "timer", title: "Squats", lengthMs: seconds(40) });
    expectAbout(Reflect.get(timerOn(test)!, "endsAtMs") - test.clock.now(), seconds(30), seconds(1));
    expect([spoken(test).at(-1), fanSpeed(test)]).toEqual(["Squats. Go!", 25]);

    await until(12, 50);
    expectAbout(brightness(test, LAMP), 50);
    expect(isNear(test.house.physical(LAMP).color, "dodgerblue")).toBe(true);
    expect([timerOn(test), fanSpeed(test)]).toMatchObject([{ title: "Rest", text: "Next: Push-ups" }, 75]);

    await until(21, 0);
    expect(buzzes(test)).toEqual(["Round one", "Round two", "Last round", "Cool down"]);
    expect([spoken(test).length, spoken(test).at(-1)]).toEqual([31, "Workout complete. Well done."]);
    expect([fanSpeed(test), test.house.physical(SPEAKER).playing]).toEqual([0, false]);
    expectAbout(brightness(test, LAMP), 45);
    expect(test.homie.book.recent(1)).toMatchObject([{ ending: "finished", troubles: [] }]);
  });

  it("plays with no fan or phone, gently if asked, and stops when the pack is removed", async () => {
    const test = await withCoach();
    const { reply } = await test.say("Workout, low impact", { room: "Living Room" });
    expect(reply).toContain("low in impact");
    await untilBriefsDone(test);
    await test.clock.advance(minutes(3.2));
    expect(spoken(test).at(-1)).toBe("Round one. Side steps. Go!");
    expect(Object.keys(test.roomState().agents)).not.toContain("coach");

    test.packs.remove("workout-coach");
    expect(await test.say("Workout", { room: "Living Room" })).toMatchObject({ outcome: "refused" });
    await test.clock.advance(seconds(2));
    const stoppedAt = test.clock.now();
    await test.clock.advance(minutes(2));
    expect(test.homie.book.recent(1)).toMatchObject([{ ending: "stopped" }]);
    expect([commandsTo(test, LAMP, stoppedAt), test.house.physical(SPEAKER).playing]).toEqual([[], false]);
  });

  it("brings a sequence that any client can find and play", async () => {
    const test = await withCoach();
    await test.say("hello");
    const mcp = await connectClient(test);
    const found = await mcp.call("find_tools", { query: "time my plank" });
    expect(found.data.tools[0].name).toBe("sequence_plank");
    await mcp.call("sequence_plank", { room: "Living Room", seconds: 30 });
    expect(isNear(test.house.physical(LAMP).color, "red")).toBe(true);
    await test.clock.advance(seconds(32));
    expect([brightness(test, LAMP), isNear(test.house.physical(LAMP).color, "green")]).toEqual([100, true]);
  });
});
