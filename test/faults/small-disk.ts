import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "@homie/core";
import { onTestFinished } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";

const UNSHARE = ["--user", "--map-root-user", "--mount"];
const MEGABYTES = 12;

/** Linux lets a user mount a tmpfs that only their own processes see, unless that is switched off. */
export const canMount =
  spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "tmpfs", "/mnt"]).status === 0;

/** A real file system of a few megabytes. It goes away with the test. */
export async function mountSmallDisk() {
  const path = tempDir();
  const script = `mount -t tmpfs -o size=${MEGABYTES}m tmpfs "$0" && echo mounted && exec cat`;
  const holder = spawn("unshare", [...UNSHARE, "sh", "-c", script, path]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  const outside = `/proc/${holder.pid}/root${path}`;
  const ballast = join(outside, "ballast");
  return {
    /** As the processes that are started through `enter` see it. */
    path,
    /** As this process sees it. */
    outside,
    enter: [
      "nsenter",
      `--target=${holder.pid}`,
      "--user",
      "--mount",
      "--preserve-credentials",
      `--wd=${outside}`,
    ],
    fill(): void {
      const file = openSync(ballast, "a");
      try {
        for (let page = 0; page <= MEGABYTES * 256; page++) writeSync(file, Buffer.alloc(4096));
        throw new Error(`${path} is not the small disk`);
      } catch (error) {
        if (codeOf(error) !== "ENOSPC") throw error;
      } finally {
        closeSync(file);
      }
    },
    free: (): void => rmSync(ballast),
  };
}
