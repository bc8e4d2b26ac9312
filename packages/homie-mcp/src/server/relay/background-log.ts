import { copyFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../settings.js";

const LARGEST_LOG_BYTES = 1024 * 1024;

/** Where a detached owner's output goes. */
export const backgroundLogPath = ({ stateDir }: Settings): string => join(stateDir, "homie-mcp.log");

/** A full log is copied and emptied, not renamed, since a running owner keeps appending to the file that it has open. */
export function trimBackgroundLog(settings: Settings): void {
  const path = backgroundLogPath(settings);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= LARGEST_LOG_BYTES) return;
  copyFileSync(path, `${path}.old`);
  truncateSync(path);
}
