import { readFileSync } from "node:fs";
import { type Clock, OWNER, parseYaml, Store, seconds, silentLogger, systemClock, Tokens } from "@homie/core";
import { createBridge } from "@homie/mcp";
import { createHomie, homieConfig, readHomieSettings } from "@homie/orchestrator";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "#test/real-home-assistant/process.js";
import {
  type RealHomeAssistant,
  startRealHomeAssistant,
} from "#test/real-home-assistant/real-home-assistant.js";
import { WireClient } from "#test/real-home-assistant/wire-client.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";
import { SMALL_HOME } from "./schedules-rig.js";

const home = {
  ...SMALL_HOME,
  entities: [
    ...(SMALL_HOME.entities ?? []),
    { entity_id: "media_player.radio", area: "bedroom" },
    { entity_id: "sensor.puck_signal", device: "puck", state: "1" },
  ],
};

let real: RealHomeAssistant;
beforeAll(async () => {
  const manual = readFileSync(new URL("../../docs/home-assistant.md", import.meta.url), "utf8");
  const yaml = /```yaml\n(template:[^`]+)```/.exec(manual)?.[1];
  real = await startRealHomeAssistant({ home, yaml });
});
afterAll(() => real.stop());

async function startHomie(
  configText = "",
  { token = real.token, clock = systemClock, logger = silentLogger } = {},
) {
  const folder = tempDir();
  const env = {
    HA_URL: real.url,
    HA_TOKEN: token,
    HOMIE_SEARCH: "words",
    HOMIE_PORT: "1",
    HOMIE_STATE_DIR: folder,
  };
  const settings = readHomieSettings(env, folder);
  const config = parseYaml(configText, homieConfig, "homie.yaml");
  const store = new Store(":memory:");
  const bridge = createBridge({ settings, config, store, clock, logger, random: Math.random });
  const homie = await createHomie({
    bridge,
    settings,
    config,
    tokens: new Tokens(store, clock, "owner-token"),
  });
  const close = () => homie.close().then(() => bridge.close());
  onTestFinished(close);
  await bridge.start();
  homie.start();
  // Home Assistant takes a socket's commands in order, so Homie's subscriptions are under way after this.
  await bridge.home.send({ type: "ping" });
  return { homie, close };
}

async function assist(text: string, more = {}) {
  const answer = await real.command({ type: "conversation/process", text, language: "en", ...more });
  return { ...answer, speech: answer.response.speech.plain?.speech };
}

const puck = async () =>
  (await real.command({ type: "config/entity_registry/get", entity_id: "sensor.puck_signal" })).device_id;

test("the documented alarm rings for a wake-up that Homie was down for, and not for one that started", async () => {
  // Homie's clock stands in the past, so that Home Assistant's 30 s of patience are nearly over.
  let homieNowMs = Date.now() - seconds(60);
  const clock: Clock = { ...systemClock, now: () => homieNowMs };
  const { homie, close } = await startHomie("", { clock });
  const schedule = (room: string, atMs: number) =>
    homie.schedules.add(
      { say: "Good Morning", room, when: { type: "moment", atMs }, finishes: false, conditions: [] },
      OWNER,
      "owner",
    );
  const firstMs = Math.ceil(Date.now() / 1000) * 1000 - seconds(17);
  const isNext = async (atMs: number) =>
    Date.parse((await real.state("sensor.homie_next_wake_up")).state) === atMs;
  const started = schedule("Kitchen", firstMs);
  schedule("Bedroom", firstMs + 1000);
  await waitFor("the first wake-up to be listed", () => isNext(firstMs));
  homieNowMs = firstMs;
  homie.schedules.resume(started, OWNER);
  await waitFor("the first wake-up to leave the list", () => isNext(firstMs + 1000));
  await close();

  await waitFor(
    "the alarm to sound",
    async () => (await real.state("media_player.radio")).state === "playing",
  );
  expect((await real.state("media_player.radio")).attributes.media_content_id).toContain("alarm.mp3");
  expect((await real.state("light.bedside")).attributes.brightness).toBe(204);
  expect((await real.state("light.kitchen")).attributes.brightness).not.toBe(204);
  expect(real.log()).not.toMatch(/ERROR.*(template|automation)/);
});

test("Homie is a conversation agent, with the device's room and follow-up answers", async () => {
  const port = await freePort();
  const { homie } = await startHomie(`voice: { wyoming: true, port: ${port}, phrases: false }`);
  const entry = await real.addIntegration("wyoming", { host: "127.0.0.1", port });
  onTestFinished(() => real.removeIntegration(entry));
  await waitFor("the agent", () => real.state("conversation.homie").catch(() => undefined));
  const from = { agent_id: "conversation.homie", device_id: await puck() };

  expect((await assist("Cozy Sunday", from)).speech).toBe("Starting Cozy Sunday in Kitchen.");
  expect((await assist("stop", from)).speech).toBe("Cozy Sunday in Kitchen is stopped.");
  const question = await assist("Game Day at 8 every Saturday", from);
  expect(question.continue_conversation).toBe(true);
  await assist("in the evening", { ...from, conversation_id: question.conversation_id });
  expect(homie.schedules.list(OWNER)).toMatchObject([
    { summary: "Game Day in Kitchen, at 20:00 on Saturdays" },
  ]);
  expect((await assist("flibber the jib", from)).response.response_type).toBe("error");
});

test("phrases work with no set-up, and none is a command of Assist's own", async () => {
  const { homie, close } = await startHomie();
  const device_id = await puck();
  await waitFor(
    "the phrase to be taken",
    async () => (await assist("Movie night!", { device_id })).speech === "Done",
  );
  expect(await waitFor("the run", () => homie.book.active()[0])).toMatchObject({
    plan: { rooms: ["Kitchen"] },
  });
  await assist("stop movie mode");
  await waitFor("the run to end", () => homie.book.active().length === 0);
  await close();

  const sentences = homie.library
    .read()
    .experiences.flatMap(({ name, phrases }) => [name, `start ${name}`, `stop ${name}`, ...phrases]);
  const { results } = await real.command({
    type: "conversation/agent/homeassistant/debug",
    sentences,
    language: "en",
  });
  expect(
    sentences.filter((_, index) => results[index]?.match && results[index].source !== "trigger"),
  ).toEqual([]);
});

test("a state and an event each reach Homie, and the house hears of the runs", async () => {
  const { homie } = await startHomie(
    "triggers: [{ entity: binary_sensor.motion, to: on, say: Cozy Sunday }]",
  );
  const client = await WireClient.signIn(real.url, real.token);
  onTestFinished(() => client.close());
  const listen = (event_type: string) => client.subscribe({ type: "subscribe_events", event_type });
  const [started, ended, replies] = await Promise.all([
    listen("homie_run_started"),
    listen("homie_run_ended"),
    listen("homie_reply"),
  ]);

  await real.byHand("binary_sensor.motion", { state: "on" });
  expect((await started.first()).data).toMatchObject({ experience: "cozy_sunday", area_ids: ["bedroom"] });
  await real.command({
    type: "fire_event",
    event_type: "homie_request",
    event_data: { text: "stop", room: "Bedroom", id: "7" },
  });
  expect((await ended.first()).data).toMatchObject({ ending: "stopped" });
  expect((await replies.first()).data).toMatchObject({ id: "7", outcome: "done" });
  expect(homie.book.active()).toEqual([]);
});

test("a token that is not an admin's is explained once", async () => {
  const warn = vi.fn<(message: string) => void>();
  const { homie } = await startHomie("", { token: real.nonAdminToken, logger: { ...silentLogger, warn } });
  await waitFor("the warning", () => warn.mock.calls.length > 0);
  await homie.bridge.home.send({ type: "ping" });
  expect(warn.mock.calls).toEqual([[expect.stringContaining("not an administrator's")]]);
});
