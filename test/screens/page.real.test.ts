import { SCENES } from "@homie/core";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { launchChromium } from "#test/support/chromium.js";
import { httpClient } from "#test/support/mcp-client.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { homeWith, OPEN_POLICY } from "./home.js";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** The built Homie, and a browser screen that its command made, open over plain HTTP. */
async function openScreen(options: BrowserContextOptions = {}) {
  const { house, env } = await servedHouse(homeWith([]));
  const homie = installation(env, `${OPEN_POLICY}server: {allowed_hosts: [homie.test]}`);
  const { url, token } = await homie.serve();
  const added = JSON.parse(
    (await homie.run("homie-mcp", ["screen", "add", "Tablet", "--room", "kitchen", "--json"])).stdout,
  );
  const mcp = await httpClient(`${url}/mcp`, token);
  const page = await browser.newPage({ viewport: { width: 1024, height: 600 }, ...options });
  onTestFinished(() => page.close());
  const [hosts, problems] = [new Set<string>(), [] as string[]];
  page.on("request", (request) => hosts.add(new URL(request.url()).hostname));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) => /Content Security|attribute/.test(message.text()) && problems.push(message.text()),
  );
  await page.goto(added.url.replace("127.0.0.1", "homie.test"));

  const player = async () => (await mcp.call("get_state", { name: added.entity_id })).data.entities[0];
  await waitFor("the screen", async () => (await player()).state === "idle");
  async function show(args: Record<string, unknown>) {
    const { data } = await mcp.call("show_on_screen", { screen: "kitchen", ...args });
    // A loaded machine may take longer than the call waits.
    expect(["done", "pending"]).toContain(data.devices[0].status);
    await page.waitForFunction(() => !document.querySelector(".leaving"));
  }
  return { house, homie, mcp, page, hosts, problems, player, show, url };
}

it("shows live cards, keeps text as text, sounds once touched, and outlives a restart until it is removed", async () => {
  const { house, homie, mcp, page, hosts, problems, player, show, url } = await openScreen();
  await show({ content: "weather" });
  await page.getByText("Partly cloudy").waitFor();
  await page.getByText(/High 11°.*Low 2°/).waitFor();
  house.byHand("weather.home", { state: "snowy" });
  await page.getByText("Snow", { exact: true }).waitFor();

  await show({ content: "text", text: "<b>Tea</b> & cake" });
  await page.getByText("<b>Tea</b> & cake").waitFor();
  expect(await page.locator("b").count()).toBe(0);
  expect(await page.evaluate(() => [isSecureContext, document.querySelector("video")?.paused])).toEqual([
    false,
    false,
  ]);

  await show({ content: "timer 2 s", title: "Squats" });
  await page.getByText("0:00", { exact: true }).waitFor();

  await page.mouse.click(500, 300);
  await waitFor("a speaker", async () => (await player()).attributes?.volume !== undefined);
  await mcp.call("play_playlist", { speaker: "Tablet", playlist: "rain", volume: 20 });
  await waitFor("its sound", async () => (await player()).state === "playing");
  expect((await player()).attributes.volume).toBe(20);

  await show({ content: "score" });
  const { pid } = homie.owner()!;
  process.kill(pid, "SIGTERM");
  await waitFor("Homie to stop", () => !homie.owner());
  house.byHand("sensor.game", { attributes: { team_score: 37 } });
  await homie.serve("homie-mcp", ["--http"], { HOMIE_PORT: new URL(url).port });
  await page.getByText("37", { exact: true }).waitFor();

  await homie.run("homie-mcp", ["screen", "remove", "tablet"]);
  await page.getByText("This link no longer works").waitFor();
  expect(await page.getByText("Rovers").count()).toBe(0);
  expect([[...hosts], problems]).toEqual([["homie.test"], []]);
});

it("moves every scene with no flashing, holds still for reduced motion, and keeps long text on the screen", async () => {
  const { page, problems, show, mcp } = await openScreen({ viewport: { width: 512, height: 300 } });
  for (const scene of SCENES) {
    await mcp.call("schedule_display_change", { screen: "kitchen", content: scene, delay: 0 });
    const flashesPerSecond = await page.locator(`[aria-label="${scene}"]`).evaluate((element) =>
      element.getAnimations({ subtree: true }).map(({ effect }) => {
        const frames = (effect as KeyframeEffect).getKeyframes();
        const levels = frames.flatMap(({ opacity }) => (opacity === undefined ? [] : Number(opacity)));
        const rises = levels.filter((level, index) => level > (levels.at(index - 1) ?? level)).length;
        return rises / (Number(effect?.getTiming().duration) / 1000);
      }),
    );
    expect(flashesPerSecond.length, scene).toBeGreaterThan(0);
    expect(
      flashesPerSecond.reduce((sum, rate) => sum + rate),
      scene,
    ).toBeLessThanOrEqual(3);
  }
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.waitForFunction(() => document.getAnimations().length === 0);

  const tasks = Array.from({ length: 100 }, (_, index) => ({
    title: "Wash windows ".repeat(15),
    status: index % 2 ? "todo" : "done",
    owner: "M".repeat(60),
  }));
  for (const [width, height] of [
    [1920, 1080],
    [600, 1024],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const args of [
      { content: "board and weather", tasks },
      { content: "story", title: "W".repeat(120), text: "Many wide words. ".repeat(35) },
    ]) {
      await show(args);
      const boxes = await page
        .locator(".cards text")
        .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().toJSON()));
      expect(boxes.length).toBeGreaterThan(5);
      expect(
        boxes.filter(
          ({ left, top, right, bottom }) => left < 0 || top < 0 || right > width || bottom > height,
        ),
      ).toEqual([]);
    }
  }
  expect(problems).toEqual([]);
});
