import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { quote } from "@homie/core";
import { invalidPack, LIMITS, pastLimit, sizeText } from "./limits.js";

export const MANIFEST_FILE = "homie-pack.yaml";

const KEPT =
  /^(?:homie-pack\.yaml|(?:readme|licen[cs]e)\.md|(?:experiences|agents|sequences)\/[^/]+\.(?:ya?ml|md))$/i;
const PORTABLE =
  /^(?:[a-z]+\/)?(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._'()&+,-]{0,59}$/iu;

/** One thing in a folder, an archive or a commit. */
export interface Entry {
  /** With forward slashes, as the source wrote it. */
  path: string;
  kind: "file" | "folder" | "link" | "special";
  size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}

/** By path within the pack. */
export type PackFiles = ReadonlyMap<string, Uint8Array>;

/** Such as `.git`: no part of a pack, and not looked into. */
export const isPassedOver = (name: string): boolean =>
  name.startsWith(".") || name === "node_modules" || name === "__MACOSX";

function stepsOf(path: string): string[] {
  const steps = path.split("/").filter((step) => step !== "" && step !== ".");
  if (/^\/|^[a-z]:|\\|\p{Cc}/iu.test(path) || steps.includes(".."))
    throw invalidPack(`The path ${quote(path)} could lead outside the pack.`);
  if (steps.length > LIMITS.folderDepth)
    throw pastLimit(`${quote(path)} is nested too deeply`, `${LIMITS.folderDepth} levels`);
  return steps;
}

/** Stops at the first entry that is refused, so a huge folder is not walked to its end. */
function filesAmong(entries: Iterable<Entry>): Entry[] {
  const files: Entry[] = [];
  let count = 0;
  for (const entry of entries) {
    if (++count > LIMITS.entries) throw pastLimit("There are too many files", `${LIMITS.entries}`);
    const steps = stepsOf(entry.path);
    if (steps.some(isPassedOver) || entry.kind === "folder") continue;
    if (entry.kind !== "file")
      throw invalidPack(
        `${quote(entry.path)} is ${entry.kind === "link" ? "a link" : "not a plain file"}. A pack holds only plain files.`,
      );
    files.push({ ...entry, path: steps.join("/") });
  }
  return files;
}

/** An archive from npm or a code host has everything in one folder. */
function rootOf(files: readonly Entry[]): string {
  const top = `${files[0]?.path.split("/")[0]}/`;
  const root = files.every(({ path }) => path.startsWith(top)) ? top : "";
  if (files.some(({ path }) => path === root + MANIFEST_FILE)) return root;
  throw invalidPack(`It has no ${MANIFEST_FILE} at its top, so it is not a pack.`);
}

/** The manifest, YAML and Markdown that make the pack. Nothing else is even read. */
export async function keepData(entries: Iterable<Entry>): Promise<PackFiles> {
  const files = filesAmong(entries);
  const root = rootOf(files);
  const kept = files
    .map((file) => ({ ...file, path: file.path.slice(root.length) }))
    .filter(({ path }) => KEPT.test(path));
  if (kept.length > LIMITS.keptFiles)
    throw pastLimit("There are too many YAML and Markdown files", `${LIMITS.keptFiles}`);
  if (kept.reduce((sum, { size }) => sum + size, 0) > LIMITS.keptBytes)
    throw pastLimit("Its YAML and Markdown are too large", `${sizeText(LIMITS.keptBytes)} in all`);

  const seen = new Set<string>();
  for (const { path, size } of kept) {
    if (size > LIMITS.fileBytes)
      throw pastLimit(`${quote(path)} is too large`, `${sizeText(LIMITS.fileBytes)} a file`);
    if (!PORTABLE.test(path))
      throw invalidPack(`Rename ${quote(path)}: use up to 60 letters, digits, dashes and dots.`);
    // Some file systems would write the two to one file.
    const folded = path.normalize("NFC").toLowerCase();
    if (seen.has(folded)) throw invalidPack(`It has ${quote(path)} twice.`);
    seen.add(folded);
  }
  const contents = new Map<string, Uint8Array>();
  for (const file of kept)
    contents.set(
      file.path.replace(/^\w+\//, (folder) => folder.toLowerCase()),
      await file.read(),
    );
  return contents;
}

export function writeFiles(folder: string, files: PackFiles): void {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, { flag: "wx", flush: true });
  }
}
