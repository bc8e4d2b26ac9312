import { once } from "node:events";
import { connect } from "node:net";
import { type Caller, minutes, seconds, silentLogger } from "@homie/core";
import { expect, test } from "vitest";
import { freePort } from "#test/real-home-assistant/process.js";
import { brightness, flat } from "#test/scenarios/flat.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestHomie } from "#test/support/test-homie.js";
import { waitFor } from "#test/support/wait-for.js";
import { LIMITS } from "../../packages/homie-mcp/src/timeline/limits.js";
import { LONGEST_REQUEST } from "../../packages/orchestrator/src/request.js";
import { MOST_REQUESTS_A_MINUTE } from "../../packages/orchestrator/src/request-limit.js";
import { MOST_A_MINUTE } from "../../packages/orchestrator/src/ways-in/house/breaker.js";
import { MOST_CONNECTIONS } from "../../packages/orchestrator/src/ways-in/voice/wyoming.js";
import { idleConnections } from "./rig.js";

const BUSY: Caller = { name: "busy", kind: "client", scope: {} };
const from = (caller: Caller) => ({ caller, sender: { id: caller.name } });

async function times(count: number, work: () => unknown): Promise<void> {
  for (let done = 0; done < count; done += 1) await work();
}

test("a caller past its rate is refused all but a stop, for a minute, and nobody else is", async () => {
  const { say, homie, clock } = await startTestHomie({ home: flat() });
  await say("Cozy Sunday", from(BUSY));
  await times(MOST_REQUESTS_A_MINUTE - 1, () => say("hm", from(BUSY)));
  expect(await say("turn on the hall light", from(BUSY))).toMatchObject({
    outcome: "refused",
    code: "rate_limited",
  });
  expect((await say("turn on the hall light", from({ ...BUSY, name: "calm" }))).outcome).toBe("done");
  expect((await say("Homie, stop!", from(BUSY))).outcome).toBe("done");
  expect(homie.book.active()).toEqual([]);
  await clock.advance(minutes(1));
  expect((await say("turn off the hall light", from(BUSY))).outcome).toBe("done");
  expect((await say("x".repeat(LONGEST_REQUEST + 1))).code).toBe("too_large");
});

test("a wake-up plays though its maker is past every rate, and has filled the lamp's timeline", async () => {
  const started = await startTestHomie({
    home: flat(),
    config: "switchboard: { messages_per_minute: 1, writes_per_minute: 1, turns_per_hour: 1 }",
  });
  const { say, clock, homie } = started;
  expect((await say("wake me at 7:02 am today", { ...from(BUSY), room: "Bedroom" })).outcome).toBe("done");
  const { call } = await connectClient(started, { caller: BUSY });
  const keyframes = Array.from({ length: LIMITS.cuesPerDevice / 2 }, (_, at) => ({
    target: "Bedside",
    at: 80_000 + at * 10,
    brightness: 1,
  }));
  await times(2, () => call("play_sequence", { keyframes }));
  expect((await call("play_sequence", { keyframes: keyframes.slice(0, 1) })).text).toMatch(/^limit: /);
  await clock.advance(seconds(100));
  await times(MOST_REQUESTS_A_MINUTE, () => say("hm", from(BUSY)));
  expect((await say("hm", from(BUSY))).code).toBe("rate_limited");

  await clock.advance(minutes(12));
  expect(homie.book.active().map(({ plan }) => plan.experience)).toEqual(["good_morning"]);
  expect(brightness(started, "light.bedside")).toBeGreaterThan(50);
  expect(started.house.state("media_player.bedroom_speaker").state).toBe("playing");
});

test.for([
  ["a trigger", "button", {}],
  ["a request event", "homie_request", { text: "stop" }],
] as const)("%s that has fired too often can still stop", async ([, event, data]) => {
  const config = "triggers: [{ event: button, say: stop, cooldown: 0 }]";
  const { say, clock, house, homie } = await startTestHomie({ home: flat(), config });
  const press = () => clock.advance(100).then(() => house.fireEvent(event, data));
  await times(MOST_A_MINUTE + 5, press);
  await clock.advance(100);
  expect((await say("Cozy Sunday")).outcome).toBe("started");
  await press();
  await clock.advance(seconds(2));
  expect(homie.book.active()).toEqual([]);
});

test("idle Wyoming connections cannot keep out a spoken stop, and a deep frame is dropped", async () => {
  const port = await freePort();
  const logged: string[] = [];
  const logger = { ...silentLogger, info: (text: string) => void logged.push(text) };
  const { say, clock, homie } = await startTestHomie({
    home: flat(),
    logger,
    config: `voice: { wyoming: true, port: ${port} }`,
  });
  await waitFor("Wyoming to listen", () => logged.some((text) => text.includes("Wyoming")));
  await say("Cozy Sunday");
  const [oldest] = await idleConnections(port, MOST_CONNECTIONS);

  const deep = connect(port, "127.0.0.1").end(
    `{"type":"ping","data":{"text":${"[".repeat(40)}${"]".repeat(40)}}}\n`,
  );
  await once(deep.resume(), "close");
  expect(deep.bytesRead).toBe(0);

  connect(port, "127.0.0.1").end('{"type":"transcript","data":{"text":"stop everything"}}\n').resume();
  await waitFor("the run to stop", () => clock.advance(10).then(() => homie.book.active().length === 0));
  expect(oldest?.destroyed).toBe(true);
});

test("a caller's schedules are counted, and the refusal names the limit", async () => {
  const { say } = await startTestHomie({ home: flat() });
  const replies = [];
  for (let minute = 10; minute < 36; minute += 1)
    replies.push(await say(`Cozy Sunday at 18:${minute} every day`, from(BUSY)));
  expect(replies.map(({ outcome }) => outcome)).toEqual([...Array(25).fill("done"), "refused"]);
  expect(replies.at(-1)?.reply).toContain("25 for each token");
});

test("a token named like an inherited key has no default room", async () => {
  const { homie, bridge, clock } = await startTestHomie({ home: flat() });
  const { call } = await connectClient({ bridge, clock }, { caller: { ...BUSY, name: "constructor" } });
  expect((await call("start_experience", { experience: "Cozy Sunday" })).isError).toBe(false);
  expect(homie.book.active()).toHaveLength(1);
});
