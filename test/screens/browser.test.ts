import { minutes } from "@homie/core";
import { expect, it, onTestFinished } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { homeWith, OPEN_POLICY } from "./home.js";

async function startWithScreen() {
  const served = await serveTestBridge({ home: homeWith([]), config: OPEN_POLICY });
  const api = (method: string, path: string, body?: object, token = served.ownerToken) =>
    fetch(served.url + path, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const added = await (await api("POST", "/screens", { name: "Küche iPad", room: "kitchen" })).json();
  const player = () => served.bridge.home.entity(added.entity_id);

  /** Stands in for the page's script. */
  async function openPage() {
    const reader = (await fetch(`${added.url}/events`))
      .body!.pipeThrough(new TextDecoderStream())
      .getReader();
    onTestFinished(() => reader.cancel().catch(() => {}));
    const page = { heard: "", ended: false };
    void (async () => {
      for (let part = await reader.read(); !part.done; part = await reader.read()) page.heard += part.value;
      page.ended = true;
    })().catch(() => {});
    const id = await waitFor("a greeting", () => /"page":"([\w-]+)"/.exec(page.heard)?.[1]);
    let count = 0;
    const report = (more = {}, link = added.url) =>
      fetch(`${link}/report`, {
        method: "POST",
        body: JSON.stringify({ page: id, count: count++, ...more }),
      });
    await report();
    return { page, report };
  }
  return { ...served, api, added, player, openPage };
}

it("is a player in its room, available only while its page answers", async () => {
  const { added, player, openPage, clock } = await startWithScreen();
  expect(added).toMatchObject({
    room: "Kitchen",
    open: false,
    warning: expect.stringContaining("HOMIE_PUBLIC_URL"),
  });
  expect(player()).toMatchObject({
    state: "unavailable",
    name: "Küche iPad",
    room: { id: "kitchen" },
    attributes: { device_class: "tv" },
  });
  await openPage();
  expect(player()).toMatchObject({ state: "idle", attributes: { supported_features: 0 } });
  await clock.advance(minutes(2));
  expect(player()?.state).toBe("unavailable");
});

it("says to open its page when that is closed", async () => {
  const mcp = await connectClient(await startWithScreen());
  expect((await mcp.call("display_weather", { screen: "kitchen" })).text).toMatch(
    /unavailable.*homie screen link/,
  );
});

it("is not said to show what its page did not acknowledge", async () => {
  const started = await startWithScreen();
  const { report } = await started.openPage();
  const mcp = await connectClient(started);
  const { data } = await mcp.call("display_weather", { screen: "kitchen" });
  expect(data.devices).toMatchObject([{ status: "pending" }]);
  await report({ shown: data.cue_id });
  await started.clock.advance(10);
  expect(started.bridge.timeline.cues({ ended: true }).at(-1)?.report?.status).toBe("done");
});

it("once touched, plays only what may come through Homie", async () => {
  const { added, player, openPage, bridge, url } = await startWithScreen();
  const play = (media_content_id: string) =>
    bridge.home.call({
      domain: "media_player",
      service: "play_media",
      entityId: added.entity_id,
      data: { media_content_id },
    });
  const { page, report } = await openPage();
  await expect(play(`${url}/media/rain.wav`)).rejects.toThrow(/touch it once/);
  await report({ sound: { state: "idle", volume: 0.5 } });
  await expect(play("Wake Up Gently")).rejects.toThrow(/only URLs/);
  await expect(play("http://127.0.0.1:1/radio.mp3")).rejects.toThrow(/allowed_hosts/);

  await play(`${url}/media/rain.wav`);
  await waitFor("the command", () => page.heard.includes('"src":"../media/rain.wav"'));
  expect(player()?.state).not.toBe("playing");
  await report({ sound: { state: "playing", volume: 0.5 } });
  expect(player()).toMatchObject({
    state: "playing",
    attributes: { volume_level: 0.5, media_content_id: `${url}/media/rain.wav` },
  });
});

it("has a link that opens nothing else, and ends at once when it is removed", async () => {
  const { added, api, openPage, player } = await startWithScreen();
  const { page, report } = await openPage();
  const other = await (await api("POST", "/screens", { name: "Hall", room: "bedroom" })).json();
  expect((await report({}, other.url)).status).toBe(409);
  expect((await api("GET", "/screens", undefined, added.url.split("/").at(-1))).status).toBe(401);
  expect((await fetch(added.url)).headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );

  await api("DELETE", "/screens/kuche ipad");
  await waitFor("its stream to end", () => page.ended);
  expect([page.heard.includes("revoked"), (await fetch(added.url)).status, player()]).toEqual([
    true,
    404,
    undefined,
  ]);
});

it("is managed by the owner alone, and refuses a taken name or an unknown room", async () => {
  const { api, tokens } = await startWithScreen();
  const guest = tokens.issue({ name: "guest", kind: "client", scope: {} });
  for (const path of ["/screens", "/screens/Küche iPad"])
    expect((await api("GET", path, undefined, guest)).status).toBe(403);
  expect((await api("POST", "/screens", { name: "KÜCHE IPAD", room: "kitchen" })).status).toBe(409);
  expect(await (await api("POST", "/screens", { name: "Other", room: "moon" })).text()).toMatch(
    /Bedroom, Kitchen/,
  );
  expect((await (await api("GET", "/screens")).json()).screens).toHaveLength(1);
});
