import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const PACKAGES = {
  node: "22.22.0",
  "conformance-2025": "npm:@modelcontextprotocol/conformance@0.1.16",
  "conformance-2026": "npm:@modelcontextprotocol/conformance@0.2.0-alpha.12",
  "@modelcontextprotocol/inspector": "2.12.0",
};
const CACHE = process.env.HOMIE_TEST_CACHE || join(homedir(), ".cache", "homie-test");
const FOLDER = join(
  CACHE,
  `mcp-checkers-${Object.values(PACKAGES)
    .map((pin) => pin.split("@").at(-1))
    .join("_")}`,
);
const MODULES = join(FOLDER, "node_modules");

/** Installs the official checkers, and the Node 22 that they need, into the cache unless they are there. */
export async function installCheckers() {
  if (existsSync(FOLDER)) return;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${FOLDER}.draft-`);
  try {
    // The `node` package only fetches this one, in an install script.
    const { node, ...tools } = PACKAGES;
    const binary = `npm:node-${process.platform === "darwin" && process.arch === "arm64" ? "bin-" : ""}${process.platform}-${process.arch}@${node}`;
    writeFileSync(join(draft, "package.json"), JSON.stringify({ dependencies: { node: binary, ...tools } }));
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-engine-strict", "--loglevel=error"];
    await promisify(execFile)("npm", ["install", "--prefix", draft, ...flags], { cwd: draft });
    if (!existsSync(FOLDER)) renameSync(draft, FOLDER);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Runs a script of one of the checkers, with `folder` as its home. */
export function runChecker(script: string, args: string[], folder: string) {
  const nodeFolder = join(MODULES, "node", "bin");
  const env = { PATH: `${nodeFolder}${delimiter}${process.env.PATH}`, HOME: folder, NO_COLOR: "1" };
  return new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd: folder, env, maxBuffer: 64 * 1024 * 1024 };
    execFile(join(nodeFolder, "node"), [join(MODULES, script), ...args], options, (error, stdout, stderr) =>
      resolve({ failed: error !== null, stdout, stderr }),
    );
  });
}
