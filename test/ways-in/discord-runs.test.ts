import { hours, minutes } from "@homie/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { brightness, flat } from "#test/scenarios/flat.js";
import { buttonsOf, DISCORD, directChannelOf, type SentMessage } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { type Bot, GUEST, MEMBER, MENTION, OWNER, PEOPLE, STRANGER, startBot } from "./discord-rig.js";

const labels = (message: SentMessage) => buttonsOf(message).map(({ label }) => label);
const talk = ({ discord }: Bot) => discord.inThreads.map(({ content }) => content).join("\n");
const shows = (bot: Bot, message: SentMessage, text: string) =>
  bot.soon(() => message.content.includes(text));

describe("a run's message", () => {
  it("is one message, edited as the run goes, with the talk in a thread and a summary at the end", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Good Morning");
    expect(labels(card)).toEqual(["Stop", "Pause", "Cozier"]);
    await shows(bot, card, "**Melody**: playing Wake Up Gently");
    await shows(bot, card, "**Pixel**: showing weather");
    expect(card.content).toMatch(
      /\*\*wake \(.*▱+ \d+% · next phase <t:\d+:R>.*\*\*Lux\*\*: sunrise, 1 lamp.*built-in brain/s,
    );

    await bot.clock.advance(minutes(6));
    await bot.soon(() => /▰▰▰/.test(card.content) && !card.content.includes("**wake"));
    expect(bot.discord.sent).toEqual([card]);
    await bot.clock.advance(minutes(10));
    expect((await bot.soon(() => bot.discord.sent[1])).content).toContain("has played for");

    bot.discord.write(MEMBER, "stop");
    expect((await bot.soon(() => bot.discord.sent[2])).content).toMatch(/was stopped.*Bedside: off →/s);
    expect(card.content).toContain("· stopped");
    expect(labels(card)).toEqual([]);
    await bot.soon(() => talk(bot).includes("Ended (stopped)"));
    expect(bot.discord.sent).toHaveLength(3);
    expect([...bot.discord.threads]).toEqual([
      [card.id, { name: "Good Morning in Bedroom", parent: DISCORD.channel }],
    ]);
    for (const line of [/\*\*Kai\*\* → Lux: \w/, /\*\*Lux\*\* → Kai: \w/, /\*\*Lux\*\*: Bedside: /])
      expect(talk(bot)).toMatch(line);
  });

  it("shows warnings, and makes one edit of many changes", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Cozy Sunday");
    await bot.clock.advance(minutes(1));
    await shows(bot, card, "Melody**: playing");
    const [run, edits] = [bot.homie.book.active()[0], card.versions.length];
    for (let count = 1; count <= 25; count++) {
      bot.homie.book.trouble(
        run,
        "lux",
        `Trouble ${count} at http://host/screen/${"s".repeat(32)} ${"long ".repeat(200)}`,
      );
      await bot.clock.advance(40);
    }
    await shows(bot, card, "⚠️ Trouble 25");
    expect(card.versions.length - edits).toBeLessThanOrEqual(3);
    await bot.soon(() => talk(bot).includes("Trouble 25"), 1000);
    expect(card.content + talk(bot)).not.toContain("ssss");
    expect(card.content).toContain("Planned by");
  });

  it("appears while a model still plans, and Stop does not wait for it", async () => {
    const model = await startMessagesApi(() => new Promise(() => undefined));
    onTestFinished(model.close);
    const bot = await startBot({ env: model.env });
    const card = await bot.write(MEMBER, "Good Morning");
    expect(card.content).toContain("· planning");
    await bot.discord.press(MEMBER, card, "Stop");
    await shows(bot, card, "· stopped");
  });

  it("goes on after a restart, buttons and thread included", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Good Morning");
    await bot.soon(() => talk(bot).includes("Bedside"));
    const { homie } = await bot.restart(() => bot.clock.advance(minutes(6)));
    await bot.soon(() => !card.content.includes("**wake"));
    await bot.discord.press(MEMBER, card, "Stop");
    await shows(bot, card, "· stopped");
    await bot.soon(() => talk(bot).includes("Ended (stopped)"));
    expect(homie.book.active()).toEqual([]);
    expect(bot.discord.threads.size).toBe(1);
    expect(bot.discord.sent.filter(({ versions }) => versions[0].includes("Phases"))).toEqual([card]);
  });

  it("is closed for a run that ended while Homie was down", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Good Morning");
    await bot.soon(() => talk(bot));
    await bot.restart(() => bot.clock.jump(hours(5)));
    await shows(bot, card, "· finished");
    expect((await bot.soon(() => bot.discord.sent[1])).content).toContain("finished after");
  });

  it("catches up after an outage and a 429", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Cozy Sunday");
    bot.discord.faults.isDown = true;
    await bot.say("stop");
    await bot.soon(() => bot.warnings.some((line) => line.includes("Homie keeps trying")));
    Object.assign(bot.discord.faults, { isDown: false, throttled: 2 });
    expect((await bot.soon(() => bot.discord.sent[1], 1000)).content).toContain("was stopped");
    expect(card.content).toContain("· stopped");
  });

  it("does without a thread, or a message, where Discord forbids one", async () => {
    const bot = await startBot();
    bot.discord.faults.threadsForbidden = true;
    const card = await bot.write(MEMBER, "Good Morning");
    await bot.soon(() => bot.warnings.some((line) => line.includes("Create Public Threads")));
    await shows(bot, card, "sunrise");
    bot.discord.faults.deleted.add(card.id);
    await bot.say("pause");
    await bot.soon(() => bot.warnings.some((line) => line.includes("Unknown Message")));
    expect((await bot.write(MEMBER, "stop")).content).toContain("was stopped");
  });

  it("stays where it was asked for, unless a channel takes all runs", async () => {
    const bot = await startBot({
      section: `${PEOPLE}, channels: [{ id: ${DISCORD.channel}, all_runs: true }]`,
    });
    const card = await bot.write(MEMBER, "Good Morning", { channel: directChannelOf(MEMBER) });
    await bot.say("Cozy Sunday");
    const other = await bot.soon(() => bot.discord.sent[1]);
    await bot.soon(() => talk(bot));
    expect([card.channel, other.channel]).toEqual([directChannelOf(MEMBER), DISCORD.channel]);
    expect(other.content + talk(bot)).not.toContain("Bedside");
  });
});

describe("its buttons", () => {
  it("act on their own run, whatever the presser's room", async () => {
    const bot = await startBot({ section: `users: [{ id: ${MEMBER}, room: Bedroom }]` });
    const cozy = await bot.write(MEMBER, "Cozy Sunday in the living room");
    await bot.write(MEMBER, "Good Morning");
    await bot.clock.advance(minutes(1));
    const states = () => bot.homie.book.active().map(({ state }) => state);

    await bot.discord.press(MEMBER, cozy, "Pause");
    await shows(bot, cozy, "· paused");
    expect(states()).toEqual(["paused", "playing"]);
    await bot.discord.press(MEMBER, cozy, "Resume");
    await shows(bot, cozy, "· playing");
    const before = brightness(bot, "light.shelf");
    expect((await bot.answerTo(bot.discord.press(MEMBER, cozy, "Cozier"))).content).toContain("is cozier");
    await bot.soon(() => brightness(bot, "light.shelf") < before);

    const stale = structuredClone(cozy);
    await bot.discord.press(MEMBER, cozy, "Stop");
    await shows(bot, cozy, "· stopped");
    for (const label of ["Stop", "Pause"])
      expect((await bot.answerTo(bot.discord.press(MEMBER, stale, label))).content).toContain(
        "already ended",
      );
    expect(states()).toEqual(["playing"]);
  });

  it("check who presses", async () => {
    const bot = await startBot();
    const card = await bot.write(MEMBER, "Good Morning");
    const refusals = [
      await bot.answerTo(bot.discord.press(STRANGER, card, "Stop")),
      await bot.answerTo(bot.discord.press(GUEST, card, "Stop")),
    ];
    expect(refusals).toMatchObject([
      { isPrivate: true, content: expect.stringContaining("discord.users") },
      { isPrivate: true, content: expect.stringContaining("no run") },
    ]);
    expect(bot.homie.book.active()[0].state).toBe("playing");
  });
});

it("steers a run from its thread", async () => {
  const bot = await startBot({ section: `${PEOPLE}, channels: [${DISCORD.otherChannel}]` });
  const card = await bot.write(MEMBER, `${MENTION} Good Morning`);
  await bot.write(MEMBER, `${MENTION} Cozy Sunday`);
  await bot.soon(() => bot.discord.inThreads.some(({ channel }) => channel === card.id));
  bot.discord.write(OWNER, "pause", { channel: card.id });
  await shows(bot, card, "· paused");
  expect(bot.homie.book.active().map(({ state }) => state)).toEqual(["paused", "playing"]);
});

it("says nothing in a guest's channel that the guest may not see", async () => {
  const sleep = { entity_id: "sensor.sleep_score", name: "Sleep Score", state: "20" };
  const bot = await startBot({ home: flat({ plus: [sleep] }) });
  expect((await bot.write(OWNER, "Good Morning", { channel: directChannelOf(OWNER) })).content).toContain(
    "slept badly",
  );
  const card = await bot.write(GUEST, "Good Morning");
  await bot.say("leave the ceiling out", { room: "Living Room" });
  bot.homie.book.note(bot.homie.book.active()[1], "kai", "decision", "The dentist is at nine, so hurry.");
  await bot.clock.advance(minutes(6));
  await bot.soon(() => talk(bot).includes("calendar"));
  bot.discord.write(GUEST, `${MENTION} stop everything`);
  await bot.soon(() => bot.discord.sent.some(({ content }) => content.includes("was stopped")));

  const shared = bot.discord.sent
    .filter(({ channel }) => channel === DISCORD.channel)
    .flatMap(({ versions }) => versions);
  expect(card.content).toContain("in Living Room");
  expect(talk(bot)).toMatch(/\*\*Kai\*\* → Lux/);
  expect(shared.join() + talk(bot)).not.toMatch(/slept|Bed(room|side)|dentist|Directed|Family/);
  expect(bot.homie.book.active().map(({ plan }) => plan.rooms)).toEqual([["Bedroom"]]);
});
