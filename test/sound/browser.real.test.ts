import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "#test/support/chromium.js";
import { connectClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { SPEAKER, speaker } from "./harness.js";

test("Chromium plays a bed from another origin, and on through a seam an hour in", async () => {
  const started = await serveTestBridge({ home: { entities: [speaker()] } });
  await (await connectClient(started)).call("play_playlist", { speaker: SPEAKER, playlist: "wind" });
  const link = String(started.house.commands.at(-1)!.data.media_content_id);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${started.url.replace("127.0.0.1", "homie.test")}/media/none/none.wav`);
  await page.mouse.click(1, 1);

  const played = await page.evaluate(async (url) => {
    const audio = new Audio(url);
    await audio.play();
    audio.currentTime = 75 * 48 - 0.5;
    while (audio.currentTime < 75 * 48 + 0.5 && !audio.error)
      await new Promise((resolve) => (audio.ontimeupdate = resolve));
    return { hours: audio.duration / 3600, error: audio.error?.message };
  }, link);
  expect(played).toEqual({ hours: expect.closeTo(4.49, 2), error: undefined });
});
