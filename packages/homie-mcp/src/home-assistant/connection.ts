import { type Clock, codeOf, HomieError, type Logger, messageOf, seconds, sleep } from "@homie/core";
import { socketAddress } from "./address.js";
import { Link } from "./link.js";
import type { CoreConfig } from "./registries.js";
import { type OpenSocket, signIn } from "./sign-in.js";

export interface ConnectionOptions {
  url: string;
  token: string;
  clock: Clock;
  logger: Logger;
  openSocket: OpenSocket;
}

interface Hooks {
  /** Reads everything from a fresh link. If it rejects, the link is dropped and made again. */
  load(link: Link): Promise<void>;
  failed(error: HomieError): void;
}

const RETRY_STEP_MS = 500;
const LONGEST_RETRY_MS = seconds(5);

/** Keeps a link to a running Home Assistant until `signal` aborts, or the address or token is refused. */
export async function stayConnected(
  options: ConnectionOptions,
  hooks: Hooks,
  signal: AbortSignal,
): Promise<void> {
  const { clock } = options;
  for (let failures = 0; !signal.aborted; failures += 1) {
    let link: Link | undefined;
    const drop = (): void => link?.close();
    signal.addEventListener("abort", drop);
    try {
      link = new Link(await signIn({ ...options, address: socketAddress(options.url), signal }), clock);
      if (signal.aborted) return;
      await untilRunning(link, options);
      await hooks.load(link);
      failures = 0;
      await untilAborted(link.ended);
      throw new HomieError(
        "disconnected",
        "The connection to Home Assistant dropped. Homie is reconnecting; try again in a moment.",
      );
    } catch (error) {
      if (signal.aborted) return;
      hooks.failed(
        error instanceof HomieError
          ? error
          : new HomieError("unreachable", messageOf(error), { cause: error }),
      );
      // Home Assistant bans an address that keeps sending a wrong token.
      if (["invalid_token", "invalid_url"].includes(codeOf(error))) return;
    } finally {
      drop();
      signal.removeEventListener("abort", drop);
    }
    await sleep(clock, Math.min(LONGEST_RETRY_MS, (failures + 1) * RETRY_STEP_MS), signal);
  }
}

/** A starting Home Assistant accepts sockets while half its entities are missing. Only admins get its "started" event. */
async function untilRunning(link: Link, { clock, logger }: ConnectionOptions): Promise<void> {
  for (let asked = 0; ; asked += 1) {
    const { state = "RUNNING" } = await link.send<CoreConfig>({ type: "get_config" });
    if (state === "RUNNING") return;
    if (asked === 0) logger.info("Home Assistant is still starting. Waiting for it.");
    await sleep(clock, RETRY_STEP_MS, link.ended);
  }
}

const untilAborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
