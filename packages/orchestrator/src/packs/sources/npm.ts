import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { HomieError } from "@homie/core";
import { LIMITS } from "../limits.js";
import type { PackFiles } from "../pack-files.js";
import { withScratch } from "../scratch.js";
import { readArchiveFile } from "./archive.js";
import { runProgram } from "./program.js";

const QUIET = ["--no-update-notifier", "--no-workspaces", "--no-json", "--logs-max=0", "--loglevel=error"];
// On Windows `npm` is a batch file, which only a shell could start.
const WINDOWS_NPM = join(dirname(process.execPath), "node_modules", "npm", "bin", "npm-cli.js");

type Options = Parameters<typeof runProgram>[2];

/** The person's own npm, so that their registry, login and proxy apply. */
const npm = (args: readonly string[], options: Options): Promise<Buffer> =>
  process.platform === "win32" && existsSync(WINDOWS_NPM)
    ? runProgram(process.execPath, [WINDOWS_NPM, ...QUIET, ...args], options)
    : runProgram("npm", [...QUIET, ...args], options);

/** `npm pack` only downloads a registry's archive: it installs nothing, and looks at no dependency. */
export function readPackage(spec: string, options: Options): Promise<PackFiles> {
  return withScratch(async (folder) => {
    const into = [`--pack-destination=${folder}`, `--cache=${join(folder, "cache")}`];
    // The archive is there twice, with the registry's list of versions.
    const fills = { folder, mostBytes: 3 * LIMITS.downloadBytes };
    await npm(["pack", "--ignore-scripts", "--no-dry-run", "--fetch-retries=0", ...into, "--", spec], {
      ...options,
      fills,
    });
    const archive = readdirSync(folder).find((name) => name.endsWith(".tgz"));
    if (!archive) throw new HomieError("fetch_failed", `npm gave no archive for ${spec}.`);
    return readArchiveFile(join(folder, archive));
  });
}

export async function registryOf(options: Options): Promise<URL> {
  const address = (await npm(["config", "get", "registry"], options)).toString().trim();
  if (URL.canParse(address)) return new URL(address.replace(/\/?$/, "/"));
  throw new HomieError("not_configured", 'npm has no usable registry. See "npm config get registry".');
}
