import { devNull } from "node:os";
import { LIMITS } from "../limits.js";
import { type Entry, keepData, type PackFiles } from "../pack-files.js";
import { withScratch } from "../scratch.js";
import { runProgram, type Surroundings } from "./program.js";

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "maintenance.auto=false",
  "gc.auto=0",
  // Kept as it arrives, so that its size on disk is the download's.
  "fetch.unpackLimit=1",
].flatMap((setting) => ["-c", setting]);

const KINDS: Record<string, Entry["kind"]> = { "100644": "file", "100755": "file", "120000": "link" };

/** One commit's files, straight from its objects. Nothing is checked out, so no hook, filter or submodule runs. */
export function readRepository(url: string, ref: string, { cwd, env }: Surroundings): Promise<PackFiles> {
  return withScratch(async (folder) => {
    const options = { cwd, env: { ...env, GIT_DIR: folder, GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh" } };
    const git = (...args: string[]): Promise<Buffer> =>
      runProgram("git", [...SETTINGS, ...args], {
        ...options,
        fills: { folder, mostBytes: LIMITS.downloadBytes },
      });
    await git("init", "--quiet", "--bare", "--template=");
    await git("fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", url, ref);
    const rows = (await git("ls-tree", "-r", "-l", "-z", "FETCH_HEAD")).toString().split("\0");
    return keepData(
      rows.filter(Boolean).map((row): Entry => {
        const [mode = "", , id = "", size] = row.slice(0, row.indexOf("\t")).split(/ +/);
        const path = row.slice(row.indexOf("\t") + 1);
        return {
          path,
          kind: KINDS[mode] ?? "special",
          size: Number(size),
          read: () => git("cat-file", "blob", id),
        };
      }),
    );
  });
}
