import { minutes, seconds } from "@homie/core";
import { expect, it, onTestFinished } from "vitest";
import { brightness, creepUntil, expectAbout, untilBriefsDone } from "#test/scenarios/flat.js";
import { blueDawn } from "#test/scenarios/scripted-team.js";
import { directChannelOf } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { OWNER, startBot } from "#test/ways-in/discord-rig.js";
import { beforeWakeUp, LAMP } from "./rig.js";

it("Home Assistant's token: Homie stops knocking, keeps the run, and goes on with a new token", async () => {
  const test = await beforeWakeUp();
  const { house, clock } = test;
  await clock.advance(minutes(2));
  house.revokeToken("demo");
  await clock.advance(seconds(10));
  const connect = house.connect.bind(house);
  let knocks = 0;
  house.connect = () => (knocks++, connect());
  await clock.advance(minutes(1));
  expect(knocks).toBe(0);
  expect((await test.say("Movie Mode", { room: "Living Room" })).reply).toMatch(
    /refused the token.*HA_TOKEN/,
  );
  expect(test.warnings.join()).toMatch(/HA_TOKEN\. Then restart Homie\. Until then nothing plays/);

  const next = await beforeWakeUp(await test.stop({ HA_TOKEN: "demo-user" }));
  await clock.advance(minutes(9));
  expectAbout(brightness(next, LAMP), 80);
  expect(next.homie.book.recent(5)).toHaveLength(1);
});

it("Home Assistant's token: the owner hears of it on Discord", async () => {
  const bot = await startBot();
  bot.house.revokeToken("demo");
  const message = await bot.soon(
    () => bot.discord.sent.find(({ channel }) => channel === directChannelOf(OWNER)),
    500,
  );
  expect(message.content).toMatch(/Home Assistant refused the token.*restart Homie/);
});

it("Discord's token: the owner hears of it through Home Assistant, and the room still answers", async () => {
  const bot = await startBot();
  bot.discord.faults.isTokenReset = true;
  bot.discord.disconnect(4004);
  const notice = await bot.soon(() =>
    bot.house.calls.find(({ domain }) => domain === "persistent_notification"),
  );
  expect(notice.data.message).toMatch(/Discord refused the token.*restart Homie/);
  expect((await bot.say("Good Morning")).outcome).toBe("started");
  bot.discord.faults.isTokenReset = false;
  expect((await bot.restart()).homie.discord.status().state).toBe("connected");
});

it("Anthropic's key: the wake-up plays, the owner is told once, and Claude is back when the key is", async () => {
  let isRefused = true;
  const api = await startMessagesApi((turn) => (isRefused ? { status: 401 } : blueDawn()(turn)));
  onTestFinished(api.close);
  const test = await beforeWakeUp({ env: api.env });
  await test.clock.advance(seconds(59.9));
  await creepUntil(test, () => test.homie.book.active().length > 0);
  await untilBriefsDone(test);
  await test.clock.advance(minutes(11));
  expectAbout(brightness(test, LAMP), 80);
  expect(test.pushed()).toEqual([expect.stringMatching(/^Anthropic refused the key.*ANTHROPIC_API_KEY/)]);

  isRefused = false;
  await test.say("undo");
  let reply = "";
  void test.ask("Good Morning").then((answer) => (reply = answer.reply));
  await creepUntil(test, () => reply);
  expect(reply).toContain("Planned by Claude");
});
