import { expect, it, onTestFinished } from "vitest";
import { launchChromium } from "#test/support/chromium.js";
import { httpClient } from "#test/support/mcp-client.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { homeWith, OPEN_POLICY } from "./home.js";

it("a home with only a lamp and a spare tablet gets music and pictures from Good Morning", async () => {
  const { house, env } = await servedHouse(
    homeWith([{ entity_id: "light.lamp", area: "bedroom", state: "off" }], []),
  );
  const homie = installation(env, OPEN_POLICY);
  const { url, token } = await homie.serve("homie", ["start"]);
  const added = JSON.parse(
    (await homie.run("homie", ["screen", "add", "Tablet", "--room", "bedroom", "--json"])).stdout,
  );
  const mcp = await httpClient(`${url}/mcp`, token);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 512, height: 300 }, reducedMotion: "reduce" });
  const player = async () => (await mcp.call("get_state", { name: added.entity_id })).data.entities[0];
  await page.goto(added.url);
  await waitFor("a screen", async () => (await player()).state === "idle");
  await page.mouse.click(250, 150);
  await waitFor("a speaker", async () => (await player()).attributes?.volume !== undefined);

  expect((await homie.run("homie", ["say", "Good Morning", "--room", "bedroom"])).code).toBe(0);
  await page.getByText("Partly cloudy").waitFor();
  await waitFor("its music", async () => (await player()).state === "playing");
  expect((await player()).attributes).toMatchObject({
    media_content_id: expect.stringContaining("gentle"),
    volume: expect.toSatisfy((volume: number) => volume >= 15 && volume < 20),
  });
  expect(house.physical("light.lamp").brightness).toBeGreaterThan(0);

  await homie.run("homie", ["stop"]);
  await waitFor("silence", async () => (await player()).state === "idle");
  await page.getByText("Partly cloudy").waitFor({ state: "detached" });
});
