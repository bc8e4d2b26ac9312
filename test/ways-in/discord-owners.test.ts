import { minutes } from "@homie/core";
import { describe, expect, it } from "vitest";
import { buttonsOf, DISCORD, directChannelOf } from "#test/stand-ins/discord.js";
import { connectClient } from "#test/support/mcp-client.js";
import { type Bot, GUEST, MEMBER, MENTION, OWNER, STRANGER, startBot } from "./discord-rig.js";

const DOOR = "lock.front_door";
const toOwner = ({ discord }: Bot) =>
  discord.sent.filter(({ channel }) => channel === directChannelOf(OWNER));
const doorCommands = ({ house }: Bot) => house.commands.filter(({ entityId }) => entityId === DOOR);

async function agentAsksToUnlock(bot: Bot) {
  const agent = await connectClient(bot, { caller: { name: "butler", kind: "client", scope: {} } });
  const { text } = await agent.call("call_tool", { name: DOOR, arguments: { action: "unlock" } });
  expect(text).toContain("approval_required");
  return bot.soon(() => toOwner(bot)[0]);
}

describe("an approval", () => {
  it("shows the owner the exact call, and plays it once", async () => {
    const bot = await startBot();
    const question = await agentAsksToUnlock(bot);
    expect(question.content).toContain("butler asks");
    expect(question.content.replaceAll("\\", "")).toContain(bot.bridge.approvals.waiting()[0].actions[0]);
    expect(bot.discord.sent).toEqual([question]);

    const stale = structuredClone(question);
    await bot.discord.press(OWNER, question, "Approve");
    await bot.soon(() => question.content.includes(`Approved by user001 (discord:${OWNER})`));
    expect(buttonsOf(question)).toEqual([]);
    expect((await bot.answerTo(bot.discord.press(OWNER, stale, "Approve"))).content).toContain(
      "already approved",
    );
    expect(doorCommands(bot)).toHaveLength(1);
  });

  it("comes to the channel where it was asked for, and only an owner can press it", async () => {
    const bot = await startBot();
    await bot.write(MEMBER, `${MENTION} unlock the front door`);
    const question = await bot.soon(() =>
      bot.discord.sent.find((sent) => sent.channel === DISCORD.channel && buttonsOf(sent).length > 0),
    );
    await bot.soon(() => toOwner(bot)[0]?.content.includes(`<@${MEMBER}> asks`));
    for (const presser of [MEMBER, GUEST, STRANGER])
      expect(await bot.answerTo(bot.discord.press(presser, question, "Approve"))).toMatchObject({
        isPrivate: true,
        content: expect.stringMatching(/Only an owner|listens only/),
      });
    await bot.discord.press(OWNER, question, "Decline");
    await bot.soon(() => [question, toOwner(bot)[0]].every((sent) => sent?.content.includes("Declined by")));
    expect(doorCommands(bot)).toEqual([]);
  });

  it("is not even asked for by a guest, and a command's goes to the owners alone", async () => {
    const bot = await startBot({ section: `owners: [${OWNER}], users: [${MEMBER}], guests: [${GUEST}]` });
    await bot.write(GUEST, `${MENTION} unlock the front door`);
    expect(bot.bridge.approvals.waiting()).toEqual([]);
    const answer = await bot.answerTo(
      bot.discord.command(MEMBER, "ask", { request: "unlock the front door" }),
    );
    expect(answer.content).toContain("owners have been asked");
    await bot.soon(() => toOwner(bot)[0]?.content.includes(`<@${MEMBER}> asks`));
    expect(bot.discord.sent.filter((sent) => buttonsOf(sent).length > 0)).toEqual(toOwner(bot));
  });

  it("survives a restart without being asked twice", async () => {
    const bot = await startBot();
    const question = await agentAsksToUnlock(bot);
    await bot.write(MEMBER, MENTION);
    await bot.restart();
    await bot.discord.press(OWNER, question, "Approve");
    await bot.soon(() => question.content.includes("Approved by"));
    expect(toOwner(bot)).toEqual([question]);
    expect(doorCommands(bot)).toHaveLength(1);
  });

  it("loses its buttons when it expires", async () => {
    const bot = await startBot();
    const question = await agentAsksToUnlock(bot);
    await bot.clock.advance(minutes(11));
    await bot.soon(() => question.content.includes("Nobody answered in time"));
    expect(buttonsOf(question)).toEqual([]);
  });

  it("cannot be approved on Discord if it is too long to show", async () => {
    const bot = await startBot();
    const actions = Array.from({ length: 80 }, (_, count) => `Open the valve of flower bed ${count}`);
    bot.bridge.approvals.hold(
      { caller: { name: "butler", kind: "client", scope: {} }, requests: [] },
      actions,
      [],
    );
    const question = await bot.soon(() => toOwner(bot)[0]);
    expect(buttonsOf(question).map(({ label }) => label)).toEqual(["Decline"]);
    expect(question.content).toContain("homie approve");
  });
});

describe("notices to the owner", () => {
  it("come by direct message, and those close together as one", async () => {
    const bot = await startBot();
    for (const name of ["Bedside", "Ceiling", "Pendant"]) void bot.homie.board.notify(`${name} is offline.`);
    await bot.soon(() => toOwner(bot)[1], 1000);
    expect(bot.discord.sent.map(({ content }) => content)).toEqual([
      "Bedside is offline.",
      "Ceiling is offline.\n\nPendant is offline.",
    ]);
  });

  it("wait out an outage and a restart", async () => {
    const bot = await startBot({ faults: { isDown: true }, connects: false });
    void bot.homie.board.notify("The speaker is offline.");
    await bot.soon(() => bot.warnings.some((line) => line.includes("Cannot connect to Discord")));
    await bot.restart(() => (bot.discord.faults.isDown = false));
    expect((await bot.soon(() => toOwner(bot)[0])).content).toBe("The speaker is offline.");
  });
});
