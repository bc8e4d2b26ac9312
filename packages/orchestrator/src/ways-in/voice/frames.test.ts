import { codeOf, HomieError, isRecord } from "@homie/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FrameReader, LARGEST_PART_BYTES, writeFrame } from "./frames.js";

const SEEDED = { seed: 7, numRuns: 400 };
const frames = fc.array(
  fc.record({ type: fc.string(), data: fc.record({ text: fc.string({ unit: "grapheme" }) }) }),
  { minLength: 1, maxLength: 4 },
);

function readInPieces(bytes: Buffer, size: number) {
  const reader = new FrameReader();
  const read = [];
  for (let from = 0; from < bytes.length; from += size)
    read.push(...reader.push(bytes.subarray(from, from + size)));
  return read;
}

test("frames read the same however the stream is cut", () => {
  fc.assert(
    fc.property(frames, fc.integer({ min: 1, max: 80 }), (sent, size) => {
      expect(readInPieces(Buffer.concat(sent.map(writeFrame)), size)).toEqual(sent);
    }),
    SEEDED,
  );
});

test("a damaged stream gives whole frames or a clear error, and nothing else", () => {
  const damage = fc.array(
    fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('\n"{}[]-.e09\0\xff', "latin1"))),
    { maxLength: 5 },
  );
  fc.assert(
    fc.property(frames, damage, (sent, changes) => {
      const bytes = Buffer.concat(sent.map(writeFrame));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      let outcomes: string[];
      try {
        outcomes = readInPieces(bytes, 16).map(({ type, data }) => `${typeof type} ${isRecord(data)}`);
      } catch (error) {
        outcomes = [codeOf(error)];
      }
      for (const outcome of outcomes) expect(["string true", "invalid_frame"]).toContain(outcome);
    }),
    SEEDED,
  );
});

test("data in the line is merged with data after it, and a payload is passed over", () => {
  const stream =
    '{"type":"a","data":{"x":1},"data_length":7,"payload_length":3}\n{"y":2}\n\n\n{"type":"b"}\n';
  expect(readInPieces(Buffer.from(stream), 5)).toEqual([
    { type: "a", data: { x: 1, y: 2 } },
    { type: "b", data: {} },
  ]);
});

test.for([
  ["a line with no end", "x".repeat(LARGEST_PART_BYTES + 1)],
  ["too much data", `{"type":"a","data_length":${LARGEST_PART_BYTES + 1}}\n`],
  ["too large a payload", '{"type":"a","payload_length":1e12}\n'],
  ["a negative length", '{"type":"a","data_length":-1}\n'],
  ["an HTTP request", "POST / HTTP/1.1\r\n"],
  ["a list", "[]\n"],
] as const)("refuses %s at once", ([, text]) => {
  expect(() => new FrameReader().push(Buffer.from(text))).toThrow(HomieError);
});
