import { formatDuration, HomieError, quote, systemClock } from "@homie/core";
import { findOwner, openState } from "@homie/mcp";
import { renderUnicodeCompact } from "uqr";
import { runningSettings } from "../cli/setting.js";
import { type JsonFlag, print } from "../cli/terminal.js";
import { LINK_LASTS_MS, Sessions } from "./sessions.js";

export interface DashboardFlags extends JsonFlag {
  url?: string;
  signOut?: boolean;
}

async function runningUrl(settings: Parameters<typeof findOwner>[0]): Promise<string> {
  const owner = await findOwner(settings);
  // A bridge that runs alone has no dashboard, and asks for a token.
  if (owner && (await fetch(`${owner.url}/dashboard/`, { method: "HEAD" })).status !== 401) return owner.url;
  throw new HomieError("not_running", 'Homie is not running. Start it with "homie start" or "homie demo".');
}

/** `homie dashboard`. A link lets its holder approve, so it needs what `homie approve` needs: a terminal and the state folder. */
export async function dashboardCommand(flags: DashboardFlags): Promise<void> {
  if (flags.url !== undefined && !/^https?:$/.test(URL.parse(flags.url)?.protocol ?? ""))
    throw new HomieError(
      "invalid_input",
      `${quote(flags.url)} is no address. Write it like http://192.168.1.20:4445.`,
    );
  if (!flags.signOut && !process.stdin.isTTY)
    throw new HomieError(
      "forbidden",
      'A sign-in link lets its holder approve, so a person must run "homie dashboard" in a terminal.',
    );
  const settings = await runningSettings();
  const ownUrl = flags.signOut ? undefined : await runningUrl(settings);
  const state = openState(settings, systemClock);
  try {
    const sessions = new Sessions(state.store, systemClock);
    if (ownUrl === undefined) {
      const ended = sessions.signOutAll();
      return print(flags, { ended }, () => `Signed out ${ended} ${ended === 1 ? "browser" : "browsers"}.`);
    }
    const link = sessions.newLink(flags.url ?? ownUrl);
    const code = flags.url ? [renderUnicodeCompact(link)] : [];
    const life = `It signs in one browser, within ${formatDuration(LINK_LASTS_MS)}.`;
    print(flags, { link }, () => [link, ...code, life].join("\n"));
  } finally {
    state.close();
  }
}
