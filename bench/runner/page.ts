import { readFileSync, writeFileSync } from "node:fs";
import { byName, goal, measured, written } from "./print.js";
import type { Judged } from "./run-section.js";

const PAGE = new URL("../../docs/performance.md", import.meta.url);
const MISS = "**miss**";
const BLOCK = /<!-- figures: (\S+) -->\n(.*?)<!-- end -->/gs;

const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const cell = (figure: Judged | undefined): string =>
  figure ? measured(figure) + (figure.met === false ? ` ${MISS}` : "") : "";

function table(figures: readonly Judged[]): string {
  const sizes = [...new Set(figures.map(({ entities }) => entities))].sort((a = 0, b = 0) => a - b);
  const unsized = sizes.length > 1 ? "Any home" : "Measured";
  const heads = ["Figure", ...sizes.map((size) => (size ? `${written(size)} entities` : unsized)), "Target"];
  const rows = byName(figures).map((same) => [
    same[0]?.name ?? "",
    ...sizes.map((size) => cell(same.find(({ entities }) => entities === size))),
    same.map(goal).find(Boolean) ?? "",
  ]);
  return [row(heads), `|${"---|".repeat(heads.length)}`, ...rows.map(row)].join("\n");
}

/** Names alone, so that each figure stands once. */
function misses(page: string): string {
  const items = [...page.matchAll(BLOCK)].flatMap(([, section, rows = ""]) =>
    rows
      .split("\n")
      .filter((line) => line.includes(MISS))
      .map((line) => `- \`${section}\`: ${line.split("|")[1]?.trim()}`),
  );
  return items.join("\n") || "Every target below is met.";
}

const fill = (page: string, name: string, text: string): string =>
  page.replace(BLOCK, (block, own) =>
    own === name ? `<!-- figures: ${name} -->\n${text}\n<!-- end -->` : block,
  );

/** Replaces one section's table and the list of misses. A section with no place on the page is given one. */
export function withFigures(page: string, name: string, figures: readonly Judged[]): string {
  const mark = `<!-- figures: ${name} -->`;
  const placed = page.includes(mark) ? page : `${page}\n## \`${name}\`\n\n${mark}\n<!-- end -->\n`;
  const filled = fill(placed, name, table(figures));
  return fill(filled, "misses", misses(filled));
}

export const writeFigures = (name: string, figures: readonly Judged[]): void =>
  writeFileSync(PAGE, withFigures(readFileSync(PAGE, "utf8"), name, figures));
