import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Place } from "./places.js";

export async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

/** Returns the hash of what was read. The copy is private, is on the disk, and took no other file's place. */
export async function copyPrivately(from: string, to: string): Promise<string> {
  const hash = createHash("sha256");
  const mode = 0o600 | (statSync(from).mode & 0o100);
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  const file = await open(to, "wx", mode);
  try {
    for await (const chunk of createReadStream(from)) {
      hash.update(chunk as Buffer);
      await file.writeFile(chunk as Buffer);
    }
    await file.sync();
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

/** Links are followed, as Homie follows them when it reads, but never round in a circle. */
export function filesIn(place: Place, above: readonly string[] = []): Place[] {
  const found = statSync(place.path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found?.isFile() ? [place] : [];
  const real = realpathSync(place.path);
  if (above.includes(real)) return [];
  return readdirSync(place.path)
    .sort()
    .flatMap((name) =>
      filesIn({ name: `${place.name}/${name}`, path: join(place.path, name) }, [...above, real]),
    );
}

export function unusedPath(wanted: string): string {
  for (let count = 1; ; count += 1) {
    const path = count > 1 ? `${wanted}.${count}` : wanted;
    if (!existsSync(path)) return path;
  }
}
