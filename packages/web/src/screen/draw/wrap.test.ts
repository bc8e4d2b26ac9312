import fc from "fast-check";
import { expect, it } from "vitest";
import { textWidth, wrap } from "./wrap.js";

it("breaks at spaces and line ends, and marks a cut", () => {
  expect(wrap("one two three\nfour", 10, 45)).toEqual(["one two", "three", "four"]);
  expect(wrap("one two three four", 10, 50, 1)).toEqual(["one two…"]);
});

it("keeps any text inside its column, and loses none unless it is cut", () => {
  const bare = (text: string) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 200 }), (text) => {
      expect(bare(wrap(text, 10, 200).join(""))).toBe(bare(text));
      const lines = wrap(text, 10, 200, 2);
      expect(lines.length).toBeLessThanOrEqual(2);
      for (const line of lines) expect(textWidth(line, 10)).toBeLessThanOrEqual(200.001);
    }),
    { seed: 1 },
  );
});
