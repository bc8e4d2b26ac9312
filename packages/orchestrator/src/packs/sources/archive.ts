import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { codeOf, HomieError, messageOf } from "@homie/core";
import { Parser, type ReadEntry } from "tar";
import { downloadTooLarge, invalidPack, LIMITS, pastLimit, sizeText } from "../limits.js";
import { type Entry, keepData, type PackFiles } from "../pack-files.js";
import { harmless } from "../words.js";

const BLOCK_BYTES = 512;
const KINDS: Partial<Record<ReadEntry["type"], Entry["kind"]>> = {
  File: "file",
  OldFile: "file",
  Directory: "folder",
  Link: "link",
  SymbolicLink: "link",
};

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const damaged = (cause: string): HomieError =>
  invalidPack(`It is not a whole .tgz or .tar archive (${harmless(cause, 100)}).`);

function inflate(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes });
  } catch (error) {
    if (codeOf(error) !== "ERR_BUFFER_TOO_LARGE") throw damaged(messageOf(error));
    throw pastLimit("The archive unpacks to too much", sizeText(LIMITS.unpackedBytes));
  }
}

function entriesOf(tar: Buffer): Promise<Entry[]> {
  return new Promise((resolve, reject) => {
    const entries: Entry[] = [];
    const note = (entry: ReadEntry): void => {
      const chunks: Buffer[] = [];
      const { path, size, type } = entry;
      // One more than the limit is enough to be refused for it.
      if (entries.length <= LIMITS.entries)
        entries.push({ path, size, kind: KINDS[type] ?? "special", read: () => Buffer.concat(chunks) });
      entry.on("data", (chunk) => chunks.push(chunk));
    };
    const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry: note });
    parser.on("ignoredEntry", note);
    parser.on("error", (error) => reject(damaged(messageOf(error))));
    parser.on("end", () => resolve(entries));
    parser.end(tar);
  });
}

/** Reads in memory: nothing in an archive ever chooses where a byte is written. */
export async function readArchive(bytes: Buffer): Promise<PackFiles> {
  if (bytes.length > LIMITS.downloadBytes) throw downloadTooLarge();
  const tar = isGzip(bytes) ? inflate(bytes) : bytes;
  // The parser would unpack a second layer by itself, with no limit.
  if (isGzip(tar)) throw damaged("it is compressed twice");
  // Cut between two files, it would read as a smaller pack.
  if (tar.length < 2 * BLOCK_BYTES || tar.subarray(-2 * BLOCK_BYTES).some(Boolean))
    throw damaged("its end is missing");
  return keepData(await entriesOf(tar));
}

export async function readArchiveFile(path: string): Promise<PackFiles> {
  const stats = statSync(path);
  if (!stats.isFile()) throw invalidPack(`${path} is neither a folder nor an archive.`);
  if (stats.size > LIMITS.downloadBytes) throw downloadTooLarge();
  return readArchive(readFileSync(path));
}
