import { expect, it, onTestFinished } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { DISCORD } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { type Bot, GUEST, MEMBER, STRANGER, startBot } from "./discord-rig.js";

const use = async (bot: Bot, ...command: Parameters<Bot["discord"]["command"]>) => {
  const { content, isPrivate } = await bot.answerTo(bot.discord.command(...command));
  expect(isPrivate).toBe(true);
  return content;
};

it("plays, narrates, steers and stops, with private answers and the run's message in the channel", async () => {
  const bot = await startBot();
  expect(await use(bot, MEMBER, "status")).toBe("Nothing is playing.");
  expect(await use(bot, MEMBER, "play", { experience: "Living Dungon" })).toContain(
    'Did you mean "Living Dungeon"?',
  );
  expect(await use(bot, MEMBER, "play", { experience: "Living Dungeon", room: "Bedroom" })).toContain(
    "in Bedroom",
  );
  const card = await bot.soon(() => bot.discord.sent[0]);
  expect(card).toMatchObject({
    channel: DISCORD.channel,
    content: expect.stringContaining("Living Dungeon in Bedroom"),
  });

  expect(await use(bot, MEMBER, "narrate", { line: "A dragon lands." })).toContain("The room follows");
  await use(bot, MEMBER, "narrate", { line: "Stop!" });
  expect(await use(bot, MEMBER, "steer", { direction: "pause" })).toContain("is paused");
  expect(await use(bot, MEMBER, "status")).toContain("Living Dungeon in Bedroom: paused");
  expect(await use(bot, GUEST, "status")).toBe("Nothing is playing.");
  expect(await use(bot, STRANGER, "stop")).toContain("discord.users");
  expect(await use(bot, MEMBER, "stop")).toContain("was stopped");
});

it("completes from what the person may know of, within Discord's limits", async () => {
  const home = flat();
  for (let count = 0; count < 40; count++)
    home.areas!.push({ id: `loft_${count}`, name: `Loft ${"x".repeat(count * 3)}` });
  const bot = await startBot({ home });
  const names = async (...typing: Parameters<Bot["discord"]["autocomplete"]>) =>
    (await bot.discord.autocomplete(...typing)).map(({ name }) => name);
  expect(await names(MEMBER, "play", "experience", "MO")).toEqual(["Movie Mode", "Good Morning"]);
  expect(await names(MEMBER, "play", "room")).toHaveLength(25);
  expect(await names(GUEST, "play", "room")).toEqual(["Living Room"]);
  expect(await names(STRANGER, "play", "room")).toEqual([]);
  expect(await names(MEMBER, "steer", "direction", "co")).toEqual(["cozier", "cooler"]);

  await bot.say("Good Morning");
  await bot.say("Cozy Sunday");
  expect(await names(GUEST, "stop", "run")).toEqual(["Cozy Sunday in Living Room"]);
  const [{ value: run }] = await bot.discord.autocomplete(MEMBER, "stop", "run", "good");
  expect(await use(bot, MEMBER, "stop", { run })).toContain("Good Morning in Bedroom was stopped");
});

it("acknowledges within three seconds, however long the answer takes", async () => {
  let answer = (_text: string) => undefined as void;
  const thought = new Promise<string>((resolve) => (answer = resolve));
  const model = await startMessagesApi(async () => ({ text: await thought }));
  onTestFinished(model.close);
  const bot = await startBot({ env: model.env });
  const exchange = await bot.discord.command(MEMBER, "ask", { request: "tell me a tale" });
  await bot.clock.advance(10_000);
  expect(exchange.answers).toEqual([]);
  answer(`${"*a* ".repeat(450)}End.`);
  await bot.soon(() => exchange.answers.length === 2, 5);
  expect(exchange.answers.map(({ isPrivate }) => isPrivate)).toEqual([true, true]);
});
