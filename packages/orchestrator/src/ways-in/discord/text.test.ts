import { seededRandom } from "@homie/core";
import { expect, it } from "vitest";
import { escapeText, fit, splitText } from "./text.js";

it.each([
  ["light.tv_backlight - 5 > 3", "light.tv_backlight - 5 > 3"],
  ["# Big\n> quoted\n-# small\n- # listed", "\\# Big\n\\> quoted\n\\-# small\n- \\# listed"],
  ["**a** _b_ c__d ||e|| `f` ~~g~~", "\\*\\*a\\*\\* \\_b\\_ c\\_\\_d \\|\\|e\\|\\| \\`f\\` \\~\\~g\\~\\~"],
  ["[bank](x) \\<@1> @here", "\\[bank\\](x) \\\\\\<@1> @\u200bhere"],
])("escapes %j", (text, escaped) => {
  expect(escapeText(text)).toBe(escaped);
});

it("splits any text within the limit, losing nothing and breaking no escape or character", () => {
  const random = seededRandom(3);
  for (let round = 0; round < 60; round++) {
    const pieces = ["*", "\\", "😀", "a", ...(round % 2 ? [" ", "\n"] : [])];
    const text = escapeText(
      Array.from({ length: 2500 }, () => pieces[Math.floor(random() * pieces.length)]).join(""),
    );
    const parts = splitText(text);
    expect(parts.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    for (const part of [...parts, fit(text)]) {
      expect(part.length).toBeLessThanOrEqual(2000);
      expect(part.replace(/\\[*\\]/g, "")).toMatch(/^[a😀\s…]*$/u);
    }
  }
});

it("cuts short what would need too many messages", () => {
  const parts = splitText("word ".repeat(10_000));
  expect(parts).toHaveLength(4);
  expect(parts[3]).toMatch(/…$/);
});
