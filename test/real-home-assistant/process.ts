import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { installHomeAssistant, PYTHON_SOURCES } from "./install.js";
import { WireClient } from "./wire-client.js";

const START_LIMIT_MS = 170_000;
/** With this exit code Home Assistant asks whoever started it to start it again. */
const WANTS_RESTART = 100;

/** All that another process needs to use a running Home Assistant. */
export interface Address {
  url: string;
  token: string;
  nonAdminToken: string;
  logPath: string;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

// No `default_config`, which would start discovery on the network.
const configuration = (port: number) => `
http: { server_host: 127.0.0.1, server_port: ${port} }
recorder: { commit_interval: 0 }
logger: { default: warning }
${"api config conversation history media_source calendar todo group homie_house".replaceAll(" ", ":\n")}:
`;

/** Tries until `attempt` gives something. A throw counts as not yet. */
export async function poll<T>(
  attempt: () => Promise<T | undefined>,
  logPath: string,
  gaveUp = () => false,
): Promise<T> {
  for (const endMs = Date.now() + START_LIMIT_MS; Date.now() < endMs && !gaveUp(); await delay(200)) {
    const result = await attempt().catch(() => undefined);
    if (result !== undefined) return result;
  }
  throw new Error(
    `Home Assistant did not start. Its log ends:\n${readFileSync(logPath, "utf8").slice(-3000)}`,
  );
}

export async function signInWhenRunning({ url, token }: Address): Promise<WireClient | undefined> {
  const client = await WireClient.signIn(url, token);
  if ((await client.command({ type: "get_config" })).state === "RUNNING") return client;
  await client.close();
  return undefined;
}

/** Starts an empty Home Assistant on a free loopback port. It ends with this process at the latest. */
export async function launch(yaml = ""): Promise<{ address: Address; stop(this: void): Promise<void> }> {
  const python = await installHomeAssistant();
  const folder = mkdtempSync(join(tmpdir(), "homie-home-assistant-"));
  const port = await freePort();
  const logPath = join(folder, "output.log");
  const tokensPath = join(folder, "tokens.json");
  writeFileSync(join(folder, "configuration.yaml"), configuration(port) + yaml);
  symlinkSync(join(PYTHON_SOURCES, "custom_components"), join(folder, "custom_components"));

  let child: ChildProcess;
  let ended = false;
  const start = () => {
    const log = openSync(logPath, "a");
    // Bytecode is kept beside the install, and so out of the checkout.
    const env = {
      ...process.env,
      PYTHONDONTWRITEBYTECODE: "",
      PYTHONPYCACHEPREFIX: join(python, "../../bytecode"),
    };
    child = spawn(python, [join(PYTHON_SOURCES, "launch.py"), "-c", folder, "--skip-pip"], {
      env,
      stdio: ["pipe", log, log],
    });
    closeSync(log);
    child.on("exit", (code) => {
      if (code === WANTS_RESTART) start();
      else ended = true;
    });
  };
  const stop = async () => {
    if (!ended && child.kill("SIGKILL")) await once(child, "exit");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };

  start();
  try {
    const address = await poll(
      async () => {
        if (!existsSync(tokensPath)) return undefined;
        const found: Address = {
          url: `http://127.0.0.1:${port}`,
          logPath,
          ...JSON.parse(readFileSync(tokensPath, "utf8")),
        };
        const client = await signInWhenRunning(found);
        // Unless it is confirmed, the address is a trial, after which Home Assistant listens on every interface.
        await client?.command({ type: "http/config/promote" });
        await client?.close();
        return client && found;
      },
      logPath,
      () => ended,
    );
    return { address, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
