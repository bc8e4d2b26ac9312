import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installHomeAssistant } from "#test/real-home-assistant/install.js";
import { CACHE, type Launch, type Login, newFolder } from "../support/servers.js";

const VERSION = "8.7.0";

/** Installs ha-mcp into a venv of its own in the test cache, unless it is there. */
export async function haMcp({ url, token }: Login): Promise<Launch> {
  const [venv, folder] = [join(CACHE, `ha-mcp-${VERSION}`), newFolder()];
  const receipt = join(venv, "installed.txt");
  if (!existsSync(receipt)) {
    const run = (command: string, ...args: string[]) =>
      execFileSync(command, args, { stdio: ["ignore", 2, 2] });
    rmSync(venv, { recursive: true, force: true });
    run(await installHomeAssistant(), "-m", "venv", venv);
    run(join(venv, "bin", "python"), "-m", "pip", "install", "-q", `ha-mcp==${VERSION}`);
    writeFileSync(receipt, "");
  }
  return {
    command: join(venv, "bin", "ha-mcp-web"),
    args: [],
    folder,
    env: (port) => ({
      PATH: process.env.PATH,
      HOME: folder,
      HOMEASSISTANT_URL: url,
      HOMEASSISTANT_TOKEN: token,
      MCP_HOST: "127.0.0.1",
      MCP_PORT: String(port),
      HA_MCP_DISABLE_UPDATE_CHECK: "1",
      FASTMCP_CHECK_FOR_UPDATES: "off",
      HA_MCP_DISABLE_SETTINGS_UI: "1",
    }),
    // Any answer counts, which is to its advantage: Homie must also have loaded the home.
    isReady: (status) => status > 0,
  };
}
