import { checkDiscord, homieConfig } from "@homie/orchestrator";
import { describe, expect, it, onTestFinished } from "vitest";
import { DISCORD, directChannelOf, startDiscord } from "#test/stand-ins/discord.js";
import { startTestHomie } from "#test/support/test-homie.js";
import { type Bot, MEMBER, MENTION, startBot } from "./discord-rig.js";

const reaches = (bot: Bot, state: string, stepMs = 100) =>
  bot.soon(() => bot.homie.discord.status().state === state, stepMs);

describe("the connection", () => {
  it("is off with no token", async () => {
    expect((await startTestHomie()).homie.discord.status().state).toBe("off");
  });

  it("explains a bad token, and the rest of Homie runs on", async () => {
    const bot = await startBot({ env: { DISCORD_TOKEN: "a.wrong.token" }, connects: false });
    await reaches(bot, "failed");
    expect(bot.warnings.join()).toMatch(/refused the token.*DISCORD_TOKEN/);
    expect((await bot.say("Good Morning")).outcome).toBe("started");
  });

  it("explains a token that is reset while Homie runs", async () => {
    const bot = await startBot();
    bot.discord.disconnect(4004);
    await reaches(bot, "failed");
    expect(bot.homie.discord.status().detail).toContain("refused the token");
    const notices = () => bot.house.calls.filter(({ domain }) => domain === "persistent_notification");
    expect((await bot.soon(() => notices()[0])).data.message).toContain("refused the token");
  });

  it("explains a missing intent, and goes on with mentions, direct messages and commands", async () => {
    const bot = await startBot({ standIn: { contentIntentAllowed: false } });
    expect(bot.homie.discord.status().state).toBe("limited");
    expect(bot.warnings.join()).toContain("Message Content Intent");
    await bot.ignores(MEMBER, ["Good Morning"]);
    expect((await bot.write(MEMBER, `${MENTION} Good Morning`)).content).toContain("in Bedroom");
    expect((await bot.write(MEMBER, "dimmer", { channel: directChannelOf(MEMBER) })).content).toContain(
      "is dimmer",
    );
    expect((await bot.answerTo(bot.discord.command(MEMBER, "stop"))).content).toContain("was stopped");
  });

  it("is tried again, ever more slowly, while Discord is unreachable", async () => {
    const bot = await startBot({ faults: { isDown: true }, connects: false });
    await bot.soon(() => bot.warnings.filter((line) => line.includes("tries again")).length >= 2, 1000);
    expect(bot.warnings.join()).toMatch(/again in 5.*again in 10/);
    bot.discord.faults.isDown = false;
    await reaches(bot, "connected", 1000);
    expect((await bot.write(MEMBER, "Good Morning")).content).toContain("in Bedroom");
  });

  it("leaves no earlier attempt behind when only the gateway was down", async () => {
    const bot = await startBot({ faults: { isGatewayDown: true }, connects: false });
    await bot.soon(() => bot.warnings.filter((line) => line.includes("tries again")).length >= 3, 2000);
    bot.discord.faults.isGatewayDown = false;
    await reaches(bot, "connected", 2000);
    // Resuming takes discord.js as long as an earlier attempt would take to come back.
    bot.discord.disconnect(4000);
    await bot.write(MEMBER, MENTION);
    expect(bot.discord.connections()).toBe(1);
  });

  it("resumes after a break, and hears what was written meanwhile", async () => {
    const bot = await startBot();
    bot.discord.disconnect(4000);
    expect((await bot.write(MEMBER, "Good Morning")).content).toContain("in Bedroom");
    await reaches(bot, "connected");
    expect(bot.homie.book.recent(5)).toHaveLength(1);
  });

  it("keeps to a channel's rate through a burst", async () => {
    const bot = await startBot({ standIn: { rateWindowMs: 300 } });
    for (let count = 0; count < 12; count++) bot.discord.write(MEMBER, MENTION);
    await bot.discord.message(11);
    expect(bot.discord.refused).toEqual([]);
  });
});

it("checks the token, the intent, the people and the channels without connecting", async () => {
  const discord = await startDiscord({ contentIntentAllowed: false });
  onTestFinished(() => discord.close());
  const config = homieConfig.parse({
    discord: { channels: [DISCORD.channel, "900000000000000099"] },
  }).discord;
  const problems = async (discordToken?: string) =>
    (await checkDiscord({ discordToken, discordApiUrl: discord.env.DISCORD_API_URL }, config))
      .filter(({ ok }) => !ok)
      .map(({ text }) => text);

  expect(await problems()).toEqual([]);
  for (const token of ["wrong", "pasted\nbadly"])
    expect(await problems(token)).toEqual([expect.stringContaining("refused the token")]);
  expect((await problems(DISCORD.token)).join("\n")).toMatch(
    /^.*Content Intent.*\nNobody.*\n.*channel 900000000000000099.*$/,
  );
  expect(discord.isListening()).toBe(false);
  discord.faults.isDown = true;
  expect(await problems(DISCORD.token)).toEqual([expect.stringContaining("Cannot reach Discord")]);
});
