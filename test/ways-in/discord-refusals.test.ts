import { seconds } from "@homie/core";
import { RESTJSONErrorCodes } from "discord.js";
import { describe, expect, it } from "vitest";
import { buttonsOf, DISCORD, directChannelOf } from "#test/stand-ins/discord.js";
import { type Bot, MEMBER, MENTION, OWNER, startBot } from "./discord-rig.js";

const GOOD_MORNING = `${MENTION} Good Morning in the bedroom`;
const toOwner = ({ discord }: Bot) => discord.sent.find(({ channel }) => channel === directChannelOf(OWNER));

it("answers without quoting where the bot may not read the history", async () => {
  const bot = await startBot({ faults: { historyForbidden: true } });
  bot.discord.write(MEMBER, MENTION);
  expect((await bot.soon(() => bot.discord.sent[0])).content).toContain("Good Morning");
});

it("talks in the thread that a run's message has already", async () => {
  const bot = await startBot({ faults: { threadsTaken: true } });
  const message = await bot.write(MEMBER, GOOD_MORNING);
  expect((await bot.soon(() => bot.discord.inThreads[0])).channel).toBe(message.id);
});

it("keeps up a run's message in a thread that has been archived", async () => {
  const bot = await startBot();
  const thread = "900000000000000077";
  await bot.restart(() => bot.discord.threads.set(thread, { name: "Mornings", parent: DISCORD.channel }));
  bot.discord.write(MEMBER, GOOD_MORNING, { channel: thread });
  const message = await bot.soon(() => bot.discord.inThreads[0]);
  bot.discord.faults.archived.add(thread);
  await bot.discord.press(MEMBER, message, "Stop");
  await bot.soon(() => buttonsOf(message).length === 0);
  expect(message.content).toContain("stopped");
});

describe("a notice", () => {
  it("is sent again when direct messages were opened too fast", async () => {
    const directRefusals = [RESTJSONErrorCodes.OpeningDirectMessagesTooFast];
    const bot = await startBot({ faults: { directRefusals } });
    await bot.homie.board.notify("The lamp is offline.");
    expect((await bot.soon(() => toOwner(bot), seconds(1))).content).toBe("The lamp is offline.");
  });

  it("waits through a reset of the token", async () => {
    const bot = await startBot();
    bot.discord.faults.isTokenReset = true;
    await bot.homie.board.notify("The lamp is offline.");
    await bot.soon(() => bot.warnings.some((line) => line.includes("401")));
    await bot.restart(() => (bot.discord.faults.isTokenReset = false));
    expect((await bot.soon(() => toOwner(bot))).content).toBe("The lamp is offline.");
  });

  it("for an owner who shares no server with the bot leaves the remedy in the log", async () => {
    const directRefusals = [RESTJSONErrorCodes.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds];
    const bot = await startBot({ faults: { directRefusals } });
    await bot.homie.board.notify("The lamp is offline.");
    expect(await bot.soon(() => bot.warnings.find((line) => line.includes("did not let")))).toContain(
      "must share a server",
    );
  });
});
