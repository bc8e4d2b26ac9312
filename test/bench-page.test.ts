import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { withFigures } from "../bench/runner/page.js";
import { SECTIONS } from "../bench/runner/sections.js";

const block = (name: string, text: string) => `<!-- figures: ${name} -->\n${text}\n<!-- end -->`;
const PAGE = [block("misses", ""), "A method.", block("start", "old"), block("sound", "kept")].join("\n\n");
const ready = (entities: number, value: number) => ({
  name: "Ready",
  unit: "ms",
  target: { atMost: 1500 },
  met: value <= 1500,
  entities,
  value,
});

describe("the page of figures", () => {
  it("has one section's table replaced, with a column for each size and the misses marked", () => {
    const table = [
      "| Figure | 282 entities | 2,820 entities | Target |",
      "|---|---|---|---|",
      "| Ready | 900 ms | 1,600 ms **miss** | ≤ 1,500 |",
    ];
    expect(withFigures(PAGE, "start", [ready(282, 900.2), ready(2820, 1600)])).toBe(
      [
        block("misses", "- `start`: Ready"),
        "A method.",
        block("start", table.join("\n")),
        block("sound", "kept"),
      ].join("\n\n"),
    );
  });

  it("lists a miss until its own section has met the target", () => {
    const missed = withFigures(PAGE, "start", [ready(282, 1600)]);
    expect(withFigures(missed, "sound", [ready(282, 1)])).toContain("- `start`: Ready");
    expect(withFigures(missed, "start", [ready(282, 1)])).not.toContain("- `start`");
  });

  it("has a place for every section", () => {
    const page = readFileSync(new URL("../docs/performance.md", import.meta.url), "utf8");
    expect(SECTIONS.filter(({ name }) => !page.includes(`<!-- figures: ${name} -->`))).toEqual([]);
  });
});
