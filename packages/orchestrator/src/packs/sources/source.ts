import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HomieError, quote, toKey } from "@homie/core";
import type { PackFiles } from "../pack-files.js";
import { download } from "./download.js";
import { isPackFolder, readFolder } from "./folder.js";
import { readRepository } from "./git.js";
import type { Surroundings } from "./program.js";

// A checkout has them at its root. An installed copy has this package one level deeper, under node_modules.
const SHIPPED_FOLDERS = ["../../../../../examples", "../../../../../../examples"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);

const ARCHIVE = /\.(tgz|tar\.gz|tar)$/i;
const GIT =
  /^(?:git\+)?((?:https?|ssh|git|file):\/\/[^#\s]+|\w[\w.-]*@\w[\w.-]*:[^#\s]+)(?:#(\w[\w./+-]*))?$/;
// A name, and perhaps a version, range or tag. Any other spec could make npm read a folder or a repository.
const PACKAGE = /^(?:npm:)?(((?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*)(?:@[\w^~<>=*][\w.^~<>=*| +-]*)?)$/i;

export interface Source {
  /** For people. It has no password. */
  label: string;
  /** Whose word the files are taken on. It stays the same from one version to the next. */
  origin: string;
  fetch(): Promise<PackFiles>;
}

/** The folders of the packs that come with Homie, by short name. */
export function shippedPacks(): Map<string, string> {
  const root = SHIPPED_FOLDERS.find((folder) => existsSync(folder));
  const named = root ? readdirSync(root).map((name) => [name, join(root, name)] as const) : [];
  return new Map(named.filter(([, folder]) => isPackFolder(folder)));
}

function onDisk(path: string): Source {
  return {
    label: path,
    origin: "this machine",
    fetch: async () =>
      statSync(path).isDirectory() ? readFolder(path) : (await import("./archive.js")).readArchiveFile(path),
  };
}

function archiveAt(url: URL): Source {
  return {
    label: url.origin + url.pathname,
    origin: url.origin + url.pathname.replace(/[^/]*$/, ""),
    fetch: async () => (await import("./archive.js")).readArchive(await download(url)),
  };
}

function remote(text: string, around: Surroundings): Source | undefined {
  const url = /^https?:\/\//.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && ARCHIVE.test(url.pathname)) return archiveAt(url);
  const [, repository, ref] = GIT.exec(text) ?? [];
  if (repository) {
    const origin = repository.replace(/\/\/[^/]*@/, "//");
    const fetch = (): Promise<PackFiles> => readRepository(repository, ref ?? "HEAD", around);
    return { label: ref ? `${origin}#${ref}` : origin, origin, fetch };
  }
  const [, spec, name] = PACKAGE.exec(text) ?? [];
  if (!spec || ARCHIVE.test(spec.trim())) return undefined;
  return {
    label: `npm:${spec}`,
    origin: `npm:${name}`,
    fetch: async () => (await import("./npm.js")).readPackage(spec, around),
  };
}

/** In this order: a pack or an archive on disk, one that comes with Homie, a URL, an npm package. */
export function sourceOf(typed: string, around: Surroundings): Source {
  const text = typed.trim();
  const path = resolve(around.cwd, text);
  const stats = text && text.length < 250 ? statSync(path, { throwIfNoEntry: false }) : undefined;
  const shipped = /^[\w -]+$/.test(text) && shippedPacks().get(toKey(text).replaceAll("_", "-"));
  if (shipped && !isPackFolder(path))
    return { label: "Homie's examples", origin: "Homie", fetch: () => readFolder(shipped) };
  const source = stats ? onDisk(path) : remote(text, around);
  if (source) return source;
  throw new HomieError(
    "not_found",
    `There is no folder or file ${quote(text.replace(/\/\/[^/]*@/, "//"))}, and it is no git URL or npm package name.`,
  );
}
