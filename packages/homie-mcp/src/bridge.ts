import { readFileSync } from "node:fs";
import { type Clock, HomieError, type Logger, messageOf, type Random, type Store } from "@homie/core";
import type { BridgeConfig } from "./config.js";
import { hapticsFeature } from "./haptics/feature.js";
import { Home } from "./home/home.js";
import { createAccess } from "./home/policy/access.js";
import { type OpenSocket, webSocketsTrusting } from "./home-assistant/sign-in.js";
import type { Feature, Parts } from "./parts.js";
import { diffusersNamed } from "./scent/config.js";
import { scentFeature } from "./scent/feature.js";
import { screensFeature } from "./screens/feature.js";
import type { Settings } from "./settings.js";
import { soundFeature } from "./sound/feature.js";
import { Timeline } from "./timeline/timeline.js";
import type { ToolContext } from "./tools/context.js";
import { generalFeature } from "./tools/general/feature.js";
import { timelineFeature } from "./tools/timeline/feature.js";
import { Toolbox } from "./tools/toolbox.js";
import { Upkeep } from "./upkeep/upkeep.js";

export interface BridgeOptions {
  settings: Settings;
  config: BridgeConfig;
  store: Store;
  clock: Clock;
  random: Random;
  logger: Logger;
  /** In place of a real WebSocket, as to a simulated house in this process. */
  openSocket?: OpenSocket;
}

export interface Bridge extends ToolContext {
  toolbox: Toolbox;
  features: Feature[];
  upkeep: Upkeep;
  /** Resolves once the home is loaded, or rejects with the first failure and keeps trying. */
  start(): Promise<void>;
  /** Leaves the store open. */
  close(): Promise<void>;
}

function readAuthority(path: string | undefined): string | undefined {
  try {
    return path && readFileSync(path, "utf8");
  } catch (error) {
    throw new HomieError("invalid_file", `Cannot read HA_CA_FILE: ${messageOf(error)}. Check the path.`);
  }
}

export const socketsFor = ({ haCaFile }: Settings): OpenSocket => webSocketsTrusting(readAuthority(haCaFile));

function createHome({ settings, config, clock, logger, openSocket }: BridgeOptions): Home {
  const { haUrl: url, haToken: token } = settings;
  if (!url)
    throw new HomieError(
      "not_configured",
      "HA_URL is not set. Set it to Home Assistant's address, such as http://homeassistant.local:8123.",
    );
  if (!token)
    throw new HomieError(
      "not_configured",
      "HA_TOKEN is not set. Make a long-lived access token in Home Assistant (your profile, Security tab) and set it.",
    );
  openSocket ??= socketsFor(settings);
  return new Home({
    url,
    token,
    clock,
    logger,
    openSocket,
    rooms: config.rooms,
    diffusers: diffusersNamed(config.scent),
  });
}

/** The one place where the bridge's parts are put together. */
export function createBridge(options: BridgeOptions): Bridge {
  const { settings, config, store, clock, random, logger } = options;
  const home = createHome(options);
  const publicAddress = {
    url: settings.publicUrl ?? `http://${settings.host}:${settings.port}`,
    configured: settings.publicUrl !== undefined,
  };
  const parts: Parts = { settings, config, store, clock, random, logger, home, publicAddress };
  const upkeep = new Upkeep(parts);
  const timeline = new Timeline(parts);
  const access = createAccess(parts, timeline);
  const { policy, targets, writer, approvals, audit } = access;
  const context: ToolContext = { ...parts, timeline, policy, targets, writer, approvals, audit };
  const features = [
    generalFeature(context),
    timelineFeature(context),
    soundFeature(context),
    screensFeature(context),
    scentFeature(context),
    hapticsFeature(context),
  ];
  const toolbox = new Toolbox(context, features);

  return {
    ...context,
    toolbox,
    features,
    upkeep,
    start: () => home.start(),
    async close() {
      toolbox.close();
      timeline.close();
      for (const feature of features) await feature.close();
      access.close();
      home.close();
      upkeep.close();
    },
  };
}
