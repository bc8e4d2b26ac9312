import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** Where the web package's build is. */
export const pagesFolder = (): string =>
  join(dirname(createRequire(import.meta.url).resolve("@homie/web/package.json")), "dist");

/** A built file, or undefined if there is none. `name` must be safe to join to a path. */
export async function pageFile(
  name: string,
  acceptEncoding: string | undefined,
): Promise<{ body: Uint8Array<ArrayBuffer>; headers: Record<string, string> } | undefined> {
  const type = TYPES[extname(name)];
  const bytes = type && (await readFile(join(pagesFolder(), name)).catch(() => undefined));
  if (!bytes) return undefined;
  const headers = { "content-type": type, vary: "accept-encoding" };
  if (!type.startsWith("text/") || !acceptEncoding?.includes("gzip")) return { body: bytes, headers };
  return { body: await promisify(gzip)(bytes), headers: { ...headers, "content-encoding": "gzip" } };
}
