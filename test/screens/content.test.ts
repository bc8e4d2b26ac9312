import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { hours, minutes } from "@homie/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { castScreen, HUB, homeWith, OPEN_POLICY } from "./home.js";
import { startScreens } from "./rig.js";

const now = (content: string) => ({ screen: "bedroom", content, delay: 0 });

describe("what a screen shows", () => {
  it("is the home's weather, with today's high and low, and stays live", async () => {
    const { mcp, view, house, clock } = await startScreens();
    expect((await mcp.call("display_weather", { screen: "bedroom" })).data.devices).toMatchObject([
      { status: "done" },
    ]);
    expect((await view(HUB)).cards).toMatchObject([
      { style: "full", place: "Home", temperature: 7, unit: "°C", high: 11, low: 2 },
    ]);

    house.byHand("weather.home", { state: "rainy", attributes: { temperature: 4 } });
    await clock.advance(100);
    expect((await view(HUB)).cards).toMatchObject([{ condition: "rainy", temperature: 4 }]);
    house.unplug("weather.home");
    await clock.advance(100);
    expect((await view(HUB)).cards).toMatchObject([{ temperature: 4, notice: "Not updated since 08:00" }]);
  });

  it("counts a timer from when it appears, and needs its length", async () => {
    const { mcp, view, clock } = await startScreens();
    const endsAtMs = clock.now() + minutes(7);
    await mcp.call("show_on_screen", { screen: "bedroom", content: "timer 5 min", title: "Tea", delay: 120 });
    await clock.advance(minutes(3));
    expect((await view(HUB)).cards).toMatchObject([
      { kind: "timer", title: "Tea", lengthMs: minutes(5), endsAtMs: expect.closeTo(endsAtMs, -3) },
    ]);
    expect((await mcp.call("schedule_display_change", now("timer"))).text).toContain("needs a length");
  });

  it("marks weather that has not changed for hours", async () => {
    const { mcp, view, clock } = await startScreens();
    await clock.advance(hours(7));
    expect((await mcp.call("display_weather", { screen: "bedroom" })).text).toContain(
      "last updated 7 hours ago",
    );
    expect((await view(HUB)).cards[0]?.notice).toBe("Last updated 7 hours ago");
  });

  it("picks a location among the home's weather, and invents none", async () => {
    const { mcp, view, calls } = await startScreens();
    const refused = await mcp.call("display_weather", { screen: "bedroom", location: "Tokyo" });
    expect(refused.text).toMatch(/unknown_location.*Home, Cabin/);
    expect(calls("load_url")).toEqual([]);
    await mcp.call("display_weather", { screen: "bedroom", location: "cabin", style: "Minimal" });
    expect((await view(HUB)).cards).toMatchObject([
      { style: "minimal", place: "Cabin", temperature: 21, unit: "°F" },
    ]);
  });

  it("is today's calendar in the home's time zone, and turns over at midnight", async () => {
    const { mcp, view, clock } = await startScreens();
    await mcp.call("schedule_display_change", now("today's calendar"));
    const events = async () =>
      (await view(HUB)).cards.flatMap((card) => (card.kind === "calendar" ? (card.events ?? []) : []));
    expect(await events()).toMatchObject([
      { title: "Bins out", allDay: true, startMs: Date.parse("2027-01-03T23:00:00Z") },
      { title: "School run" },
      { title: "Dentist", place: "High Street" },
      { title: "Dinner with the neighbours" },
    ]);
    clock.jump(hours(15) + minutes(55));
    await clock.advance(minutes(6));
    expect((await events()).map(({ title }) => title)).toEqual(["School run", "Dinner with the neighbours"]);
  });

  it("leaves out a hidden calendar, and says how to allow it", async () => {
    const { mcp, view } = await startScreens({ config: "" });
    expect((await mcp.call("schedule_display_change", now("calendar"))).text).toMatch(
      /calendar\.family.*homie\.yaml/,
    );
    expect((await view(HUB)).cards).toEqual([{ kind: "calendar" }]);
  });

  it.each([
    [["display"], false],
    [["display", "calendar"], true],
  ])("for a caller scoped to %j, has the weather; the calendar: %s", async (categories, sees) => {
    const { mcp, view } = await startScreens({
      caller: { name: "pixel", kind: "seat", scope: { categories } },
    });
    await mcp.call("schedule_display_change", now("weather and calendar"));
    const { cards } = await view(HUB);
    expect(cards[0]).toMatchObject({ temperature: 7 });
    expect(JSON.stringify(cards).includes("Dentist")).toBe(sees);
  });

  it("survives a restart, under the policy as it then is", async () => {
    const { mcp, view, restart, clock, calls } = await startScreens();
    await mcp.call("schedule_display_change", now("calendar and score"));
    await restart("policy: {expose: everything, deny: {categories: [calendar]}}");
    await clock.advance(minutes(1));
    const { cards } = await view(HUB);
    expect(cards[0]).toEqual({ kind: "calendar" });
    expect(cards[1]).toMatchObject({
      status: "67'",
      sides: [{ name: "Rovers", score: "2", color: "#0b5cd6" }, { score: "1" }],
    });
    expect(calls("load_url")).toHaveLength(1);
  });

  it("is composed from data", async () => {
    const { mcp, view } = await startScreens();
    await mcp.call("show_on_screen", {
      screen: HUB,
      content: "dungeon",
      text: "Water drips.",
      palette: ["deep_orange", "blue"],
    });
    expect(await view(HUB)).toMatchObject({
      scene: "dungeon",
      palette: ["#ff5000", "#0000ff"],
      cards: [{ kind: "story", text: "Water drips." }],
    });
    const tasks = [{ title: "Fade the lamps", status: "doing", owner: "Lux" }];
    await mcp.call("show_on_screen", { screen: HUB, content: "board and calendar", tasks });
    expect((await view(HUB)).cards).toMatchObject([{ kind: "board", tasks }, { kind: "calendar" }]);
  });

  it.each([
    [{ content: "wether" }, /unknown_content.*Did you mean "weather".*sunrise, rain/],
    [{ content: "board" }, /with tasks/],
    [{ content: "weather, calendar and score" }, /holds 2 cards/],
    [{ content: "stars", palette: ["blurple"] }, /unknown_color/],
    [{ content: "http://127.0.0.1:1/a.png" }, /host_not_allowed.*screens\.allowed_hosts/],
    [{ content: "image", image: "sensor.game" }, /unknown_target/],
  ])("refuses %j before anything is stored", async (args, message) => {
    const { mcp, bridge } = await startScreens();
    expect((await mcp.call("show_on_screen", { screen: HUB, delay: 60, ...args })).text).toMatch(message);
    expect(bridge.timeline.cues()).toEqual([]);
  });
});

describe("an image", () => {
  const GIF = Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64");

  async function serveImages() {
    const asked: string[] = [];
    const server = createServer(({ url = "" }, response) => {
      asked.push(url);
      // The same server, by a name that is not allowed.
      if (url === "/moved") response.writeHead(302, { location: `http://localhost:${port}/cat.gif` });
      response.end(url === "/drawing" ? "<svg/>" : url === "/huge" ? Buffer.alloc(11e6) : GIF);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { port } = server.address() as AddressInfo;
    const camera = {
      entity_id: "camera.porch",
      state: "idle",
      attributes: { entity_picture: "/api/camera_proxy/camera.porch?token=abc" },
    };
    const url = `http://127.0.0.1:${port}`;
    const rig = await startScreens({
      home: homeWith([castScreen(), camera]),
      config: `${OPEN_POLICY}screens: {allowed_hosts: ["127.0.0.1:${port}"]}`,
      env: { HA_URL: url },
    });
    async function show(content: string) {
      await rig.mcp.call("schedule_display_change", { screen: HUB, content, delay: 1 });
      await rig.clock.advance(1000);
      return (await rig.slowly("its outcome", () => rig.events[0])).report;
    }
    return { ...rig, asked, url, show };
  }

  it.each(["/cat.gif", "camera.porch"])("comes through Homie from %s", async (source) => {
    const { show, url, view, request } = await serveImages();
    await show(source.startsWith("/") ? url + source : source);
    const [card] = (await view(HUB)).cards;
    const response = await request(`/screen/${card?.kind === "image" && card.src}`);
    expect(response.headers.get("content-type")).toBe("image/gif");
    expect(Buffer.from(await response.arrayBuffer())).toEqual(GIF);
  });

  it.each([
    ["/moved", "host_not_allowed"],
    ["/drawing", "not_an_image"],
    ["/huge", "too_large"],
  ])("at %s fails as %s, and leaves the screen alone", async (path, code) => {
    const { show, url, asked, calls, slowly, events } = await serveImages();
    await show(url + path);
    expect(
      (await slowly("the failure", () => events.find(({ type }) => type === "cue_failed"))).report.code,
    ).toBe(code);
    expect([asked, calls("load_url")]).toEqual([[path], []]);
  });
});
