import { demoHome } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { DISCORD, directChannelOf } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { FAMILY_ROLE, GUEST, MEMBER, MENTION, OWNER, PEOPLE, STRANGER, startBot } from "./discord-rig.js";

const ELSEWHERE = { channel: DISCORD.otherChannel };
const IN_ONE_CHANNEL = `${PEOPLE}, channels: [${DISCORD.channel}]`;

async function modelThatSays(text: string) {
  const model = await startMessagesApi(() => ({ text }));
  onTestFinished(model.close);
  return model;
}

describe("who is listened to", () => {
  it("is nobody by default, and each person is told once how to add themselves", async () => {
    const bot = await startBot({ section: "" });
    expect((await bot.write(STRANGER, "Good Morning")).content).toContain(
      `put ${STRANGER} under discord.users`,
    );
    bot.discord.write(STRANGER, "Good Morning");
    await bot.write(MEMBER, "Good Morning");
    expect(bot.discord.sent).toHaveLength(2);
    expect(bot.house.commands).toEqual([]);
    expect(bot.homie.discord.status().detail).toContain("Nobody is allowed");
  });

  it("is never a bot, and a stranger hears from it only by asking", async () => {
    const bot = await startBot();
    await bot.ignores(MEMBER, ["Good Morning", `${MENTION} Good Morning`], { bot: true });
    await bot.ignores(STRANGER, ["Good Morning"]);
    expect((await bot.write(STRANGER, `${MENTION} Good Morning`)).content).toContain("discord.users");
    expect(bot.homie.book.recent(1)).toEqual([]);
  });

  it("is anyone with a role, by direct message too, and only while they have it", async () => {
    const roles = { [STRANGER]: [FAMILY_ROLE] };
    const section = `roles: [{ id: ${FAMILY_ROLE}, room: Hallway }]`;
    const bot = await startBot({ section, standIn: { roles } });
    const direct = { channel: directChannelOf(STRANGER) };
    expect((await bot.write(STRANGER, "Cozy Sunday")).content).toContain("Cozy Sunday in Hallway");
    expect((await bot.write(STRANGER, "dimmer", direct)).content).toContain("is dimmer");
    roles[STRANGER] = [];
    expect((await bot.write(STRANGER, "stop", direct)).content).toContain("discord.users");
    expect(bot.homie.book.active()).toHaveLength(1);
  });

  it("keeps a named guest a guest, whatever their roles", async () => {
    const section = `roles: [${FAMILY_ROLE}], guests: [${GUEST}]`;
    const bot = await startBot({ section, standIn: { roles: { [GUEST]: [FAMILY_ROLE] } } });
    await bot.write(GUEST, "Cozy Sunday");
    expect(bot.homie.book.active()[0].caller.scope.categories).not.toContain("calendar");
  });

  it("reads the calendar to a user, and not to a guest", async () => {
    const bot = await startBot({ section: `users: [${MEMBER}], guests: [${GUEST}]`, home: demoHome() });
    const question = `${MENTION} what's on my calendar today?`;
    expect((await bot.write(MEMBER, question)).content).toContain("Swimming lesson");
    expect((await bot.write(GUEST, question)).content).not.toContain("Swimming lesson");
  });

  it("cannot give a guest calendars", async () => {
    await expect(startBot({ section: `guests: [{ id: ${GUEST}, categories: [calendar] }]` })).rejects.toThrow(
      /categories/,
    );
    await expect(startBot({ section: "users: [someone]" })).rejects.toThrow(/Developer Mode/);
  });
});

describe("where it listens", () => {
  it("takes Good Morning anywhere when no channel is chosen, and leaves talk alone", async () => {
    const bot = await startBot();
    await bot.ignores(MEMBER, [
      "has the post come?",
      "good mornin",
      "enough",
      "next",
      "stop",
      "x".repeat(3000),
    ]);
    expect((await bot.write(MEMBER, "Good Morning", ELSEWHERE)).content).toContain("Good Morning in Bedroom");
    await bot.ignores(MEMBER, ["wait", `<@${OWNER}> stop`]);
    expect(bot.homie.book.active()[0].state).toBe("playing");
    expect((await bot.write(MEMBER, "stop")).content).toContain("was stopped");
  });

  it("needs a mention outside the chosen channels", async () => {
    const bot = await startBot({ section: IN_ONE_CHANNEL });
    await bot.ignores(MEMBER, ["Good Morning", "Homie, Good Morning"], ELSEWHERE);
    expect((await bot.write(MEMBER, `${MENTION} flibber`, ELSEWHERE)).content).toContain("flibber");
    expect((await bot.write(MEMBER, `<@&${DISCORD.botRole}> Cozy Sunday`, ELSEWHERE)).content).toContain(
      "Cozy Sunday in",
    );
    const dimmer = await bot.write(MEMBER, "dimmer", { ...ELSEWHERE, replyingTo: DISCORD.bot });
    expect(dimmer.content).toContain("is dimmer");
    await bot.ignores(MEMBER, ["stop"], { replyingTo: OWNER });
    await bot.ignores(MEMBER, ["has the post come?"]);
    expect(bot.homie.book.active()).toHaveLength(1);
  });

  it("takes the answer to its own question without a mention", async () => {
    const home = flat();
    home.areas!.push({ id: "spare", name: "Spare Bedroom" });
    const bot = await startBot({ section: IN_ONE_CHANNEL, home });
    expect((await bot.write(MEMBER, `${MENTION} Good Morning`, ELSEWHERE)).content).toContain("Which room");
    expect((await bot.write(MEMBER, "the bedroom", ELSEWHERE)).content).toContain("Good Morning in Bedroom");
  });

  it("spends no model call on what it only overhears", async () => {
    const model = await modelThatSays("Not yet.");
    const channels = `channels: [${DISCORD.channel}, { id: ${DISCORD.otherChannel}, shared: true }]`;
    const bot = await startBot({ section: `${PEOPLE}, ${channels}`, env: model.env });
    await bot.ignores(MEMBER, ["has the post come?"], ELSEWHERE);
    await bot.ignores(MEMBER, [`<@${OWNER}> has the post come?`]);
    expect(model.turns).toEqual([]);
    expect((await bot.write(MEMBER, "Homie, has the post come?", ELSEWHERE)).content).toBe("Not yet.");
    expect((await bot.write(MEMBER, "has the post come?")).content).toBe("Not yet.");
  });

  it("takes only what is meant for it as narration", async () => {
    const bot = await startBot();
    await bot.write(MEMBER, "Living Dungeon");
    await bot.ignores(MEMBER, ["there is a storm coming tomorrow"]);
    expect(bot.homie.book.active()[0].tale).toEqual([]);
    expect((await bot.write(MEMBER, `${MENTION} A storm breaks.`)).content).toContain("The room follows");
  });

  it("does not answer talk with the news that Home Assistant is away", async () => {
    const bot = await startBot();
    bot.house.restart({ downMs: 3_600_000 });
    await bot.soon(() => bot.bridge.home.trouble);
    await bot.ignores(MEMBER, ["has the post come?"]);
    expect((await bot.write(MEMBER, "Good Morning")).content).toContain("Home Assistant");
  });
});

it("plays in the room that is named, else the person's, else the channel's", async () => {
  const section = `users: [${MEMBER}, { id: ${OWNER}, room: Bedroom }], channels: [{ id: ${DISCORD.channel}, room: Hallway }]`;
  const bot = await startBot({ section });
  expect((await bot.write(MEMBER, "Cozy Sunday")).content).toContain("in Hallway");
  expect((await bot.write(OWNER, "Cozy Sunday")).content).toContain("in Bedroom");
  expect((await bot.write(OWNER, "Cozy Sunday in the living room")).content).toContain("in Living Room");
});

it("splits a long reply, and lets no text ping, link or give away a secret", async () => {
  const hostile = `@everyone <@${OWNER}> [bank](https://example.com/?token=hunter2) ${DISCORD.token}`;
  const model = await modelThatSays(`${hostile}\n${"*a* ".repeat(450)}End.`);
  const bot = await startBot({ env: model.env });
  await bot.write(MEMBER, `${MENTION} will you tell me a tale?`);
  await bot.soon(() => bot.discord.sent.at(-1)?.content.endsWith("End."));
  const said = bot.discord.sent.map(({ content }) => content).join(" ");
  expect(bot.discord.sent).toHaveLength(2);
  expect(said).not.toMatch(/@everyone|(?<!\\)<@|(?<!\\)\[bank|hunter2|stand-in\.bot/);
  expect(said.match(/\\\*a\\\*/g)).toHaveLength(450);
});
