import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, HomieError, inspectStore, quote } from "@homie/core";
import { z } from "zod";
import { hashOf } from "./files.js";
import { STORE_NAME } from "./places.js";

export const MANIFEST = "homie-backup.json";

const staysInside = (name: string): boolean =>
  name.split(/[/\\]/).every((part) => !["", ".", ".."].includes(part));

const manifestSchema = z.object({
  version: z.literal(1),
  homie: z.string(),
  made_at: z.iso.datetime(),
  /** The SHA-256 of each. */
  files: z.record(z.string().refine(staysInside), z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

function readManifest(folder: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), "utf8")));
  } catch {
    throw new HomieError(
      "invalid_backup",
      `${folder} is not a backup that this Homie can read: its ${MANIFEST} is missing, broken or of a newer Homie. Name a folder that "homie backup" made.`,
    );
  }
}

export function verifyStoreCopy(path: string): void {
  try {
    if (inspectStore(path, { thorough: true }) !== undefined) return;
  } catch (error) {
    if (codeOf(error) !== "store_damaged") throw error;
  }
  throw new HomieError(
    "invalid_backup",
    `The backup ${path} is damaged: it is not a whole store of Homie's. Nothing was changed. Use another backup.`,
  );
}

/** Reads every file back, and every page of the store. */
export async function verifyBackup(folder: string): Promise<Manifest> {
  const manifest = readManifest(folder);
  for (const [name, hash] of Object.entries(manifest.files)) {
    if ((await hashOf(join(folder, name)).catch(() => undefined)) !== hash)
      throw new HomieError(
        "invalid_backup",
        `The backup ${folder} is damaged: ${quote(name)} is missing or has changed. Use another backup.`,
      );
  }
  if (STORE_NAME in manifest.files) verifyStoreCopy(join(folder, STORE_NAME));
  return manifest;
}
