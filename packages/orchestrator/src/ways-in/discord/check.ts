import { messageOf, seconds } from "@homie/core";
import { z } from "zod";
import type { HomieSettings } from "../../settings.js";
import { allowsAnyone, type DiscordConfig } from "./config.js";
import { BAD_TOKEN, NO_INTENT, NOBODY_ALLOWED, OFF } from "./status.js";

const ANSWER_WITHIN_MS = seconds(10);
// Discord sets one flag or the other, by whether the bot is verified.
const MESSAGE_CONTENT_FLAGS = (1 << 18) | (1 << 19);
// View Channel, Send Messages, Read Message History, Create Public Threads, Send Messages in Threads.
const PERMISSIONS = [10n, 11n, 16n, 35n, 38n].reduce((all, bit) => all | (1n << bit), 0n);

const application = z.object({
  id: z.string(),
  name: z.string(),
  flags: z.number().default(0),
  approximate_guild_count: z.number().optional(),
});

export interface DiscordFinding {
  ok: boolean;
  text: string;
}

/** What stands between these settings and a working bot. It only reads, opens no gateway, and never rejects. */
export async function checkDiscord(
  {
    discordToken,
    discordApiUrl = "https://discord.com/api",
  }: Pick<HomieSettings, "discordToken" | "discordApiUrl">,
  config?: DiscordConfig,
): Promise<DiscordFinding[]> {
  if (!discordToken) return [{ ok: true, text: OFF }];
  const token = discordToken.replace(/^Bot\s+/i, "");
  // A header that cannot be sent is quoted in the error, and this one is a secret.
  if (!/^[!-~]+$/.test(token)) return [{ ok: false, text: BAD_TOKEN }];
  const get = (path: string): Promise<Response> =>
    fetch(`${discordApiUrl}/v10${path}`, {
      headers: { authorization: `Bot ${token}` },
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
  try {
    const response = await get("/applications/@me");
    if (response.status === 401) return [{ ok: false, text: BAD_TOKEN }];
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const { id, name, flags, approximate_guild_count } = application.parse(await response.json());
    const invitation = `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${PERMISSIONS}`;
    const problems = [
      !(flags & MESSAGE_CONTENT_FLAGS) && NO_INTENT,
      approximate_guild_count === 0 && `The bot is in no server. Add it to yours: ${invitation}`,
      config && !allowsAnyone(config) && NOBODY_ALLOWED,
    ];
    for (const channel of config?.channels ?? []) {
      const { status } = await get(`/channels/${channel.id}`);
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
    return [{ ok: false, text: `Cannot reach Discord: ${messageOf(error)}. Check the network.` }];
  }
}
