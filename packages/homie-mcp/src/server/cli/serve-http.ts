import { setFlagsFromString } from "node:v8";
import { bridgeConfig, readConfig } from "../../config.js";
import type { Settings } from "../../settings.js";
import { createLogger } from "../logger.js";
import { type OwnerOptions, runOwner } from "../owner/run.js";
import { ownerTokenPath } from "../owner/state.js";
import { outliveStrayFailures } from "../owner/stray-failures.js";
import { stopSignal } from "./process.js";

export function serveHttp(
  settings: Settings,
  more: Pick<OwnerOptions, "detached" | "onListening"> = {},
): Promise<void> {
  const logger = createLogger(settings);
  const token = settings.ownerToken ? "HOMIE_TOKEN" : `in ${ownerTokenPath(settings)}`;
  outliveStrayFailures(logger);
  return runOwner({
    settings,
    logger,
    config: readConfig(settings, bridgeConfig),
    signal: stopSignal(),
    onReady({ bridge: { home, publicAddress }, url }) {
      // Calls are too few for V8 to compile their path by itself. Asking before now would slow the start.
      setFlagsFromString("--always-sparkplug");
      logger.info(
        `Homie MCP is ready at ${url}/mcp, with ${home.entities().length} entities. The owner's token is ${token}.`,
      );
      if (publicAddress.configured) logger.info(`Speakers and screens reach Homie at ${publicAddress.url}.`);
    },
    ...more,
  });
}
