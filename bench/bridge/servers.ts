import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { newSecret } from "@homie/core";
import { installHomeAssistant } from "#test/real-home-assistant/install.js";
import { freePort } from "#test/real-home-assistant/process.js";

export const HA_MCP_VERSION = "8.7.0";
const CACHE = process.env.HOMIE_TEST_CACHE || join(homedir(), ".cache", "homie-test");
const START_LIMIT_MS = 60_000;
const SLEEP_LIMIT_MS = 180_000;

export interface Launch {
  command: string;
  args: string[];
  env(port: number): Record<string, string | undefined>;
  /** Whether this status of `/health` means that it is ready. */
  isReady(status: number): boolean;
  token?: string;
}

export interface Server {
  url: string;
  token?: string;
  pid: number;
  readyMs: number;
  stop(): Promise<void>;
}

interface Login {
  url: string;
  token: string;
}

export function homie({ url, token: haToken }: Login, folder: string): Launch {
  const token = newSecret();
  return {
    command: process.execPath,
    args: [fileURLToPath(new URL("../../bin/homie-mcp.js", import.meta.url)), "--http"],
    env: (port) => ({
      PATH: process.env.PATH,
      HOMIE_SEARCH: process.env.HOMIE_SEARCH,
      HA_URL: url,
      HA_TOKEN: haToken,
      HOMIE_TOKEN: token,
      HOMIE_PORT: String(port),
      HOMIE_STATE_DIR: join(folder, "state"),
      HOMIE_CACHE_DIR: process.env.HOMIE_CACHE_DIR ?? join(CACHE, "models"),
    }),
    isReady: (status) => status === 200,
    token,
  };
}

/** Installs ha-mcp into a venv of its own in the test cache, unless it is there. */
export async function haMcp({ url, token }: Login, folder: string): Promise<Launch> {
  const venv = join(CACHE, `ha-mcp-${HA_MCP_VERSION}`);
  const receipt = join(venv, "installed.txt");
  if (!existsSync(receipt)) {
    const run = (command: string, ...args: string[]) =>
      execFileSync(command, args, { stdio: ["ignore", 2, 2] });
    rmSync(venv, { recursive: true, force: true });
    run(await installHomeAssistant(), "-m", "venv", venv);
    run(join(venv, "bin", "python"), "-m", "pip", "install", "-q", `ha-mcp==${HA_MCP_VERSION}`);
    writeFileSync(receipt, "");
  }
  return {
    command: join(venv, "bin", "ha-mcp-web"),
    args: [],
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

const statusOf = (url: string): Promise<number> =>
  new Promise((resolve) => {
    get(url, { agent: false }, (response) => resolve(response.resume().statusCode ?? 0)).on("error", () =>
      resolve(0),
    );
  });

export async function start(launch: Launch, folder: string, more: NodeJS.ProcessEnv = {}): Promise<Server> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const startedAt = performance.now();
  const child = spawn(launch.command, launch.args, {
    cwd: folder,
    env: { ...launch.env(port), ...more },
    stdio: "ignore",
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.kill("SIGTERM");
    const giveUp = setTimeout(() => child.kill("SIGKILL"), 5000);
    await exited;
    clearTimeout(giveUp);
  };
  while (!launch.isReady(await statusOf(`${url}/health`))) {
    if (child.exitCode !== null || performance.now() - startedAt > START_LIMIT_MS) {
      await stop();
      throw new Error(`${launch.command} ${launch.args.join(" ")} did not start`);
    }
    await delay(20);
  }
  return { url, token: launch.token, pid: child.pid ?? 0, readyMs: performance.now() - startedAt, stop };
}

/** The resident memory of a process and of each of its children, in megabytes. */
export function residentMegabytes(pid: number): number[] {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([own, parent]) => own === pid || parent === pid)
    .map(([, , kilobytes = 0]) => kilobytes / 1024);
}

/** Waits until Homie has its index and its embedding process has gone, and says how it searches. */
export async function untilAsleep({ url, pid }: Server): Promise<string> {
  for (const endsAt = performance.now() + SLEEP_LIMIT_MS; performance.now() < endsAt; await delay(1000)) {
    const { search } = (await (await fetch(`${url}/health`)).json()) as { search: string };
    if (search !== "indexing" && residentMegabytes(pid).length === 1) return `search: ${search}`;
  }
  return "the embedding process was still awake, and is counted";
}
