import { minutes, silentLogger } from "@homie/core";
import { describe, expect, test } from "vitest";
import { OWNER_TOKEN as token } from "#test/support/homie-rig.js";
import { waitFor } from "#test/support/wait-for.js";
import { DEEPEST_NESTING, MOST_VALUES } from "../../packages/core/src/json.js";
import { LARGEST_BODY_BYTES } from "../../packages/homie-mcp/src/server/http/guards.js";
import { LARGEST_HEADERS_BYTES, MOST_CONNECTIONS } from "../../packages/homie-mcp/src/server/http/listen.js";
import {
  MOST_LINK_REQUESTS_A_MINUTE,
  MOST_WRONG_SECRETS_A_MINUTE,
} from "../../packages/homie-mcp/src/server/http/rates.js";
import { LONGEST_ARGUMENT } from "../../packages/homie-mcp/src/tools/argument-limit.js";
import { MOST_READERS } from "../../packages/orchestrator/src/dashboard/live.js";
import { LARGEST_BODY_BYTES as LARGEST_DASHBOARD_BYTES } from "../../packages/orchestrator/src/dashboard/site.js";
import { LONGEST_REQUEST } from "../../packages/orchestrator/src/request.js";
import { idleConnections, serveHomie } from "./rig.js";

const nested = (levels: number): string =>
  `{"text":"hello","more":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;

describe("size and nesting", () => {
  test("every kind of route refuses a body that is too large, too deep or too full", async () => {
    const { request } = await serveHomie();
    const bodies = [
      ["x".repeat(LARGEST_BODY_BYTES + 1), `${LARGEST_BODY_BYTES} bytes`],
      [nested(DEEPEST_NESTING + 1), `${DEEPEST_NESTING} levels`],
      [nested(400_000), `${DEEPEST_NESTING} levels`],
      [`[${"0,".repeat(MOST_VALUES)}0]`, `${MOST_VALUES}`],
    ];
    for (const path of ["/requests", "/mcp", "/schedules", "/chat/messages", "/screens"])
      for (const [body, limit] of bodies) {
        const { status, text } = await request(`POST ${path}`, { token, body });
        expect([path, status, text]).toEqual([path, 413, expect.stringContaining(limit!)]);
      }
    expect((await request("POST /requests", { token, body: nested(DEEPEST_NESTING) })).status).toBe(200);
    expect((await request("POST /requests", { token, body: { text: '[{\\"'.repeat(400) } })).status).toBe(
      200,
    );
  });

  test("headers, a filter, a request and a tool's argument each have a length", async () => {
    const { request, mcp, house } = await serveHomie();
    expect(
      (await request("GET /health", { headers: { more: "x".repeat(LARGEST_HEADERS_BYTES) } })).status,
    ).toBe(431);
    expect((await request(`POST /mcp?task=${"x".repeat(2000)}`, { token, body: {} })).code).toBe(
      "invalid_filter",
    );
    const tooLong = { text: "x".repeat(LONGEST_REQUEST + 1) };
    expect((await request("POST /requests", { token, body: tooLong })).text).toContain(
      `${LONGEST_REQUEST} characters`,
    );
    const { call } = await mcp();
    const padded = { light: "Bedside", color: "red".padEnd(LONGEST_ARGUMENT + 1) };
    for (const { text } of [
      await call("set_light", padded),
      await call("call_tool", { name: "set_light", arguments: padded }),
    ])
      expect(text).toBe(`too_large: "color" is too long: the limit is ${LONGEST_ARGUMENT} characters.`);
    expect(house.commands).toEqual([]);
  });

  test("the dashboard takes a small body, which the longest request fits, and a bounded number of streams", async () => {
    const { request, signIn, send } = await serveHomie();
    const { headers } = await signIn();
    const key = "x".repeat(LARGEST_DASHBOARD_BYTES);
    expect((await request("POST /dashboard/session", { headers, body: { key } })).status).toBe(413);
    const text = "\u0001".repeat(LONGEST_REQUEST);
    expect((await request("POST /dashboard/requests", { headers, body: { text } })).status).toBe(200);
    const streams = await Promise.all(Array.from({ length: MOST_READERS }, () => send("events", headers)));
    expect((await request("GET /dashboard/events", { headers })).code).toBe("too_many");
    expect((await request("POST /dashboard/requests", { headers, body: { text: "stop" } })).status).toBe(200);
    await Promise.all(streams.map(async ({ body }) => body?.cancel()));
  });
});

describe("rate", () => {
  const config = "server: { calls_per_minute: 3 }";

  test("a token's calls are counted by the minute, apart from every other's, and the owner's are not", async () => {
    const { request, issue, clock } = await serveHomie({ config });
    const statuses = async (given: string) => {
      const answers = [];
      for (let sent = 0; sent < 4; sent += 1)
        answers.push((await request("GET /state", { token: given })).status);
      return answers;
    };
    const busy = issue("busy");
    expect(await statuses(busy)).toEqual([200, 200, 200, 429]);
    const refused = await request("GET /runs", { token: busy });
    expect(refused.text).toMatch(/3 calls a minute\. Try again in/);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(30);
    expect(await statuses(issue("calm"))).toEqual([200, 200, 200, 429]);
    expect(await statuses(token)).toEqual([200, 200, 200, 200]);
    await clock.advance(minutes(1));
    expect((await request("GET /state", { token: busy })).status).toBe(200);
  });

  test.for(["2025", "2026"] as const)(
    "a %s client past its rate is told so by the tool, and can still connect and stop",
    async (era) => {
      const { mcp, issue, homie, house, request } = await serveHomie({ config });
      const busy = issue("busy");
      const { call } = await mcp(busy, era);
      await call("start_experience", { experience: "Cozy Sunday" });
      for (let sent = 0; sent < 2; sent += 1) await call("get_home");
      expect((await call("set_light", { light: "Hall Light" })).text).toMatch(
        /^rate_limited: .*3 calls a minute/,
      );
      expect((await call("stop_music", { speaker: "Lounge Speaker", delay: 5 })).text).toMatch(
        /^rate_limited/,
      );
      expect(house.physical("light.hall").on).toBe(false);

      const again = await mcp(busy, era);
      expect(await again.toolNames()).toContain("cancel_cues");
      expect(homie.book.active()).toHaveLength(1);
      expect((await again.call("call_tool", { name: "stop_experience" })).isError).toBe(false);
      expect(homie.book.active()).toEqual([]);
      expect((await again.call("cancel_cues", { all: true })).text).not.toContain("rate_limited");
      expect((await request("POST /requests", { token: busy, body: { text: "stop" } })).status).toBe(200);
    },
  );

  test("an address that keeps guessing is told to slow down and logged once, and a right token still gets in", async () => {
    const warnings: string[] = [];
    const { request, url } = await serveHomie({
      logger: { ...silentLogger, warn: (text) => void warnings.push(text) },
    });
    for (let sent = 0; sent < MOST_WRONG_SECRETS_A_MINUTE; sent += 1)
      await (await fetch(`${url}/state`)).text();
    const guesses = [
      await request("GET /state", { token: "wrong" }),
      await request("GET /screen/wrong"),
      await request("GET /media/wrong/bed-rain.wav"),
      await request("POST /dashboard/session", {
        headers: { "x-homie-proof": "none" },
        body: { key: "wrong" },
      }),
    ];
    expect(guesses.map(({ status }) => status)).toEqual([429, 429, 429, 429]);
    expect(warnings.filter((text) => text.includes("wrong tokens"))).toHaveLength(1);
    expect((await request("POST /requests", { token, body: { text: "stop" } })).status).toBe(200);
  });

  test("a link is counted apart from every other", async () => {
    const { request, url } = await serveHomie();
    const linkOf = async (name: string) =>
      new URL((await request("POST /screens", { token, body: { name, room: "Hallway" } })).json.url).pathname;
    const [busy, calm] = [await linkOf("Busy"), await linkOf("Calm")];
    for (let sent = 0; sent < MOST_LINK_REQUESTS_A_MINUTE; sent += 1)
      await fetch(`${url}${busy}/events`, { method: "HEAD" });
    expect((await request(`GET ${busy}/events`)).code).toBe("rate_limited");
    expect((await request(`GET ${calm}/events`)).status).toBe(200);
    expect((await request(`POST ${calm}/report`, { body: "x".repeat(1001) })).status).toBe(413);
  });
});

test("whoever holds the most connections loses its oldest, and nobody else loses any", async () => {
  const { request, url, issue } = await serveHomie();
  const stream = await fetch(`${url}/owner/events`, {
    headers: { authorization: `Bearer ${issue("calm")}` },
  });
  const reader = stream.body!.getReader();
  await reader.read();
  let streamEnded = false;
  reader.closed.catch(() => undefined).finally(() => (streamEnded = true));
  const sockets = await idleConnections(Number(new URL(url).port), MOST_CONNECTIONS + 4);
  await waitFor("the oldest to be closed", () => sockets.slice(0, 5).every(({ destroyed }) => destroyed));
  expect(sockets.filter(({ destroyed }) => destroyed)).toHaveLength(5);
  expect((await request("POST /requests", { token, body: { text: "stop" } })).status).toBe(200);
  expect(streamEnded).toBe(false);
  await reader.cancel();
});
