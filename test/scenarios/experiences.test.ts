import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Library } from "@homie/experiences";
import { describe, expect, it } from "vitest";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { advanceMinutes, brightness, commandsTo, expectAbout, flat, isNear, LOUNGE_LAMPS } from "./flat.js";

const [TV, SPEAKER] = ["media_player.lounge_tv", "media_player.lounge_speaker"];
const LOUNGE = { room: "Living Room" };
// Security plays no music and Follow Me shows nothing. Each has a file of its own.
const NAMES = new Library("none")
  .read()
  .experiences.flatMap(({ name, purpose, follows }) => (purpose === "security" || follows ? [] : name));

async function playing(text: string, options = {}) {
  const test = await startTestHomie({ home: flat(), ...options });
  expect((await test.say(text, LOUNGE)).outcome).toBe("started");
  await test.clock.advance(3000);
  return test;
}

const effectOn = ({ bridge }: TestHomie, id: string) =>
  bridge.timeline.cues({ entityId: id }).findLast(({ change }) => change.type === "effect")?.change;
const lastMusic = ({ bridge }: TestHomie) =>
  bridge.timeline
    .cues({ entityId: SPEAKER, ended: true })
    .toSorted((a, b) => a.startsAt - b.startsAt)
    .flatMap(({ change }) => (change.type === "perform" && change.data.playlist) || [])
    .at(-1);
const showing = (test: TestHomie) => test.roomState().agents.pixel.current_display;

it.each(NAMES)(
  "%s lights a dark room at once, plays to its last phase with no trouble, and leaves the heater alone",
  async (name) => {
    const test = await startTestHomie({ home: flat(), env: { HOMIE_SPEED: "20" } });
    await test.say(name, LOUNGE);
    await test.clock.advance(200);
    for (const lamp of LOUNGE_LAMPS) expect(brightness(test, lamp), lamp).toBeGreaterThan(0);
    await test.clock.advance(2000);
    expect(test.house.physical(SPEAKER).playing).toBe(true);
    expect(showing(test)).not.toBeNull();
    await test.clock.advance(91_000);
    const { phase, plan, troubles } = test.roomState();
    expect(phase).toBe(plan.phases.at(-1).name);
    // The flat's speaker has few playlists, and being told of a fallback is as it should be.
    expect(troubles.filter((trouble: string) => !trouble.startsWith("Lounge Speaker: Playing"))).toEqual([]);
    expect(commandsTo(test, "switch.heater")).toEqual([]);
  },
);

it("switches a plug only if it has a role", async () => {
  const plug = { entity_id: "switch.fairy_lights", area: "living_room", state: "off" };
  const test = await playing("Team Dashboard", {
    home: flat({ plus: [plug] }),
    config: "roles: { switch.fairy_lights: accent }",
  });
  expect([test.house.state("switch.fairy_lights").state, test.house.state("switch.heater").state]).toEqual([
    "on",
    "off",
  ]);
});

it("keeps a lamp that cannot dim off until the sunrise is bright", async () => {
  const bare = {
    entity_id: "light.bulb",
    area: "living_room",
    state: "off",
    attributes: { supported_color_modes: ["onoff"] },
  };
  const test = await playing("Good Morning", { home: flat({ plus: [bare] }) });
  await advanceMinutes(test, 9);
  expect(test.house.state("light.bulb").state).toBe("off");
  await advanceMinutes(test, 1);
  expect(test.house.state("light.bulb").state).toBe("on");
});

it("lights a room whose lamps only switch at once, also when it joins late", async () => {
  const bare = {
    entity_id: "light.bulb",
    area: "living_room",
    state: "off",
    attributes: { supported_color_modes: ["onoff"] },
  };
  const test = await startTestHomie({ home: flat({ without: LOUNGE_LAMPS, plus: [bare] }) });
  expect((await test.say("Good Morning", { ...LOUNGE, lateMs: 200_000 })).reply).toContain(
    "only switch on and off",
  );
  await test.clock.advance(500);
  expect(test.house.state("light.bulb").state).toBe("on");
});

describe("Game Day", () => {
  it("takes the team's colours from the score sensor", async () => {
    const team = {
      entity_id: "sensor.team_score",
      state: "IN",
      attributes: { team_score: 0, team_colors: ["#552583", "#FDB927"] },
    };
    const test = await playing("Game Day", { home: flat({ plus: [team] }) });
    const colors = LOUNGE_LAMPS.map((lamp) => test.house.physical(lamp).color);
    expect([
      colors.filter((color) => isNear(color, "#552583")).length,
      colors.filter((color) => isNear(color, "#FDB927")).length,
    ]).toEqual([2, 2]);
    expect(showing(test)).toBe("score");
  });

  it.each([
    ["the score rises", async (test: TestHomie) => test.house.byHand("sensor.team_score", { state: "1" })],
    ["someone shouts", (test: TestHomie) => test.say("GOOOAL!!", LOUNGE)],
  ])("celebrates when %s, then goes back to its colours", async (_when, happen) => {
    const test = await playing("Game Day for red and white");
    await advanceMinutes(test, 3);
    await happen(test);
    await test.clock.advance(1000);
    expect(effectOn(test, "light.ceiling")).toMatchObject({ effect: "celebration" });
    await test.clock.advance(15_000);
    expect(JSON.stringify(test.bridge.timeline.cues({ entityId: SPEAKER, ended: true }))).toContain("horn");
    expectAbout(brightness(test, "light.ceiling"), 70);
    expect(isNear(test.house.physical("light.ceiling").color, "red")).toBe(true);
  });

  it("does not celebrate a sensor that comes back, or a score that is reset", async () => {
    const test = await playing("Game Day", {
      home: flat({ plus: [{ entity_id: "sensor.team_score", state: "2" }] }),
    });
    for (const state of ["unavailable", "2", "0"]) {
      test.house.byHand("sensor.team_score", { state });
      await test.clock.advance(500);
      expect(effectOn(test, "light.ceiling")).toBeUndefined();
    }
  });
});

describe("Movie Mode", () => {
  const film = {
    state: "playing",
    attributes: { app_id: "CA5E8412", app_name: "Netflix", media_title: "A Film" },
  };

  it("dims, lights a path on pause, goes back on play, and leaves the TV alone", async () => {
    const test = await playing("Movie Mode");
    expect(showing(test)).toBe("curtains");
    await advanceMinutes(test, 1.2);
    const levels = () => LOUNGE_LAMPS.map((lamp) => Math.round(brightness(test, lamp)));
    expect(levels()).toEqual([0, 0, 4, 10]);

    const filmAt = test.clock.now();
    test.house.byHand(TV, film);
    await advanceMinutes(test, 5);
    expect(test.house.physical(SPEAKER).playing).toBe(false);
    test.house.byHand(TV, { state: "paused" });
    await test.clock.advance(3000);
    expect(levels()).toEqual([0, 0, 25, 10]);
    test.house.byHand(TV, { state: "playing" });
    await test.clock.advance(6000);
    expect(levels()).toEqual([0, 0, 4, 10]);
    await test.say("stop");
    expect(commandsTo(test, TV, filmAt)).toEqual([]);
  });

  it("never draws curtains over a film that is already playing", async () => {
    const test = await startTestHomie({ home: flat() });
    test.house.byHand(TV, film);
    await test.clock.advance(10);
    expect((await test.say("movie time")).reply).toContain("already playing");
    await advanceMinutes(test, 2);
    expect([...commandsTo(test, TV), ...commandsTo(test, SPEAKER)]).toEqual([]);
  });
});

it("Team Dashboard shows the board, and keeps it current", async () => {
  const test = await playing("Team Dashboard");
  const shown = () => test.bridge.timeline.cues({ entityId: TV, ended: true });
  test.homie.board.tasks.create("owner", { title: "Water the plants" });
  await test.clock.advance(5000);
  expect(JSON.stringify(shown())).toContain("Water the plants");
  expect(showing(test)).toBe("board and calendar");
  const redraws = shown().length;
  await advanceMinutes(test, 2);
  expect(shown()).toHaveLength(redraws);
});

it.each([
  ["Time Machine", ["renaissance", "victorian", "1950s", "1980s"]],
  ["time machine to the eighties", ["1980s"]],
  ["Time Machine: Victorian era", ["victorian"]],
])("%s visits %s", async (text, eras) => {
  const test = await playing(text);
  expect(test.roomState().plan.phases.map(({ name }) => name)).toEqual(eras);
  expect([showing(test), lastMusic(test)]).toEqual([eras[0], eras[0]]);
});

describe("Living Dungeon", () => {
  const tell = async (test: TestHomie, line: string) => {
    const { reply } = await test.say(line, LOUNGE);
    await test.clock.advance(8000);
    return reply;
  };

  it("follows a story line by line", async () => {
    const test = await playing("Living Dungeon");
    await tell(test, "A damp dungeon lit by torches; water drips; something growls far off");
    const effects = LOUNGE_LAMPS.map((lamp) => effectOn(test, lamp) as { effect: string; colors: never[] });
    expect(
      effects.filter(({ effect, colors }) => effect === "flicker" && isNear(colors[0], "deep_orange")),
    ).toHaveLength(3);
    expect(
      effects.filter(({ effect, colors }) => effect === "pulse" && isNear(colors[0], "#2060ff")),
    ).toHaveLength(1);
    expect([lastMusic(test), showing(test)]).toEqual([expect.stringContaining("rumble"), "dungeon"]);

    expect(await tell(test, "Suddenly the torches go out.")).toContain("no more torches");
    expect(effectOn(test, "light.ceiling")).toBeUndefined();
    expectAbout(brightness(test, "light.ceiling"), 3, 1);

    await tell(test, "You climb out of the dungeon into a forest.");
    expect(effectOn(test, "light.ceiling")).toMatchObject({ effect: "breathe" });
    expect([isNear(test.house.physical("light.ceiling").color, "#2fbf5a"), showing(test)]).toEqual([
      true,
      "forest",
    ]);

    await tell(test, "Goblins attack!");
    expect(lastMusic(test)).toBe("battle");
    await tell(test, "The battle is over.");
    expect(lastMusic(test)).not.toBe("battle");
    expect(await tell(test, "Mira checks her pockets.")).toContain("I found no place");
  });

  it("takes narration from an outside agent's seat, within that seat's scope", async () => {
    const test = await playing("Living Dungeon");
    const { board } = test.homie;
    board.seats.add({ name: "stranger" });
    board.seats.add({ name: "narrator", scope: {} });
    board.messages.send("stranger", { to: "kai", content: "You stand in a forest." });
    await test.clock.advance(8000);
    expect(showing(test)).toBe("dungeon");
    board.messages.send("narrator", { to: "kai", content: "You stand in a forest." });
    await test.clock.advance(8000);
    expect(showing(test)).toBe("forest");
    expect(board.inbox.peek("narrator").map(({ content }) => content)).toEqual(["The room follows: forest."]);
  });
});

describe("the household's own files", () => {
  const file = (name: string, color: string) =>
    `name: ${name}\nintention: A test.\nphases:\n  - name: only\n    light:\n      cues:\n        - { brightness: 44%, color: ${color} }\n`;

  it("load with no restart, replace the library's, and break only themselves", async () => {
    const test = await startTestHomie({
      home: flat(),
      files: { "experiences/broken.yaml": file("Broken", "purpel") },
    });
    const path = join(test.folder, "experiences", "mine.yaml");
    expect((await test.say("Broken")).reply).toMatch(/broken\.yaml:7: .*"purpel" is not a colour/);
    for (const color of ["teal", "crimson"]) {
      writeFileSync(path, file("Game Day", color));
      await test.say("Game Day");
      await test.clock.advance(1000);
      expect(isNear(test.house.physical("light.ceiling").color, color)).toBe(true);
    }
    rmSync(path);
    await test.say("Game Day");
    expect(test.roomState().phase).toBe("warm_up");
  });

  it("can be saved from a run as it was directed, and play the same again", async () => {
    const test = await playing("Cozy Sunday");
    await test.say("much brighter", LOUNGE);
    await advanceMinutes(test, 3);
    const look = () => [
      Math.round(brightness(test, "light.ceiling")),
      effectOn(test, "light.shelf"),
      test.house.physical(SPEAKER).volume,
      lastMusic(test),
      showing(test),
    ];
    const saved = look();
    expect((await test.say("Save this as Reading Hour", LOUNGE)).outcome).toBe("done");
    expect(readFileSync(join(test.folder, "experiences", "reading-hour.yaml"), "utf8")).not.toMatch(
      /light\.|media_player\./,
    );
    expect((await test.say("save this as reading hour", LOUNGE)).reply).toContain(
      "already starts Reading Hour",
    );

    await test.say("undo", LOUNGE);
    await test.clock.advance(5000);
    await test.say("Reading Hour");
    await advanceMinutes(test, 3);
    expect(look()).toEqual(saved);
  });
});
