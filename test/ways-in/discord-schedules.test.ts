import { OWNER as HOME_OWNER, hours } from "@homie/core";
import { expect, it } from "vitest";
import { directChannelOf } from "#test/stand-ins/discord.js";
import type { TestHomie } from "#test/support/test-homie.js";
import { type Bot, FAMILY_ROLE, GUEST, MEMBER, MENTION, OWNER, STRANGER, startBot } from "./discord-rig.js";

const makers = ({ homie }: Pick<TestHomie, "homie">) =>
  homie.schedules.visible(HOME_OWNER).map(({ caller }) => caller.name.replace("discord:", ""));

async function schedule(bot: Bot, ...people: string[]) {
  for (const person of people)
    await bot.write(person, `${MENTION} Good Morning in the bedroom every day at 3am`);
  expect(makers(bot)).toEqual(people);
}

it("ends the schedules of someone who is taken out of homie.yaml, and tells the owner", async () => {
  const bot = await startBot({ section: `owners: [${OWNER}], users: [${MEMBER}]` });
  await schedule(bot, OWNER, MEMBER);
  const next = await bot.restart(undefined, `discord: { owners: [${OWNER}] }`);
  expect(makers(next)).toEqual([OWNER]);
  const notice = await bot.soon(() =>
    bot.discord.sent.find(({ channel }) => channel === directChannelOf(OWNER)),
  );
  expect(notice.content).toMatch(new RegExp(`Good Morning in Bedroom.*${MEMBER}`));
});

it("holds the schedules of someone who is made a guest to a guest's scope", async () => {
  const bot = await startBot();
  await schedule(bot, MEMBER);
  const next = await bot.restart(undefined, `discord: { guests: [{ id: ${MEMBER}, rooms: [Living Room] }] }`);
  expect(next.homie.schedules.visible(HOME_OWNER)).toMatchObject([
    { caller: { kind: "client", scope: { rooms: ["Living Room"] } } },
  ]);
});

it("keeps those of someone who has a role, until Discord says that they do not", async () => {
  const roles: Record<string, string[]> = { [MEMBER]: [FAMILY_ROLE], [STRANGER]: [FAMILY_ROLE] };
  const bot = await startBot({ section: `users: [${GUEST}], roles: [${FAMILY_ROLE}]`, standIn: { roles } });
  await schedule(bot, MEMBER, GUEST, STRANGER);
  const next = await bot.restart(undefined, `discord: { roles: [${FAMILY_ROLE}] }`);
  await bot.soon(() => makers(next).length < 3);
  expect(makers(next)).toEqual([MEMBER, STRANGER]);

  bot.discord.faults.isDown = true;
  await bot.clock.advance(hours(1));
  await bot.soon(() => bot.warnings.some((line) => line.includes("Service Unavailable")));
  expect(makers(next)).toEqual([MEMBER, STRANGER]);

  bot.discord.faults.isDown = false;
  roles[STRANGER] = [];
  await bot.soon(() => makers(next).length < 2, 1000);
  expect(makers(next)).toEqual([MEMBER]);
});
