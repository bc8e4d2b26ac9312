import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const VERSION = "2026.12.2";
export const PYTHON_SOURCES = fileURLToPath(new URL("python", import.meta.url));

// Voice imports hassio without declaring it.
const INTEGRATIONS = "conversation demo hassio history mcp_server media_source stream tts wyoming".split(" ");
const CHECKERS = ["mypy>=1.18", "ruff>=0.14"];
const CACHE = process.env.HOMIE_TEST_CACHE || join(homedir(), ".cache", "homie-test");

const works = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;
const isRecentPython = (command: string) =>
  works(command, "-c", "import sys, ensurepip; sys.exit(sys.version_info < (3, 14, 2))");

/** The installers' chatter goes to standard error: standard output is the caller's. */
function run(command: string, ...args: string[]) {
  execFileSync(command, args, { stdio: ["ignore", 2, 2] });
}

function makeVenv(venv: string) {
  const prefix = join(CACHE, "python");
  const cached = join(prefix, "bin", "python3.14");
  const found = [cached, "python3.14"].find(isRecentPython);
  if (found) return run(found, "-m", "venv", venv);
  if (works("micromamba", "--version")) {
    rmSync(prefix, { recursive: true, force: true });
    run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "python>=3.14.2,<3.15");
    return run(cached, "-m", "venv", venv);
  }
  if (works("uv", "--version")) return run("uv", "venv", "--seed", "--python", ">=3.14.2,<3.15", venv);
  throw new Error("Home Assistant needs Python 3.14.2 or newer. Install python3.14, uv or micromamba.");
}

/** uv is several times quicker than pip, but does not read pip's settings, so behind a mirror only pip may work. */
function installerFor(python: string) {
  // Compiling every integration to bytecode would take longer than the rest of the install.
  const pip = (...args: string[]) => run(python, "-m", "pip", "install", "-q", "--no-compile", ...args);
  pip("uv");
  return (...args: string[]) => {
    try {
      run(python, "-m", "uv", "pip", "install", "-q", "--python", python, ...args);
    } catch {
      pip(...args);
    }
  };
}

function holderIsGone(lock: string) {
  try {
    const pid = Number(readFileSync(lock, "utf8"));
    // An empty file is one that its holder has made and not yet written.
    return pid ? !process.kill(pid, 0) : Date.now() - statSync(lock).mtimeMs > 10_000;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

async function takeLock(lock: string) {
  for (;;) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (holderIsGone(lock)) rmSync(lock, { force: true });
      await delay(500);
    }
  }
}

/** Installs Home Assistant into the cache unless it is there, and gives the path of its Python. */
export async function installHomeAssistant(): Promise<string> {
  const venv = join(CACHE, `home-assistant-${VERSION}`);
  const python = join(venv, "bin", "python");
  const receipt = join(venv, "installed.txt");
  const wanted = [...INTEGRATIONS, ...CHECKERS].join(" ");
  const isInstalled = () =>
    existsSync(python) && existsSync(receipt) && readFileSync(receipt, "utf8") === wanted;
  if (isInstalled()) return python;

  mkdirSync(CACHE, { recursive: true });
  const lock = `${venv}.lock`;
  await takeLock(lock);
  try {
    if (isInstalled()) return python;
    console.error(`Installing Home Assistant ${VERSION} into ${venv}. This takes a few minutes, once.`);
    rmSync(venv, { recursive: true, force: true });
    makeVenv(venv);
    const install = installerFor(python);
    install(`homeassistant==${VERSION}`);
    const requirements = join(venv, "requirements.txt");
    writeFileSync(
      requirements,
      execFileSync(python, [join(PYTHON_SOURCES, "requirements.py"), ...INTEGRATIONS]),
    );
    install("-r", requirements, ...CHECKERS);
    writeFileSync(receipt, wanted);
    return python;
  } finally {
    rmSync(lock, { force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await installHomeAssistant());
