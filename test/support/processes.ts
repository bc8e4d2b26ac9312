import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { systemClock } from "@homie/core";
import { type HomeFile, House, serveHouse } from "@homie/simulator";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { type ClientOptions, openClient } from "./mcp-client.js";
import { waitFor } from "./wait-for.js";

export type Bin = "homie" | "homie-mcp";
type Env = Record<string, string>;

export const binPath = (bin: Bin) => fileURLToPath(new URL(`../../bin/${bin}.js`, import.meta.url));

/** A port on loopback that this test holds, and that never answers. */
export async function takePort() {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const release = () => new Promise<void>((resolve) => server.close(() => resolve()));
  onTestFinished(release);
  return { port: (server.address() as AddressInfo).port, release };
}

export function isAlive(pid: number) {
  try {
    // An orphan that has ended stays a zombie where nothing reaps it, as in a container.
    const stat = `/proc/${pid}/stat`;
    return process.kill(pid, 0) && !(existsSync(stat) && /\) Z /.test(readFileSync(stat, "utf8")));
  } catch {
    return false;
  }
}

/** A simulated house on a loopback port, in real time. It closes with the test. */
export async function servedHouse(home: HomeFile, port = 0) {
  const house = new House({ home, clock: systemClock, expose: "all" });
  const served = await serveHouse(house, { port });
  const close = async () => {
    await served.close();
    house.close();
  };
  onTestFinished(close);
  return { house, close, env: { HA_URL: served.url, HA_TOKEN: "demo" } };
}

/**
 * A folder to run the built bins in, with its own state and a free port. Nothing of the developer's
 * environment reaches them, and every process that starts there ends with the test.
 */
export function installation(env: Env = {}, config?: string) {
  const folder = mkdtempSync(join(tmpdir(), "homie-"));
  const stateDir = join(folder, "state");
  if (config !== undefined) writeFileSync(join(folder, "homie.yaml"), config);
  const base = {
    HOMIE_STATE_DIR: stateDir,
    HOMIE_CACHE_DIR: folder,
    HOMIE_PORT: "0",
    HOMIE_SEARCH: "words",
    ...env,
  };

  function owner(): { pid: number; url: string; detached: boolean } | undefined {
    try {
      return JSON.parse(readFileSync(join(stateDir, "owner.json"), "utf8"));
    } catch {
      return undefined;
    }
  }

  // Registered first, so it runs after the clients have closed and nothing starts another owner.
  onTestFinished(async () => {
    const last = owner();
    if (last?.detached && isAlive(last.pid)) {
      process.kill(last.pid, "SIGKILL");
      await waitFor("the detached owner to end", () => !isAlive(last.pid));
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });

  function start(bin: Bin, args: string[], more: Env = {}) {
    const child = spawn(process.execPath, [binPath(bin), ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, ...base, ...more },
    });
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => (output.stdout += chunk));
    child.stderr.on("data", (chunk) => (output.stderr += chunk));
    const ended = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await ended;
    });
    /** Its address, once it owns the state folder and `/health` answers with this status. */
    const answering = (status = 200) =>
      waitFor(`${bin} to answer ${status}`, async () => {
        if (child.exitCode !== null)
          throw new Error(`${bin} exited with ${child.exitCode}: ${output.stderr}`);
        const found = owner();
        return found && found.pid === child.pid && (await fetch(`${found.url}/health`)).status === status
          ? found.url
          : "";
      });
    return { child, output, ended, answering };
  }

  return {
    folder,
    stateDir,
    env: base,
    owner,
    start,
    /** Runs a command to its end. */
    run(bin: Bin, args: string[], more: Env = {}) {
      const { child, ended } = start(bin, args, more);
      child.stdin.end();
      return ended;
    },
    /** Starts `homie-mcp --http`, or another server, and waits until the home is loaded. */
    async serve(bin: Bin = "homie-mcp", args = ["--http"], more: Env = {}) {
      const started = start(bin, args, more);
      const url = await started.answering();
      const token =
        { ...env, ...more }.HOMIE_TOKEN ?? readFileSync(join(stateDir, "owner-token"), "utf8").trim();
      return { ...started, url, token };
    },
    /** The real MCP client on a stdio `homie-mcp`. */
    async stdioClient({
      args = [],
      env: more,
      ...options
    }: ClientOptions & { args?: string[]; env?: Env } = {}) {
      const transport = new StdioClientTransport({
        command: process.execPath,
        args: [binPath("homie-mcp"), ...args],
        cwd: folder,
        env: { ...base, ...more },
        stderr: "pipe",
      });
      const output = { stderr: "" };
      transport.stderr?.on("data", (chunk) => (output.stderr += chunk));
      return { ...(await openClient(transport, options)), output };
    },
  };
}
