import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "#test/support/chromium.js";
import { installation } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";

const MARKUP = '<img src=x onerror="document.title=1"><b id="bold">hello</b>';
const AS_IF_AT_A_TERMINAL = { NODE_OPTIONS: "--import=data:text/javascript,process.stdin.isTTY=true" };

/** A reverse proxy that puts Homie under /house. */
async function underPrefix(homieUrl: string) {
  const proxy = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    if (!url.startsWith("/house/")) return void outgoing.writeHead(404).end();
    const onward = request(homieUrl + url.slice("/house".length), { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => onward.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/house`,
    cut: () => proxy.closeAllConnections(),
  };
}

test("a visitor to the demo starts, steers, breaks a lamp, approves and stops", async () => {
  const homie = installation();
  const demo = homie.start("homie", ["demo"]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const link = await waitFor("the link, first", () => /^Dashboard: (\S+)\n/.exec(demo.output.stdout)?.[1]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(20_000);
  const complaints: string[] = [];
  page.on("pageerror", ({ message }) => complaints.push(message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const [box, talk] = [page.getByLabel("Ask or steer"), page.getByRole("log")];

  await page.goto(link!);
  await page.getByRole("region", { name: "Good Morning" }).getByText("Wake Up Gently").waitFor();
  expect(page.url()).not.toContain("key=");
  expect(await page.evaluate("document.cookie")).toBe("");
  await button("Stop").click();

  // By keyboard alone: preview, then play.
  await button("Preview Game Day").press("Enter");
  await page.getByRole("dialog").getByRole("list", { name: "Timeline" }).waitFor();
  await button("Play").press("Enter");
  const run = page.getByRole("region", { name: "Game Day" });
  await run.locator(".bulb.on").nth(3).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("dimmer");
  await page.keyboard.press("Enter");
  await talk
    .getByText(/Directed: "dimmer"/)
    .first()
    .waitFor();

  await button("Unplug a lamp").click();
  await run.getByText(/brightened to make up for Living Room Ceiling/).waitFor();
  await talk.locator(".brief", { hasText: "Make up for" }).getByRole("button").click();
  await talk.getByText("schedule_transition").first().waitFor();

  await button("Ask to unlock the door").click();
  await button("Approve").click();
  await page.getByText("Done: Front Door").waitFor();

  await box.fill(MARKUP);
  await box.press("Enter");
  await talk.getByText(MARKUP, { exact: true }).waitFor();
  expect([await page.locator("#bold").count(), await page.title()]).toEqual([0, "Homie"]);

  await page.setViewportSize({ width: 390, height: 844 });
  await button("Stop").click();
  await page.getByRole("heading", { name: "All is calm" }).waitFor();
  for (const tab of ["Now", "Rooms", "Team", "More"]) {
    await button(tab).click();
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  }
  await page.getByRole("button", { name: /Game Day in Living Room.*Stopped/ }).waitFor();
  expect(complaints).toEqual([]);
  await button("Sign out").click();
  await page.getByText("To sign in").waitFor();

  // A fresh link needs a terminal. This one is for a proxy's prefix, and the page outlives a dropped connection.
  expect(await homie.run("homie", ["dashboard"])).toMatchObject({ code: 1, stdout: "" });
  const proxy = await underPrefix(homie.owner()!.url);
  const fresh = await homie.run("homie", ["dashboard", "--url", proxy.url, "--json"], AS_IF_AT_A_TERMINAL);
  await page.goto(JSON.parse(fresh.stdout).link);
  await page.getByRole("heading", { name: "All is calm" }).waitFor();
  proxy.cut();
  await page.getByText("Reconnecting").waitFor();
  await page.getByText("Live", { exact: true }).waitFor();
  await button("Play Cozy Sunday").click();
  await page.getByRole("region", { name: "Cozy Sunday" }).waitFor();
  expect((await homie.run("homie", ["dashboard", "--sign-out"])).stdout).toBe("Signed out 1 browser.\n");
  await page.getByText("To sign in").waitFor();
});
