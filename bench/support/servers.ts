import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { newSecret, systemClock } from "@homie/core";
import type { Reply } from "@homie/orchestrator";
import { type HomeFile, House, serveHouse } from "@homie/simulator";
import { freePort } from "#test/real-home-assistant/process.js";

export const CACHE = process.env.HOMIE_TEST_CACHE || join(homedir(), ".cache", "homie-test");
/** Kept between runs, so that the model is downloaded and each home indexed once. */
export const MODEL_CACHE = process.env.HOMIE_CACHE_DIR ?? join(CACHE, "models");
const START_LIMIT_MS = 60_000;
const SLEEP_LIMIT_MS = 600_000;

export interface Login {
  url: string;
  token: string;
}

export interface Launch {
  command: string;
  args: string[];
  folder: string;
  env(port: number): NodeJS.ProcessEnv;
  /** Whether this status of `/health` means that it is ready. */
  isReady(status: number): boolean;
  token?: string;
}

export interface Server extends AsyncDisposable {
  url: string;
  token?: string;
  pid: number;
  readyMs: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** The runner removes it, with everything else that a section leaves in the temporary folder. */
export const newFolder = (): string => mkdtempSync(join(tmpdir(), "homie-"));

/** A simulated house in this process, on a loopback port. */
export async function servedHouse(home: HomeFile): Promise<Login & { house: House } & AsyncDisposable> {
  const house = new House({ home, clock: systemClock, fetchMedia: true });
  const served = await serveHouse(house);
  const dispose = (): Promise<void> => served.close().then(() => house.close());
  return { house, url: served.url, token: "demo", [Symbol.asyncDispose]: dispose };
}

/** One of Homie's commands, such as `homie start`, with a state folder of its own that each start shares. */
export function homie(
  commandLine: string,
  login: Login | undefined,
  { config = "", env = {} }: { config?: string; env?: NodeJS.ProcessEnv } = {},
): Launch {
  const [bin, ...args] = commandLine.split(" ");
  const [token, folder] = [newSecret(), newFolder()];
  const { PATH, HOMIE_SEARCH, HF_ENDPOINT, NODE_EXTRA_CA_CERTS } = process.env;
  writeFileSync(join(folder, "homie.yaml"), config);
  let isFirst = true;
  return {
    command: process.execPath,
    args: [fileURLToPath(new URL(`../../bin/${bin}.js`, import.meta.url)), ...args],
    folder,
    env(port) {
      // Only a first start may have the model to fetch, and reading the certificates slows a start.
      const fetching = isFirst && { HF_ENDPOINT, NODE_EXTRA_CA_CERTS };
      isFirst = false;
      return {
        PATH,
        HOMIE_SEARCH,
        HA_URL: login?.url,
        HA_TOKEN: login?.token,
        HOMIE_TOKEN: token,
        HOMIE_PORT: String(port),
        HOMIE_STATE_DIR: join(folder, "state"),
        HOMIE_CACHE_DIR: MODEL_CACHE,
        ...fetching,
        ...env,
      };
    },
    isReady: (status) => status === 200,
    token,
  };
}

const statusOf = (url: string): Promise<number> =>
  new Promise((resolve) => {
    get(url, { agent: false }, (response) => resolve(response.resume().statusCode ?? 0)).on("error", () =>
      resolve(0),
    );
  });

export async function start(launch: Launch): Promise<Server> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const startedAt = performance.now();
  const child = spawn(launch.command, launch.args, {
    cwd: launch.folder,
    env: launch.env(port),
    stdio: "ignore",
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async (signal: NodeJS.Signals = "SIGTERM"): Promise<void> => {
    child.kill(signal);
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
  const readyMs = performance.now() - startedAt;
  return {
    url,
    token: launch.token,
    pid: child.pid ?? 0,
    readyMs,
    stop,
    [Symbol.asyncDispose]: () => stop(),
  };
}

/** Through `POST /requests`. */
export async function sayTo(
  { url, token }: { url: string; token?: string },
  text: string,
  room?: string,
): Promise<Reply> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const body = JSON.stringify({ text, room });
  return (await (await fetch(`${url}/requests`, { method: "POST", headers, body })).json()) as Reply;
}

function residentKilobytes(pid: number): number[] {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([own, parent]) => own === pid || parent === pid)
    .map(([, , kilobytes = 0]) => kilobytes);
}

/** Of a process and its children. */
export const residentMegabytes = ({ pid }: Server): number =>
  residentKilobytes(pid).reduce((sum, kilobytes) => sum + kilobytes, 0) / 1024;

/** Waits until Homie has its index and its embedding process has gone, and says how it searches. */
export async function untilAsleep({ url, pid }: Server): Promise<string> {
  for (const endsAt = performance.now() + SLEEP_LIMIT_MS; performance.now() < endsAt; await delay(250)) {
    const { search } = (await (await fetch(`${url}/health`)).json()) as { search: string };
    if (search !== "indexing" && residentKilobytes(pid).length === 1) return `search: ${search}`;
  }
  return "the embedding process was still awake, and is counted";
}

/** A first run fetches the model, indexes the home and makes the store, which no later start repeats. */
export async function runOnceFirst(launch: Launch): Promise<void> {
  await using first = await start(launch);
  await untilAsleep(first);
}
