import { readFileSync, statSync } from "node:fs";
import { devNull } from "node:os";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter } from "yaml";
import type { z } from "zod";
import { squeeze } from "./conform.js";
import { codeOf, HomieError, messageOf } from "./errors.js";
import { check, type Path } from "./validate.js";
import { readDocument } from "./yaml-document.js";

export const LARGEST_TYPED_FILE_BYTES = 256 * 1024;

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending. Undefined if absent. */
export function readTypedText(path: string): string | undefined {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    // A device or a pipe has no size, and may never end. /dev/null is a usual way to say "no file".
    if (!stats.isFile() && path !== devNull) throw new Error("it is not a file");
    if (stats.size > LARGEST_TYPED_FILE_BYTES) {
      throw new Error(`it is larger than the limit of ${LARGEST_TYPED_FILE_BYTES / 1024} KB`);
    }
    bytes = readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new HomieError("invalid_file", `Cannot read ${path}: ${messageOf(error)}.`);
  }
  return decode(bytes).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

function decode(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  if (mark === "fffe" || mark === "feff")
    return new TextDecoder(mark === "fffe" ? "utf-16le" : "utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Text copied from a chat or a manual may come with its code fence. Line numbers are kept. */
const unfenced = (text: string): string =>
  text.trimStart().startsWith("```") ? text.replace(/^```\w*[ \t]*$/gm, "") : text;

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const wanted = squeeze(String(step));
    const pair = isMap(node)
      ? node.items.find(({ key }) => squeeze(String(isScalar(key) ? key.value : key)) === wanted)
      : undefined;
    const found: unknown = pair ? pair.key : isSeq(node) ? node.items[Number(step)] : undefined;
    if (!isNode(found)) break;
    offset = found.range?.[0] ?? offset;
    node = pair ? pair.value : found;
  }
  return offset;
}

/** Throws `invalid_file` with one `name:line: cause` row per problem. An empty text reads as `{}`. */
export function parseYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  name: string,
): z.output<Schema> {
  const lines = new LineCounter();
  // YAML takes `color: #ff8800` for a comment; nobody means that.
  const source = unfenced(text).replace(/^([^#\n]*colou?r *: +)(#[0-9a-f]{6})\b/gim, '$1"$2"');
  const refuse = (rows: [offset: number, cause: string][]): never => {
    const message = rows.map(
      ([offset, cause]) => `${name}:${Math.max(1, lines.linePos(offset).line)}: ${cause}`,
    );
    throw new HomieError("invalid_file", message.join("\n"));
  };
  const { document, data } = readDocument(source, lines, (offset, cause) => refuse([[offset, cause]]));
  const checked = check(schema, data ?? {});
  return checked.ok
    ? checked.value
    : refuse(checked.problems.map(({ path, message }) => [offsetOf(document, path), message]));
}

export function readYamlFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  const text = readTypedText(path);
  if (text === undefined)
    throw new HomieError("missing_file", `There is no file at ${path}. Check the path.`);
  return parseYaml(text, schema, path);
}
