import { messageOf, seconds } from "@homie/core";
import type { APIApplication, PermissionsString } from "discord.js";
import type { HomieSettings } from "../../settings.js";
import { allowsAnyone, type DiscordConfig } from "./config.js";
import { BAD_TOKEN, NO_INTENT, NOBODY_ALLOWED, OFF } from "./status.js";

const ANSWER_WITHIN_MS = seconds(10);
const PERMISSIONS: PermissionsString[] = [
  "ViewChannel",
  "SendMessages",
  "ReadMessageHistory",
  "CreatePublicThreads",
  "SendMessagesInThreads",
];

export interface DiscordFinding {
  ok: boolean;
  text: string;
}

/** What stands between these settings and a working bot. It only reads, opens no gateway, and never rejects. */
export async function checkDiscord(
  { discordToken, discordApiUrl: api }: Pick<HomieSettings, "discordToken" | "discordApiUrl">,
  config?: DiscordConfig,
): Promise<DiscordFinding[]> {
  if (!discordToken) return [{ ok: true, text: OFF }];
  const token = discordToken.replace(/^Bot\s+/i, "");
  // A header that cannot be sent is quoted in the error, and this one is a secret.
  if (!/^[!-~]+$/.test(token)) return [{ ok: false, text: BAD_TOKEN }];
  const { ApplicationFlags, DiscordAPIError, PermissionsBitField, REST, Routes } = await import("discord.js");
  const limits = { timeout: ANSWER_WITHIN_MS, retries: 0, hashSweepInterval: 0, handlerSweepInterval: 0 };
  const rest = new REST({ ...limits, ...(api && { api }) }).setToken(token);
  const statusOf = (error: unknown): number => (error instanceof DiscordAPIError ? error.status : 0);
  try {
    const { id, name, flags, approximate_guild_count } = (await rest.get(
      Routes.currentApplication(),
    )) as APIApplication;
    const permissions = PermissionsBitField.resolve(PERMISSIONS);
    const invitation = `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${permissions}`;
    const problems = [
      // Discord sets one flag or the other, by whether the bot is verified.
      !(flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) &&
        NO_INTENT,
      approximate_guild_count === 0 && `The bot is in no server. Add it to yours: ${invitation}`,
      config && !allowsAnyone(config) && NOBODY_ALLOWED,
    ];
    for (const channel of config?.channels ?? []) {
      const status = await rest.get(Routes.channel(channel.id)).then(() => 200, statusOf);
      if (status === 403 || status === 404)
        problems.push(
          `The bot cannot see channel ${channel.id}. Check the id, and give the bot View Channel there.`,
        );
    }
    return [
      { ok: true, text: `Discord accepts the token of ${name}.` },
      ...problems.flatMap((text) => (text ? { ok: false, text } : [])),
    ];
  } catch (error) {
    const unreachable = `Cannot reach Discord: ${messageOf(error)}. Check the network.`;
    return [{ ok: false, text: statusOf(error) === 401 ? BAD_TOKEN : unreachable }];
  }
}
