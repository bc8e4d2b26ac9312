import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseYaml, readTypedText } from "@homie/core";
import { Library } from "@homie/experiences";
import { readEnvironment } from "@homie/mcp";
import { expect, test } from "vitest";
import { z } from "zod";
import { tempDir } from "#test/support/temp-dir.js";
import { DEEPEST_NESTING, MOST_VALUES } from "../../packages/core/src/json.js";
import { LARGEST_TYPED_FILE_BYTES } from "../../packages/core/src/typed-file.js";
import { MOST_ALIASES } from "../../packages/core/src/yaml-document.js";
import { MOST_FILES } from "../../packages/experiences/src/library.js";

const read = (text: string): unknown => parseYaml(text, z.unknown(), "mine.yaml");
const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const nested = (levels: number): string => `${"[".repeat(levels)}${"]".repeat(levels)}`;
const TOO_DEEP = `the limit is ${DEEPEST_NESTING} levels`;

test.for([
  ["one level too many", nested(DEEPEST_NESTING + 1), TOO_DEEP],
  ["more levels than the stack holds", nested(15_000), TOO_DEEP],
  ["a value that contains itself", "a: &a [*a, *a]", TOO_DEEP],
  [
    "aliases that multiply",
    lines(
      9,
      (at) =>
        `a${at}: &a${at} [${
          at
            ? Array(9)
                .fill(`*a${at - 1}`)
                .join()
            : "x"
        }]`,
    ),
    "alias",
  ],
  [
    "a large value repeated by alias",
    `a: &a [${"1,".repeat(1000)}]\nb: [${"*a,".repeat(30)}]`,
    `the limit is ${MOST_VALUES}`,
  ],
  [
    "too many aliases",
    lines(MOST_ALIASES + 1, (at) => `a${at}: [&a${at} 1, *a${at}]`),
    `the limit is ${MOST_ALIASES}`,
  ],
  ["too many values", `[${"1,".repeat(120_000)}]`, `the limit is ${MOST_VALUES}`],
  ["keys within keys", `${"{".repeat(30)}${"}".repeat(30)}`, "A key must be plain text"],
  ["two documents", "a: 1\n---\nb: 2", "one document"],
] as const)("YAML with %s is refused", ([, text, cause]) => {
  expect(() => read(text)).toThrow(new RegExp(`^mine\\.yaml:\\d+: .*${cause}`));
});

test("YAML at the limits is read, aliases and all", () => {
  expect(read(nested(DEEPEST_NESTING))).toEqual(JSON.parse(nested(DEEPEST_NESTING)));
  expect(read("a: &warm {color: amber}\nb: *warm")).toEqual({ a: { color: "amber" }, b: { color: "amber" } });
  expect(Object.keys(read(lines(MOST_VALUES, (at) => `k${at}: 1`)) as object)).toHaveLength(MOST_VALUES);
});

test("a .env of the largest size is read, and one byte more or a folder is refused", () => {
  const folder = tempDir();
  const write = (bytes: number) => writeFileSync(join(folder, ".env"), "HA_TOKEN=a".padEnd(bytes, "\n"));
  write(LARGEST_TYPED_FILE_BYTES);
  expect(readEnvironment({}, folder)).toEqual({ HA_TOKEN: "a" });
  write(LARGEST_TYPED_FILE_BYTES + 1);
  expect(() => readEnvironment({}, folder)).toThrow("larger than the limit");
  expect(() => readTypedText(folder)).toThrow("not a file");
});

test("experience files past the limit are named, and the built-in ones still load", () => {
  const folder = tempDir();
  for (let count = 0; count <= MOST_FILES; count += 1)
    writeFileSync(join(folder, `${1000 + count}.yaml`), "");
  const { experiences, broken } = new Library(folder).read();
  expect(broken.filter(({ problem }) => problem.includes(`limit is ${MOST_FILES} files`))).toHaveLength(1);
  expect(experiences.map(({ id }) => id)).toContain("good_morning");
});
