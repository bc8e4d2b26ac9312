import { existsSync, lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { invalidPack } from "../limits.js";
import { type Entry, isPassedOver, keepData, MANIFEST_FILE, type PackFiles } from "../pack-files.js";

function kindOf(stats: Stats): Entry["kind"] {
  if (stats.isSymbolicLink()) return "link";
  return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "special";
}

function* walk(root: string, within = ""): Generator<Entry> {
  for (const name of readdirSync(join(root, within)).sort()) {
    if (isPassedOver(name)) continue;
    const path = within + name;
    const stats = lstatSync(join(root, path));
    yield { path, kind: kindOf(stats), size: stats.size, read: () => readFileSync(join(root, path)) };
    if (stats.isDirectory()) yield* walk(root, `${path}/`);
  }
}

export const isPackFolder = (folder: string): boolean => existsSync(join(folder, MANIFEST_FILE));

export async function readFolder(folder: string): Promise<PackFiles> {
  if (!isPackFolder(folder)) throw invalidPack(`${folder} has no ${MANIFEST_FILE}, so it is not a pack.`);
  return keepData(walk(folder));
}
