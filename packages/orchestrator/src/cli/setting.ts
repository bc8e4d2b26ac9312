import { join } from "node:path";
import { type Environment, findOwner, type OwnerApi, ownerApi, readEnvironment } from "@homie/mcp";
import { type HomieSettings, readHomieSettings } from "../settings.js";

export const currentEnvironment = (): Environment => readEnvironment(process.env, process.cwd());

export const currentSettings = (): HomieSettings => readHomieSettings(currentEnvironment(), process.cwd());

/** The demo keeps out of a real home's state folder: its cues must never play on real lamps. */
export function demoStateDir({ stateDir, haUrl }: HomieSettings): string {
  return currentEnvironment().HOMIE_STATE_DIR && !haUrl ? stateDir : join(stateDir, "demo");
}

/** The settings of the Homie that commands should talk to: the real one if it runs, else a running demo. */
export async function runningSettings(): Promise<HomieSettings> {
  const settings = currentSettings();
  const demo = { ...settings, stateDir: demoStateDir(settings) };
  return !(await findOwner(settings)) && (await findOwner(demo)) ? demo : settings;
}

export const callHomie: OwnerApi = async (method, path, body) => {
  const settings = await runningSettings();
  return ownerApi(() => settings)(method, path, body);
};
