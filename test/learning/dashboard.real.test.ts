import { expect, onTestFinished, test } from "vitest";
import { serveDashboard } from "#test/dashboard/rig.js";
import { flat } from "#test/scenarios/flat.js";
import { launchChromium } from "#test/support/chromium.js";
import { eveningsOn, PENDANT, person, READING_FILES, SPEAKER } from "./evenings.js";

const MARKUP = "<b id=bold>ben</b>";

test("the dashboard shows what is learnt, fits a phone, and forgets at a second press", async () => {
  const served = await serveDashboard({ home: flat(), files: READING_FILES });
  const home = eveningsOn(served);
  await home.thrice({ does: ["dimmer", "warmer", home.switchOff(PENDANT)] });
  home.house.failCalls(SPEAKER, { service: "play_media" });
  await home.thrice({ text: "Movie Mode", caller: person(MARKUP), does: ["brighter"] });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, reducedMotion: "reduce" });
  await page.goto(served.dashboard.newLink(served.url));
  await page.getByRole("button", { name: "More" }).click();
  const card = page.getByRole("region", { name: "What Homie has learnt" });
  await card.getByText("Every day: brightness 70% of usual, warmer, Pendant off").waitFor();
  await card.getByText(`For ${MARKUP}`).waitFor();
  await card.getByText("Failed 3 times in a row").first().waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);

  await card.getByRole("button", { name: "Forget Reading" }).click();
  expect(home.learnt().habits).toHaveLength(2);
  await card.getByRole("button", { name: "Really forget Reading" }).click();
  await card.getByText("Reading in Living Room").waitFor({ state: "detached" });
  expect(home.learnt().habits).toMatchObject([{ title: "Movie Mode" }]);
});
