import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Figure } from "../figure.js";
import { type Section, SIZES } from "./sections.js";

export type Judged = Figure & { met?: boolean };

export interface Result {
  figures: Judged[];
  failures: string[];
  seconds: number;
}

const LIMIT_MS = 15 * 60_000;
// It maps no package to its sources, so what is measured is the build, as people run it.
const TSCONFIG = fileURLToPath(new URL("../tsconfig.built.json", import.meta.url));

const endings = new Set<() => void>();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));
process.once("exit", () => endings.forEach((end) => end()));

const isMet = ({ value, target }: Figure): boolean | undefined =>
  target && ("atMost" in target ? value <= target.atMost : value >= target.atLeast);

/** In a process group and a temporary folder of its own, so that nothing outlives a failure. */
async function runOnce(name: string, entities: number): Promise<{ figures: Figure[]; failure?: string }> {
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const child = fork(new URL("child.ts", import.meta.url), [name, String(entities)], {
    detached: true,
    serialization: "advanced",
    execArgv: ["--import", import.meta.resolve("tsx")],
    env: { ...process.env, TMPDIR: folder, TSX_TSCONFIG_PATH: TSCONFIG },
    // Standard output is kept for the figures.
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const end = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The whole group has ended already.
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  endings.add(end);
  const limit = setTimeout(end, LIMIT_MS);
  let figures: Figure[] = [];
  child.on("message", (message: Figure[]) => (figures = message));
  const [code, signal] = await once(child, "close");
  clearTimeout(limit);
  endings.delete(end);
  end();
  return { figures, failure: code === 0 ? undefined : `it ended with ${signal ?? `code ${code}`}` };
}

/** Never rejects: what went wrong is on standard error, and in `failures`. */
export async function runSection({ name, sizes }: Section): Promise<Result> {
  const startedAt = performance.now();
  const result: Result = { figures: [], failures: [], seconds: 0 };
  for (const entities of sizes ?? [undefined]) {
    const { figures, failure } = await runOnce(name, entities ?? SIZES[0]);
    result.figures.push(...figures.map((figure) => ({ entities, ...figure, met: isMet(figure) })));
    if (failure) result.failures.push(entities ? `at ${entities} entities, ${failure}` : failure);
  }
  return { ...result, seconds: Math.round((performance.now() - startedAt) / 1000) };
}
