import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, formatDuration, HomieError } from "@homie/core";
import { downloadTooLarge, LIMITS } from "../limits.js";
import { harmless } from "../words.js";

const WEIGH_EVERY_MS = 100;
const COMMAND_NOT_FOUND = 127;

export interface Surroundings {
  /** Where the person ran the command. */
  cwd: string;
  env: NodeJS.ProcessEnv;
}

interface Options extends Surroundings {
  /** The program is ended if it writes more than this into that folder. */
  fills?: { folder: string; mostBytes: number };
}

function weigh(folder: string): number {
  try {
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.size ?? 0)
      .reduce((sum, size) => sum + size, 0);
  } catch {
    // The program has just moved something. The next look will tell.
    return 0;
  }
}

function causeIn(output: string): string {
  const lines = output
    .split("\n")
    .map((line) => line.replace(/^(npm (error|ERR!)|fatal:|error:) */, "").replace(/\/\/[^/\s]*@/g, "//"))
    .filter(
      (line) => line.trim() && !/^(npm (warn|notice)|code |errno |syscall |A complete log)/i.test(line),
    );
  return harmless(lines[0] ?? "it gave no reason").replace(/\.$/, "");
}

/** Ending git does not end the helpers that download for it, so the system is told the limit too, in blocks of 512 bytes. */
function commandFor(name: string, args: readonly string[], fills: Options["fills"]): [string, string[]] {
  if (!fills || process.platform === "win32") return [name, [...args]];
  const script = `ulimit -f ${fills.mostBytes / 512 + 1} 2>/dev/null; ulimit -c 0; exec "$0" "$@"`;
  return ["/bin/sh", ["-c", script, name, ...args]];
}

/** What `git` or `npm` prints. No shell interprets the arguments. */
export function runProgram(
  name: string,
  args: readonly string[],
  { fills, ...where }: Options,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { ...where, encoding: "buffer", maxBuffer: LIMITS.downloadBytes } as const;
    const isOverfull = (): boolean => fills !== undefined && weigh(fills.folder) > fills.mostBytes;
    let verdict: HomieError | undefined;
    const child = execFile(...commandFor(name, args, fills), options, (error, stdout, stderr) => {
      clearInterval(scales);
      clearTimeout(deadline);
      if (verdict) reject(verdict);
      else if (isOverfull() || codeOf(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")
        reject(downloadTooLarge());
      else if (error?.code === "ENOENT" || error?.code === COMMAND_NOT_FOUND)
        reject(
          new HomieError(
            "missing_program",
            `That needs ${name}. Install it, or add the pack from a .tgz file.`,
          ),
        );
      else if (error)
        reject(new HomieError("fetch_failed", `${name} failed: ${causeIn(stderr.toString())}.`));
      else resolve(stdout);
    });
    const end = (why: HomieError): void => {
      verdict = why;
      child.kill("SIGKILL");
      // Its own children may hold these open.
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    const scales = setInterval(() => isOverfull() && end(downloadTooLarge()), WEIGH_EVERY_MS);
    const deadline = setTimeout(
      () => end(new HomieError("timeout", `${name} did not finish in ${formatDuration(LIMITS.fetchMs)}.`)),
      LIMITS.fetchMs,
    );
    child.stdin?.end();
  });
}
