import { setFlagsFromString } from "node:v8";
import { createLogger, type OpenSocket, outliveStrayFailures, runOwner } from "@homie/mcp";
import type { House } from "@homie/simulator";
import type { HomieConfig } from "../config.js";
import { createDashboard, type Dashboard } from "../dashboard/dashboard.js";
import { createHomie, type Homie } from "../homie.js";
import type { HomieSettings } from "../settings.js";
import { warmUp } from "../warm-up.js";
import { showLive } from "./live-view.js";
import { currentEnvironment } from "./setting.js";
import { bold, dim, type JsonFlag } from "./terminal.js";

export interface ServeOptions extends JsonFlag {
  settings: HomieSettings;
  config: HomieConfig;
  signal: AbortSignal;
  openSocket?: OpenSocket;
  /** The dashboard's visitors may break things in it. */
  demoHouse?: House;
  onReady?(homie: Homie): Promise<void>;
}

function announce(
  { bridge, team, settings }: Homie,
  url: string,
  link: string | undefined,
  { json }: JsonFlag,
): void {
  const { home } = bridge;
  const ready = {
    type: "ready",
    url,
    dashboard: link,
    entities: home.entities().length,
    rooms: home.rooms.length,
    brain: team.brains.model?.name ?? "built-in",
    state_dir: settings.stateDir,
  };
  if (json) return console.log(JSON.stringify(ready));
  if (link)
    console.log(
      `${bold("Dashboard:")} ${link}\n${dim('That link works once. "homie dashboard" prints another.')}`,
    );
  console.log(
    `Homie is ready at ${url}: ${ready.entities} entities in ${ready.rooms} rooms, with the ${ready.brain} brain.`,
  );
  if (ready.rooms === 0)
    console.log('This home has no areas. Add some in Home Assistant, or define "rooms" in homie.yaml.');
  console.log(dim(`State is in ${settings.stateDir}. Ctrl+C quits.`));
}

/** Runs the whole of Homie until the signal aborts. */
export async function serve(options: ServeOptions): Promise<void> {
  const { settings, config, signal, openSocket } = options;
  const logger = createLogger(settings, [settings.anthropicKey, settings.discordToken]);
  outliveStrayFailures(logger);
  let homie: Homie | undefined;
  let dashboard: Dashboard | undefined;
  await runOwner({
    settings,
    config,
    logger,
    signal,
    openSocket,
    async attach(bridge, { tokens }) {
      const made = await createHomie({ bridge, tokens, settings, config });
      // Read at `start`, the library would keep the first clients waiting after Homie has said that it is ready.
      made.library.read();
      showLive(made, options);
      homie = made;
      dashboard = createDashboard(made, options.demoHouse);
      return { routes: made.routes, pages: dashboard.pages, close: () => made.close() };
    },
    async onReady({ url }) {
      if (!homie) return;
      const byIngress = await dashboard?.serveIngress(currentEnvironment());
      announce(homie, url, byIngress ? undefined : dashboard?.newLink(url), options);
      // As in homie-mcp: calls are too few for V8 to compile their path by itself.
      setFlagsFromString("--always-sparkplug");
      homie.start();
      await options.onReady?.(homie);
      void warmUp(homie);
    },
  });
}
