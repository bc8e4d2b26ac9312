import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseYaml, silentLogger, systemClock } from "@homie/core";
import { runOwner } from "@homie/mcp";
import { createHomie, type Homie, homieConfig, readHomieSettings } from "@homie/orchestrator";
import { onTestFinished } from "vitest";
import type { RealHomeAssistant } from "#test/real-home-assistant/real-home-assistant.js";
import { CLOUDY_MONDAY } from "#test/support/fake-clock.js";
import { tempDir } from "#test/support/temp-dir.js";

/** The whole of Homie on a real Home Assistant, in real time, on a clock that is set to Monday morning. */
export async function startOnRealHome(real: RealHomeAssistant, env: Record<string, string>, yaml = "") {
  const folder = tempDir();
  const offsetMs = CLOUDY_MONDAY - Date.now();
  const clock = { ...systemClock, now: () => Date.now() + offsetMs };
  const base = {
    HA_URL: real.url,
    HA_TOKEN: real.token,
    HOMIE_STATE_DIR: folder,
    HOMIE_CACHE_DIR: folder,
    HOMIE_PORT: "0",
    HOMIE_SEARCH: "words",
  };
  const settings = readHomieSettings({ ...base, ...env }, folder);
  const config = parseYaml(yaml, homieConfig, "homie.yaml");
  const stopping = new AbortController();
  let homie!: Homie;
  await new Promise<void>((onReady, reject) => {
    const running = runOwner({
      settings,
      config,
      clock,
      logger: silentLogger,
      signal: stopping.signal,
      attach: async (bridge, { tokens }) => (homie = await createHomie({ bridge, tokens, settings, config })),
      onReady: () => onReady(),
    }).catch(reject);
    onTestFinished(() => {
      stopping.abort();
      return running;
    });
  });
  homie.start();
  return { homie, roomState: () => JSON.parse(readFileSync(join(folder, "room-state.json"), "utf8")) };
}
