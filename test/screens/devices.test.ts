import { minutes, seconds } from "@homie/core";
import { describe, expect, it } from "vitest";
import { castScreen, HUB, homeWith, OPEN_POLICY } from "./home.js";
import { inGroup, startScreens } from "./rig.js";

const bedroom = { screen: "bedroom" };
const FILM = { state: "playing", attributes: { app_id: "CA5E8412", app_name: "Netflix" } };
const nestHub = () => homeWith([castScreen({ options: { drops_page_after_seconds: 30 } })]);
const player = (platform: string, attributes = {}, more = {}) =>
  castScreen({
    platform,
    state: "idle",
    attributes: { device_class: "tv", supported_features: 896, ...attributes },
    ...more,
  });

describe("adapters", () => {
  const currentPage = {
    entity_id: "sensor.tablet_current_page",
    platform: "fully_kiosk",
    device: "tablet",
    attributes: { full_url: "about:start" },
  };

  it.each([
    ["DashCast", [castScreen()], "load_url", "turn_off"],
    ["Fully Kiosk", [player("fully_kiosk", {}, { device: "tablet" }), currentPage], "load_url", "load_url"],
    ["Browser Mod", [player("browser_mod", { browserID: "hall" })], "popup", "close_popup"],
    ["webOS, from standby", [player("webostv", {}, { state: "off" })], "command", "command"],
  ])("%s puts the page up once, and a stop takes it down", async (_, entities, up, down) => {
    const { mcp, house, calls, request } = await startScreens({ home: homeWith(entities) });
    for (const content of ["weather", "clock"]) {
      const { data } = await mcp.call(
        "schedule_display_change",
        { ...bedroom, content, delay: 0 },
        inGroup("run"),
      );
      expect(data.devices).toMatchObject([{ status: "done" }]);
    }
    expect(calls(up)).toHaveLength(1);
    const link = house.physical(HUB).url!;

    await mcp.call("control_cue_group", { group: "run", action: "stop" });
    expect(house.calls.at(-1)?.service).toBe(down);
    expect(house.physical(HUB).url).toBe(entities.length > 1 ? "about:start" : undefined);
    expect((await request(link)).status).toBe(404);
  });

  it.each([
    ["", "on"],
    ["policy: {expose: everything, deny: {entities: [switch.tablet_screen]}}", "off"],
  ])(
    "a caller with only displays wakes a dark Fully Kiosk tablet, unless that is denied: %s",
    async (policy, state) => {
      const display = {
        entity_id: "switch.tablet_screen",
        platform: "fully_kiosk",
        device: "tablet",
        state: "off",
      };
      const { mcp, house } = await startScreens({
        home: homeWith([player("fully_kiosk", {}, { device: "tablet" }), display]),
        caller: { name: "pixel", kind: "client", scope: { categories: ["display"] } },
        config: policy || OPEN_POLICY,
      });
      await mcp.call("schedule_display_change", { ...bedroom, content: "clock", delay: 0 });
      expect([house.state(display.entity_id).state, house.physical(HUB).url]).toEqual([
        state,
        expect.any(String),
      ]);
    },
  );

  it("says how to mark a player as a screen, when one that is not is named by its id", async () => {
    const { mcp } = await startScreens({ home: homeWith([{ entity_id: "media_player.box" }]) });
    const { text } = await mcp.call("display_weather", { screen: "media_player.box" });
    expect(text).toMatch(/unsupported.*screens\.adapters/);
  });

  it.each([
    ["a TV that takes only channels", player("samsungtv"), "", /can show nothing of Homie's/],
    ["Browser Mod with no browser id", player("browser_mod"), "", /no browser id/],
    ["a screen pinned to none", castScreen(), `screens: {adapters: {${HUB}: none}}`, /screens\.adapters/],
  ])("sends nothing to %s, and says so", async (_, entity, config, message) => {
    const { mcp, house } = await startScreens({ home: homeWith([entity]), config: OPEN_POLICY + config });
    expect(
      await mcp.call("schedule_display_change", { ...bedroom, content: "clock", delay: 0 }),
    ).toMatchObject({ isError: true, text: expect.stringMatching(message) });
    expect(house.calls).toEqual([]);
  });

  it("draws a picture for Cast with no DashCast, and again when its data changes", async () => {
    const { mcp, house, request, slowly, events, clock, calls } = await startScreens({
      home: homeWith([castScreen()], []),
    });
    await mcp.call("schedule_display_change", { ...bedroom, content: "score", delay: 0 });
    await slowly("the picture", () => events.find(({ report }) => report.status === "done"));
    const png = Buffer.from(
      await (await request(String(house.state(HUB)?.attributes.media_content_id))).arrayBuffer(),
    );
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
      "PNG",
      1280,
      720,
    ]);

    await clock.advance(minutes(6));
    expect(calls("play_media")).toHaveLength(1);
    house.byHand("sensor.game", { attributes: { team_score: 3 } });
    await clock.advance(seconds(5));
    await slowly("a new picture", () => calls("play_media").length === 2);
  });
});

describe("a screen that cannot reach Homie", () => {
  it("is pending at once, then failed with the fix, then done if it comes up after all", async () => {
    const { mcp, network, clock, events, calls } = await startScreens({
      config: `${OPEN_POLICY}screens: {adapters: {${HUB}: dashcast}}`,
    });
    network.up = false;
    const askedAt = clock.now();
    const { data } = await mcp.call("display_weather", bedroom);
    expect(data.devices).toMatchObject([
      { status: "pending", note: expect.stringContaining("HOMIE_PUBLIC_URL") },
    ]);
    expect(clock.now() - askedAt).toBeLessThan(seconds(4));

    await clock.advance(seconds(30));
    expect(events.at(-1)).toMatchObject({
      type: "cue_failed",
      report: { code: "not_fetched", note: expect.stringContaining("HOMIE_PUBLIC_URL") },
    });
    expect(calls("load_url")).toHaveLength(1);

    network.up = true;
    await clock.advance(seconds(10));
    expect(events.at(-1)).toMatchObject({
      type: "cue_ended",
      report: { status: "done", note: "It came up late." },
    });
  });
});

describe("a display that drops the page after 30 s", () => {
  it("gets a few recasts, then a picture", async () => {
    const { mcp, clock, calls, events, slowly } = await startScreens({ home: nestHub() });
    await mcp.call("display_weather", bedroom, inGroup("run"));
    await clock.advance(seconds(4 * 34 + 1));
    await slowly("the fallback", () => events.find(({ report }) => report.note?.includes("kept dropping")));
    await clock.advance(minutes(2));
    expect([calls("load_url").length, calls("play_media").length]).toEqual([4, 1]);
  });

  it("is never recast over someone else's cast, nor after it", async () => {
    const { mcp, clock, calls, house, events } = await startScreens({ home: nestHub() });
    await mcp.call("display_weather", bedroom, inGroup("run"));
    await mcp.call(
      "schedule_display_change",
      { ...bedroom, content: "calendar", delay: 300 },
      inGroup("run"),
    );
    await clock.advance(seconds(32));
    house.byHand(HUB, FILM);
    await clock.advance(minutes(6));
    expect(events.at(-1)?.report.code).toBe("in_use");
    await mcp.call("control_cue_group", { group: "run", action: "stop" });
    expect(
      (await mcp.call("schedule_display_change", { ...bedroom, content: "off", delay: 0 })).data.devices,
    ).toMatchObject([{ status: "unchanged" }]);
    expect(house.state(HUB)?.state).toBe("playing");

    house.byHand(HUB, { state: "off", attributes: { app_id: undefined } });
    await clock.advance(minutes(2));
    expect([calls("load_url").length, calls("play_media").length, calls("turn_off").length]).toEqual([
      1, 0, 0,
    ]);
  });

  it("is left alone once it was told off", async () => {
    const { mcp, clock, calls } = await startScreens({ home: nestHub() });
    await mcp.call("display_weather", bedroom);
    expect(
      (await mcp.call("schedule_display_change", { ...bedroom, content: "off", delay: 0 })).data.devices,
    ).toMatchObject([{ status: "done" }]);
    await clock.advance(minutes(2));
    expect(calls("load_url")).toHaveLength(1);
  });
});

it("replaces what was already playing when it was asked", async () => {
  const { mcp, house, clock } = await startScreens();
  house.byHand(HUB, FILM);
  await clock.advance(100);
  expect((await mcp.call("display_weather", bedroom)).data.devices).toMatchObject([{ status: "done" }]);
});

it("never puts a page over its own run's music", async () => {
  const { mcp, calls } = await startScreens({ home: homeWith([castScreen({ playlists: ["Wake Up"] })]) });
  await mcp.call("play_playlist", { speaker: HUB, playlist: "Wake Up" }, inGroup("run"));
  expect((await mcp.call("display_weather", bedroom, inGroup("run"))).text).toMatch(
    /in_use.*this run's sound/,
  );
  expect(calls("load_url")).toEqual([]);
});
