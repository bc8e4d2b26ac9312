import { createReadStream, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { HomieError } from "@homie/core";
import { LIMITS } from "../config.js";
import type { ImportReport } from "../log/import.js";
import { logFilesIn } from "../log/mirror.js";
import { importOperation } from "../operations/owner.js";
import { type Client, call } from "./client.js";

// A batch may end with one row more, and must still fit in a request.
const BATCH_BYTES = LIMITS.bodyBytes / 4;
const LONGEST_ROW_BYTES = LIMITS.bodyBytes / 2;

function filesAt(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  const files = found?.isDirectory() ? logFilesIn(path) : found ? [path] : [];
  if (files.length > 0) return files;
  throw new HomieError(
    "missing_file",
    `There is no switchboard log at ${path}. Give a .jsonl file, or the folder that holds them.`,
  );
}

/** Sends files of any size, in order, a batch at a time. */
export async function importFiles(client: Client, paths: readonly string[]): Promise<ImportReport> {
  const total: ImportReport = { imported: 0, skipped: 0, problems: [] };
  for (const file of paths.flatMap(filesAt)) {
    let rows: string[] = [];
    let bytes = 0;
    let linesSent = 0;
    const refuse = (line: number, message: string): number =>
      total.problems.push({ line: linesSent + line, message: `${message} (${file})` });
    const send = async (): Promise<void> => {
      const jsonl = rows.join("\n");
      if (jsonl.trim() !== "") {
        const report = await call<ImportReport & Record<string, unknown>>(client, importOperation, { jsonl });
        total.imported += report.imported;
        total.skipped += report.skipped;
        for (const { line, message } of report.problems) refuse(line, message);
      }
      linesSent += rows.length;
      [rows, bytes] = [[], 0];
    };
    for await (const row of createInterface({
      input: createReadStream(file),
      crlfDelay: Number.POSITIVE_INFINITY,
    })) {
      const rowBytes = Buffer.byteLength(JSON.stringify(row));
      rows.push(rowBytes > LONGEST_ROW_BYTES ? "" : row);
      if (rowBytes > LONGEST_ROW_BYTES) refuse(rows.length, "This is too long to be a row of the log.");
      bytes += rowBytes;
      if (bytes >= BATCH_BYTES) await send();
    }
    await send();
  }
  return total;
}
