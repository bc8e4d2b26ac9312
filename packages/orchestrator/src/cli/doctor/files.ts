import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspectStore, messageOf } from "@homie/core";
import { lostStore } from "@homie/mcp";
import type { HomieSettings } from "../../settings.js";
import { checkHousehold } from "../check.js";
import { type Finding, ok, problem, warning } from "./finding.js";

const LEAST_FREE_BYTES = 50 * 1024 * 1024;

const isOpenToOthers = (path: string): boolean =>
  process.platform !== "win32" && existsSync(path) && (statSync(path).mode & 0o077) !== 0;

const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** Why Homie could not write in this folder, or make it. */
export function whyUnwritable(folder: string): string | undefined {
  const existing = nearestExisting(folder);
  try {
    if (!statSync(existing).isDirectory()) return `${existing} is a file`;
    accessSync(existing, constants.R_OK | constants.W_OK | constants.X_OK);
    const { bavail, bsize } = statfsSync(existing);
    return bavail * bsize < LEAST_FREE_BYTES ? "its disk is nearly full" : undefined;
  } catch {
    return `this user may not write in ${existing}`;
  }
}

export function checkFiles(): Finding[] {
  const dotEnv = join(process.cwd(), ".env");
  const findings = checkHousehold().flatMap(({ path, problems }) =>
    problems.length > 0 ? problems.map(problem) : ok(`${path} is fine.`),
  );
  return [
    ...(isOpenToOthers(dotEnv)
      ? [warning(`Other users can read your tokens. Run: chmod 600 ${dotEnv}`)]
      : []),
    ...(findings.length > 0 ? findings : [ok("There is no homie.yaml, so the defaults hold.")]),
  ];
}

function checkStore(path: string): Finding {
  try {
    inspectStore(path, { thorough: true });
    return ok(`State is in ${dirname(path)}, and its store is sound.`);
  } catch (error) {
    return problem(messageOf(error));
  }
}

export function checkStateFolder(settings: HomieSettings): Finding[] {
  const { stateDir } = settings;
  const obstacle = whyUnwritable(stateDir);
  if (obstacle)
    return [
      problem(
        `Cannot keep state in ${stateDir}: ${obstacle}. Put that right, or set HOMIE_STATE_DIR to another folder.`,
      ),
    ];
  const loss = lostStore(settings);
  if (loss) return [problem(loss.message)];
  const storePath = join(stateDir, "homie.db");
  if (!existsSync(storePath)) return [ok(`State will be kept in ${stateDir}.`)];
  const exposed = [storePath, join(stateDir, "owner-token")].filter(isOpenToOthers);
  return [
    checkStore(storePath),
    ...exposed.map((path) => warning(`Other users can read ${path}. Run: chmod 600 ${path}`)),
  ];
}
