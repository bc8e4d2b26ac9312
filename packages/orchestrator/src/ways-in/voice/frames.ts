import { assertModestJson, HomieError, isRecord } from "@homie/core";

/** One Wyoming event. A payload is audio, which Homie has no use for. */
export interface Frame {
  type: string;
  data: Record<string, unknown>;
}

interface Header extends Frame {
  dataBytes: number;
  payloadBytes: number;
}

/** For each of a frame's three parts: its line of JSON, its data and its payload. */
export const LARGEST_PART_BYTES = 32 * 1024;

const malformed = (why: string): HomieError => new HomieError("invalid_frame", `A Wyoming frame ${why}.`);
const tooLarge = (): HomieError => malformed(`has a part of over ${LARGEST_PART_BYTES} bytes`);

function readObject(bytes: Buffer): Record<string, unknown> {
  const text = bytes.toString("utf8");
  assertModestJson(text, "A Wyoming frame");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw malformed("is not JSON");
  }
  if (!isRecord(value)) throw malformed("is not a JSON object");
  return value;
}

function readLength(value: unknown): number {
  const length = value ?? 0;
  if (typeof length !== "number" || !Number.isInteger(length) || length < 0)
    throw malformed("has a length that is not a count of bytes");
  if (length > LARGEST_PART_BYTES) throw tooLarge();
  return length;
}

function readHeader(line: Buffer): Header {
  const { type, data, data_length, payload_length } = readObject(line);
  if (typeof type !== "string") throw malformed("has no type");
  return {
    type,
    data: isRecord(data) ? data : {},
    dataBytes: readLength(data_length),
    payloadBytes: readLength(payload_length),
  };
}

/** Reads frames from a stream, however it is cut up. After it has thrown, the stream cannot be read on. */
export class FrameReader {
  #unread: Buffer = Buffer.alloc(0);
  #header: Header | undefined;

  push(chunk: Buffer): Frame[] {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    const frames: Frame[] = [];
    for (let frame = this.#next(); frame; frame = this.#next()) frames.push(frame);
    return frames;
  }

  #next(): Frame | undefined {
    if (!this.#header) {
      const end = this.#unread.indexOf("\n");
      if ((end < 0 ? this.#unread.length : end) > LARGEST_PART_BYTES) throw tooLarge();
      if (end < 0) return undefined;
      this.#header = readHeader(this.#take(end + 1));
    }
    const { type, data, dataBytes, payloadBytes } = this.#header;
    if (this.#unread.length < dataBytes + payloadBytes) return undefined;
    this.#header = undefined;
    const more = this.#take(dataBytes + payloadBytes).subarray(0, dataBytes);
    return { type, data: dataBytes > 0 ? { ...data, ...readObject(more) } : data };
  }

  #take(count: number): Buffer {
    const taken = this.#unread.subarray(0, count);
    this.#unread = this.#unread.subarray(count);
    return taken;
  }
}

export function writeFrame({ type, data }: Frame): Buffer {
  const body = Buffer.from(JSON.stringify(data));
  return Buffer.concat([Buffer.from(`${JSON.stringify({ type, data_length: body.length })}\n`), body]);
}
