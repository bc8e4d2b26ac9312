import { days, minutes } from "@homie/core";
import { describe, expect, test } from "vitest";
import { serveDashboard } from "./rig.js";

const DOOR = "lock.front_door";

async function withApproval() {
  const rig = await serveDashboard();
  const { approval } = await rig.say("unlock the front door");
  return { ...rig, path: `approvals/${approval}` };
}

describe("signing in", () => {
  test("a link works once and for a while, and becomes a strict cookie with no path of its own", async () => {
    const { send, newKey, signIn, clock } = await serveDashboard();
    const [key, late] = [newKey(), newKey()];
    expect((await send("session", {}, { key })).status).toBe(200);
    expect((await send("session", {}, { key })).status).toBe(401);
    expect((await send("session", {}, {})).status).toBe(400);
    clock.jump(minutes(15));
    expect((await send("session", {}, { key: late })).status).toBe(401);
    expect((await signIn()).setCookie).toMatch(
      /^homie_\w+=[\w-]{32}; Max-Age=\d+; HttpOnly; SameSite=Strict$/,
    );
  });

  test("signing out, or thirty days, ends a session and its open stream", async () => {
    const { send, signIn, clock } = await serveDashboard();
    const [first, second] = [await signIn(), await signIn()];
    const [firstPage, secondPage] = [await first.watch(), await second.watch()];
    await first.post("sign-out");
    await firstPage.until(() => firstPage.stream.ended);
    expect((await send("events", first.headers)).status).toBe(401);
    expect((await send("session", second.headers)).status).toBe(200);
    clock.jump(days(30));
    await clock.advance(5000);
    await secondPage.until(() => secondPage.stream.ended);
    expect((await send("session", second.headers)).status).toBe(401);
  });

  test("the page has a content security policy, and is found under any prefix", async () => {
    const { send, url } = await serveDashboard();
    const page = await send("");
    expect(page.headers.get("content-security-policy")).toMatch(
      /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect(await page.text()).not.toMatch(/(src|href)="(?!\.\/)/);
    expect((await fetch(`${url}/dashboard`, { redirect: "manual" })).headers.get("location")).toBe(
      "dashboard/",
    );
    expect((await send("assets/absent.js")).status).toBe(404);
  });

  test("the public listener does not serve it", async () => {
    const { bridge, url } = await serveDashboard({ env: { HOMIE_PUBLIC_URL: "http://127.0.0.1:0" } });
    expect(bridge.publicAddress.url).not.toBe(url);
    expect((await fetch(`${bridge.publicAddress.url}/dashboard/`)).status).toBe(404);
  });
});

describe("approving", () => {
  test("the owner's token can neither sign in, read nor approve", async () => {
    const { send, path, house } = await withApproval();
    const bearer = { authorization: "Bearer owner-token" };
    expect((await send("session", bearer, { key: "owner-token" })).status).toBe(401);
    expect((await send("events", bearer)).status).toBe(401);
    expect((await send(path, bearer, { approve: true })).status).toBe(401);
    expect(house.state(DOOR).state).toBe("locked");
  });

  test("a cookie is not enough: it takes the page's proof, from the page's origin", async () => {
    const { send, signIn, path, house, url } = await withApproval();
    const { headers, post } = await signIn();
    const status = async (more: Record<string, string>) =>
      (await send(path, { ...headers, ...more }, { approve: true })).status;
    expect(await status({ "x-homie-proof": (await signIn()).headers["x-homie-proof"] })).toBe(401);
    expect((await send("session", { ...headers, "x-homie-proof": "lost" })).status).toBe(401);
    expect(await status({ origin: "http://127.0.0.1:1" })).toBe(403);
    expect(await status({ "sec-fetch-site": "same-site" })).toBe(403);
    const form = { method: "POST", headers: { cookie: headers.cookie }, body: '{"approve":true}' };
    expect((await fetch(`${url}/dashboard/${path}`, form)).status).toBe(403);
    expect(house.state(DOOR).state).toBe("locked");

    expect(await post(path, { approve: true })).toMatchObject({ outcome: "done" });
    expect(house.state(DOOR).state).toBe("unlocked");
    expect(await post(path, { approve: true })).toMatchObject({ error: { code: "not_found" } });
  });

  test("ingress answers its one peer with no link, and names the person in the audit log", async () => {
    const { dashboard, path, bridge } = await withApproval();
    const listen = async (more = {}) =>
      `http://127.0.0.1:${await dashboard.serveIngress({ HOMIE_INGRESS_PORT: "0", ...more })}`;
    expect(await dashboard.serveIngress({})).toBeUndefined();
    await expect(listen({ HOMIE_INGRESS_FROM: "anyone" })).rejects.toThrow(/HOMIE_INGRESS_FROM/);
    expect((await fetch(await listen({ HOMIE_INGRESS_FROM: "127.0.0.2" }))).status).toBe(403);

    const url = await listen({ HOMIE_INGRESS_FROM: "127.0.0.1" });
    expect((await fetch(url)).headers.get("content-security-policy")).toContain("frame-ancestors 'self'");
    expect((await fetch(`${url}/state`)).status).toBe(404);
    const decline = (headers: Record<string, string>) =>
      fetch(`${url}/${path}`, { method: "POST", headers, body: '{"approve":false}' });
    expect((await decline({})).status).toBe(403);
    expect((await decline({ "x-homie-proof": "none", "x-remote-user-name": "sam" })).status).toBe(200);
    expect(JSON.stringify(bridge.audit.read({ limit: 5 }))).toContain("by sam, in Home Assistant");
  });
});
