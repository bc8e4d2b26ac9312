import { silentLogger } from "@homie/core";
import { expect, onTestFinished } from "vitest";
import { creepUntil, flat } from "#test/scenarios/flat.js";
import {
  DISCORD,
  type DiscordOptions,
  directChannelOf,
  type StandInDiscord,
  startDiscord,
} from "#test/stand-ins/discord.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";

export const OWNER = "700000000000000001";
export const MEMBER = "700000000000000002";
export const GUEST = "700000000000000003";
export const STRANGER = "700000000000000004";
export const FAMILY_ROLE = "600000000000000001";
export const MENTION = `<@${DISCORD.bot}>`;
export const PEOPLE = `owners: [${OWNER}], users: [${MEMBER}], guests: [{ id: ${GUEST}, rooms: [Living Room] }]`;

interface RigOptions extends TestHomieOptions {
  /** What stands under `discord:` in homie.yaml. */
  section?: string;
  standIn?: DiscordOptions;
  /** False leaves it to the test to wait for the connection. */
  connects?: boolean;
  faults?: Partial<StandInDiscord["faults"]>;
}

/** Homie, with the real discord.js on the stand-in. Every test also holds it to Discord's rules, and to no pings. */
export async function startBot({
  section = PEOPLE,
  standIn,
  connects = true,
  faults,
  ...options
}: RigOptions = {}) {
  const clock = fakeClock();
  const discord = await startDiscord({ rateWindowMs: 20, nowMs: () => clock.elapsed(), ...standIn });
  Object.assign(discord.faults, faults);
  onTestFinished(async () => {
    await discord.close();
    expect(discord.refused).toEqual([]);
    for (const post of [
      ...discord.sent,
      ...discord.inThreads,
      ...discord.exchanges.flatMap(({ answers }) => answers),
    ])
      expect(post.allowed_mentions).toEqual({ parse: [], replied_user: false });
  });
  const warnings: string[] = [];
  const settings = {
    home: flat(),
    ...options,
    clock,
    logger: { ...silentLogger, warn: (line: string) => void warnings.push(line) },
    config: `discord: { ${section} }\n${options.config ?? ""}`,
    env: { ...discord.env, ...options.env },
  };
  const connected = ({ homie }: TestHomie) =>
    expect
      .poll(() => homie.discord.status().state, { interval: 5, timeout: 40_000 })
      .toMatch(/connected|limited/);
  const test = await startTestHomie(settings);
  if (connects) await connected(test);

  /** The first truthy value, while sockets do their work and the fake clock creeps. */
  async function soon<T>(read: () => T, stepMs = 100): Promise<NonNullable<T>> {
    await creepUntil(test, read, stepMs);
    return read()!;
  }
  const replyTo = (id: string) =>
    soon(() => discord.sent.find((sent) => sent.message_reference?.message_id === id));
  const write = (...what: Parameters<typeof discord.write>) => replyTo(discord.write(...what));
  return {
    ...test,
    discord,
    warnings,
    soon,
    /** Someone writes, and this gives the bot's reply. */
    write,
    /** Writes, and expects no reply by the time that a later direct message has had its own. */
    async ignores(from: string, texts: string[], where: Parameters<typeof discord.write>[2] = {}) {
      const ids = texts.map((text) => discord.write(from, text, where));
      for (const _ of [1, 2]) await write(MEMBER, MENTION, { channel: directChannelOf(MEMBER) });
      expect(discord.sent.filter((sent) => ids.includes(sent.message_reference?.message_id ?? ""))).toEqual(
        [],
      );
    },
    async answerTo(asking: ReturnType<typeof discord.command>) {
      const exchange = await asking;
      return soon(() => exchange.answers[0]);
    },
    /** Closes Homie and starts another on the same store and house. `meanwhile` runs while there is none. */
    async restart(meanwhile: () => unknown = () => undefined, config = settings.config) {
      await test.close();
      await meanwhile();
      const next = await startTestHomie({ ...settings, config, store: test.store, house: test.house });
      await connected(next);
      return next;
    },
  };
}

export type Bot = Awaited<ReturnType<typeof startBot>>;
