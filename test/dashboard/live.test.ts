import { minutes, seconds } from "@homie/core";
import { describe, expect, test } from "vitest";
import { waitFor } from "#test/support/wait-for.js";
import { follow, serveDashboard } from "./rig.js";

const LAMP = "light.office_desk_lamp";

describe("the stream", () => {
  test("a burst of changes comes as one delta, with only the room that changed", async () => {
    const { signIn, house, clock } = await serveDashboard();
    const page = await (await signIn()).watch();
    for (let brightness = 206; brightness <= 255; brightness += 1)
      house.byHand(LAMP, { state: "on", attributes: { brightness, color_mode: "hs", hs_color: [0, 100] } });
    await clock.advance(seconds(1));
    await page.until(() => page.deltas().length > 1);
    const changed = page
      .deltas()
      .slice(1)
      .flatMap(({ changes }) => Object.values(changes.rooms ?? {}));
    expect(changed.map((room) => room?.name)).toEqual(["Office"]);
    expect(changed[0]?.lamps).toContainEqual(
      expect.objectContaining({ id: LAMP, brightness: 100, color: "#ff0000" }),
    );
  });

  test("a reader that takes nothing holds nobody up, and is then sent only the present", async () => {
    const { signIn, house, clock, dashboard } = await serveDashboard();
    const visitor = await signIn();
    // With no socket to buffer for it, this one stalls at once.
    const stalled = await dashboard.pages.request(
      "/dashboard/events",
      { headers: visitor.headers },
      { incoming: { headers: {} } },
    );
    const page = await visitor.watch();
    const level = (of: typeof page) =>
      of
        .items("rooms")
        .flatMap(({ lamps }) => lamps)
        .find(({ id }) => id === LAMP)?.brightness;
    for (const percent of [20, 40, 60]) {
      house.byHand(LAMP, { state: "on", attributes: { brightness: percent * 2.55 } });
      await page.until(() => level(page) === percent);
    }
    const late = follow(stalled, () => clock.advance(0));
    await late.until(() => late.deltas().length);
    expect([late.deltas().length, level(late)]).toEqual([1, 60]);
  });

  test("there is a limit to open streams, and one that closes makes room", async () => {
    const { signIn, send } = await serveDashboard();
    const visitor = await signIn();
    const pages = await Promise.all(Array.from({ length: 32 }, () => visitor.watch()));
    expect((await send("events", visitor.headers)).status).toBe(429);
    await pages[0]!.close();
    expect(await waitFor("room", async () => (await send("events", visitor.headers)).ok)).toBe(true);
  });

  test("it tells of a lost Home Assistant, and of schedules", async () => {
    const { signIn, house } = await serveDashboard();
    const visitor = await signIn();
    const page = await visitor.watch();
    await visitor.post("requests", { text: "wake me at 8 on weekdays" });
    expect(await page.until(() => page.items("schedules")[0])).toMatchObject({
      summary: expect.stringContaining("08:00"),
      nextAt: expect.any(Number),
    });
    house.restart({ downMs: minutes(5) });
    expect(
      await page.until(() => page.items("health").find(({ state }) => state === "trouble")),
    ).toMatchObject({ name: "Home Assistant" });
  });
});

describe("what it shows", () => {
  test("nothing that policy hides, no key and no code", async () => {
    const config = "policy: {deny: {rooms: [Nursery], entities: [light.office_shelf_strip]}}";
    const { signIn, house, homie, clock } = await serveDashboard({
      config,
      env: { HOMIE_TOKEN: "a-long-and-private-owner-token" },
    });
    house.expose("light.gym_ceiling", false);
    await clock.advance(seconds(5));
    homie.board.messages.send("owner", { to: "kai", content: "Use a-long-and-private-owner-token" });
    const content = JSON.stringify({ name: "house_alarm", arguments: { action: "disarm", code: "918273" } });
    homie.board.transcripts.append("kai", {
      transcriptId: "talk",
      kind: "tool_call",
      tool: "call_tool",
      content,
    });
    const visitor = await signIn();
    const page = await visitor.watch();
    await visitor.post("requests", { text: "Good Morning" });
    const screen = await page.until(() =>
      page
        .items("rooms")
        .flatMap(({ players }) => players)
        .find(({ view }) => view),
    );
    expect(screen.view?.cards[0]?.kind).toBe("weather");
    expect(page.stream.text).toContain("Use [secret]");
    expect(page.stream.text).not.toMatch(
      /nursery|shelf_strip|gym_ceiling|private-owner|\/(screen|media)\/[\w-]{20}/i,
    );
    expect(JSON.parse(await visitor.get("seats/kai/calls"))[0].input).toContain('"code": "***"');
  });

  test("a preview changes nothing, and is the picture that the run then has", async () => {
    const { signIn, house } = await serveDashboard();
    const visitor = await signIn();
    const preview = await visitor.post("previews", { text: "Good Morning" });
    expect(house.commands).toEqual([]);
    expect(preview.phases.map(({ name }: { name: string }) => name)).toEqual([
      "wake",
      "transition",
      "active",
    ]);
    const page = await visitor.watch();
    await visitor.post("requests", { text: "Good Morning", speed: 20 });
    const run = await page.until(() => page.items("runs").find(({ state }) => state === "playing"));
    expect(run).toMatchObject({ lanes: preview.lanes, spanMs: preview.spanMs, speed: 1 });
  });

  test("a brief opens into the calls that it led to, and no later ones", async () => {
    const { signIn, clock } = await serveDashboard();
    const visitor = await signIn();
    const page = await visitor.watch();
    await visitor.post("requests", { text: "Good Morning" });
    const briefs = () => page.items("talk").filter(({ kind, to }) => kind === "brief" && to === "lux");
    await clock.advance(minutes(1));
    const first = await page.until(() => briefs()[0]);
    const calls = await visitor.get(`tasks/${first.task}/calls`);
    expect(first.from).toBe("kai");
    expect(JSON.parse(calls)).toContainEqual(
      expect.objectContaining({ tool: "schedule_transition", result: expect.any(String) }),
    );
    await visitor.post("requests", { text: "brighter" });
    await page.until(() => briefs()[1]);
    expect(await visitor.get(`tasks/${first.task}/calls`)).toBe(calls);
  });
});

describe("faults", () => {
  test("they exist only in the demo", async () => {
    const visitor = await (await serveDashboard()).signIn();
    expect((await visitor.watch()).items("faults")).toEqual([]);
    expect(await visitor.post("faults/unlock")).toMatchObject({ error: { code: "not_found" } });
  });

  test("each leaves its mark where it happened, through a later pause and into the past", async () => {
    const { signIn, clock } = await serveDashboard({ demo: true });
    const visitor = await signIn();
    expect(await visitor.post("faults/unplug")).toMatchObject({ error: { code: "no_run" } });
    await visitor.post("requests", { text: "Good Morning" });
    await clock.advance(minutes(2));
    for (const fault of ["unplug", "flip", "expire"]) {
      expect(await visitor.post(`faults/${fault}`)).toMatchObject({ outcome: "done" });
      await clock.advance(seconds(15));
    }
    for (const text of ["pause", "resume", "stop"]) {
      await visitor.post("requests", { text });
      await clock.advance(minutes(1));
    }
    const [past] = (await visitor.watch()).items("past");
    expect(past).toMatchObject({ ending: "stopped", tokens: { calls: 0 } });
    const { marks } = JSON.parse(await visitor.get(`runs/${past?.id}`));
    expect(marks).toMatchObject([
      { kind: "fallback", devices: ["light.bedroom_ceiling"] },
      { kind: "by_hand", devices: ["light.bedroom_bedside_lamp"] },
      { kind: "fallback", devices: ["media_player.bedroom_speaker"] },
    ]);
    expect(Math.floor(marks[0].atMs / minutes(1))).toBe(2);
  });
});
