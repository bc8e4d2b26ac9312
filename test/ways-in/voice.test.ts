import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { seconds, silentLogger } from "@homie/core";
import { serveHouse } from "@homie/simulator";
import { describe, expect, onTestFinished, test } from "vitest";
import { freePort } from "#test/real-home-assistant/process.js";
import { WireClient } from "#test/real-home-assistant/wire-client.js";
import { takePort } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { rig, SMALL_HOME } from "./schedules-rig.js";

async function withWyoming(more = "") {
  const port = await freePort();
  const logged: string[] = [];
  const logger = { ...silentLogger, info: (text: string) => void logged.push(text) };
  const started = await rig({ logger, config: `voice: { wyoming: true, port: ${port}${more} }` });
  await waitFor("Wyoming to listen", () => logged.some((text) => text.includes("Wyoming")));

  /** All that comes back before the connection closes. The fake clock creeps on meanwhile. */
  async function exchange(bytes: string) {
    const socket = connect(port, "127.0.0.1").end(bytes);
    let received = "";
    socket.on("data", (chunk) => (received += chunk)).on("error", () => socket.destroy());
    await waitFor("the connection to close", () => started.clock.advance(20).then(() => socket.destroyed));
    return received;
  }
  async function speak(text: string, context = {}) {
    const [header = "", data = ""] = (
      await exchange(`${JSON.stringify({ type: "transcript", data: { text, context } })}\n`)
    ).split("\n");
    return { type: JSON.parse(header).type, ...JSON.parse(data) };
  }
  return { ...started, port, exchange, speak };
}

describe("Wyoming", () => {
  test("plays in the device's room, and replies in a few words", async () => {
    const { speak } = await withWyoming();
    expect(await speak("Cozy Sunday.", { device_id: "puck" })).toMatchObject({
      type: "handled",
      text: "Starting Cozy Sunday in Kitchen.",
    });
    expect((await speak("stop", { satellite_id: "light.kitchen" })).text).toBe(
      "Cozy Sunday in Kitchen is stopped.",
    );
    expect(await speak("flibber the jib")).toEqual({
      type: "not-handled",
      text: "Sorry, I did not understand that.",
    });
    expect((await speak("wake me at 6:45")).text).toMatch(
      /^Scheduled: Good Morning in Bedroom, at 6:45 tomorrow.* 10 minutes\.[^"]*$/,
    );
  });

  test("only the same conversation answers a question", async () => {
    const { speak, list } = await withWyoming();
    expect(await speak("Cozy Sunday at 8 every day", { conversation_id: "a" })).toMatchObject({
      continue_conversation: true,
    });
    await speak("in the evening", { conversation_id: "b" });
    expect(list()).toEqual([]);
    expect(await speak("In the evening.", { conversation_id: "a" })).toMatchObject({
      continue_conversation: false,
    });
    expect(list()).toMatchObject([{ when: "at 20:00 every day" }]);
  });

  test("can neither approve nor read calendars", async () => {
    const { speak, say, house } = await withWyoming();
    expect((await speak("unlock the front door")).text).toContain("needs the owner's approval");
    for (const text of ["yes", "approve"]) await speak(text);
    expect(house.state("lock.front_door").state).toBe("locked");
    expect((await say("what is on my calendar today?")).reply).toContain("lawyer");
    expect((await speak("what is on my calendar today?")).text).not.toContain("lawyer");
  });

  test("drops a malformed or idle peer, and serves the next", async () => {
    const { exchange, port, clock } = await withWyoming();
    expect(await exchange('GET / HTTP/1.1\r\n\r\n{"type":"describe"}\n')).toBe("");
    const idle = connect(port, "127.0.0.1").resume();
    await once(idle, "connect");
    await waitFor("the idle peer to be dropped", () => clock.advance(seconds(5)).then(() => idle.destroyed));
    expect(await exchange('{"type":"describe"}\n')).toContain('"handle"');
  });

  test("serves only the addresses in allow_from", async () => {
    const { exchange } = await withWyoming(", allow_from: 127.0.0.2");
    expect(await exchange('{"type":"describe"}\n')).toBe("");
  });

  test("a port that is taken is reported, and the rest runs on", async () => {
    const { port } = await takePort();
    const { notices, say } = await rig({ config: `voice: { wyoming: true, port: ${port} }` });
    await waitFor("the notice", () => notices().some((text) => text.includes("Voice cannot listen")));
    expect((await say("Cozy Sunday")).outcome).toBe("started");
  });
});

describe("phrases", () => {
  async function withAssist(home = SMALL_HOME) {
    const started = await rig({ home });
    const served = await serveHouse(started.house);
    const client = await WireClient.signIn(served.url, "demo");
    onTestFinished(() => client.close().then(() => served.close()));
    await started.clock.advance(100);
    const isTaken = async (text: string, more = {}) => {
      const { response } = await client.command({ type: "conversation/process", text, ...more });
      await started.clock.advance(seconds(1));
      return response.response_type === "action_done";
    };
    return { ...started, isTaken };
  }

  test("start and stop an experience in the device's room", async () => {
    const { isTaken, runs } = await withAssist();
    await isTaken("Movie night!", { device_id: "puck" });
    await isTaken("stop movie mode");
    expect(runs()).toMatchObject([
      { plan: { rooms: ["Kitchen"] }, caller: { name: "Assist voice" }, ending: "stopped" },
    ]);
  });

  test("follow the library, and leave Assist its own commands and names", async () => {
    const scene = { entity_id: "scene.movie_time", name: "Movie Time" };
    const { isTaken, folder, clock } = await withAssist({
      ...SMALL_HOME,
      entities: [...(SMALL_HOME.entities ?? []), scene],
    });
    mkdirSync(join(folder, "experiences"));
    writeFileSync(
      join(folder, "experiences", "tea.yaml"),
      `name: Tea Time
intention: A warm pause.
phrases: ["kettle's hot!", turn on the kettle, lights out, kitchen, "(a|b"]
phases: [{ name: tea, light: { cues: [{ brightness: 40% }] } }]`,
    );
    await clock.advance(seconds(11));
    for (const text of ["tea time", "kettle's hot", "movie night"])
      expect(await isTaken(text), text).toBe(true);
    for (const text of ["turn on the kettle", "lights out", "kitchen", "movie time", "stop"])
      expect(await isTaken(text), text).toBe(false);
  });
});
