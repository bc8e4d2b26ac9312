import { HomieError, seconds } from "@homie/core";

const [KB, MB] = [1024, 1024 * 1024];

export const LIMITS = {
  /** An archive, or what git or npm fetches. */
  downloadBytes: 10 * MB,
  unpackedBytes: 20 * MB,
  /** Files and folders, kept or not. */
  entries: 1000,
  folderDepth: 8,
  keptFiles: 100,
  keptBytes: 512 * KB,
  fileBytes: 64 * KB,
  agents: 5,
  /** Names, phrases and what reactions listen for. Every request is compared with these. */
  phrases: 100,
  /** Each is checked again, under each variation, whenever Homie starts. */
  cues: 1000,
  packs: 50,
  fetchMs: seconds(60),
} as const;

export const sizeText = (bytes: number): string => (bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`);

export const invalidPack = (message: string): HomieError => new HomieError("invalid_pack", message);

export const pastLimit = (what: string, limit: string): HomieError =>
  new HomieError("too_large", `${what}: the limit for a pack is ${limit}.`);

export const downloadTooLarge = (): HomieError =>
  pastLimit("The source is too large", sizeText(LIMITS.downloadBytes));
