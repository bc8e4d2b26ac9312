import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Figure } from "./figure.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { json: { type: "boolean" } } });
const known = readdirSync(new URL(".", import.meta.url)).flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark named "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const isMet = ({ value, target }: Figure): boolean | undefined =>
  target && ("atMost" in target ? value <= target.atMost : value >= target.atLeast);
const round = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(3)));

function row(figure: Figure): string {
  const { name, value, unit, target, note } = figure;
  const verdict = target ? (isMet(figure) ? "met " : "MISS") : "    ";
  const goal = target
    ? "atMost" in target
      ? `≤ ${round(target.atMost)}`
      : `≥ ${round(target.atLeast)}`
    : "";
  return `  ${verdict} ${name.padEnd(62)} ${`${round(value)} ${unit}`.padEnd(16)} ${goal.padEnd(9)} ${note ?? ""}`.trimEnd();
}

const results: Record<string, (Figure & { met?: boolean })[]> = {};
if (!values.json) console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of positionals.length ? positionals : known) {
  if (!values.json) console.log(`\n${name}`);
  const bench = (await import(`./${name}.bench.js`)) as { default: () => Promise<Figure[]> };
  const figures = await bench.default();
  results[name] = figures.map((figure) => ({ ...figure, met: isMet(figure) }));
  if (!values.json) console.log(figures.map(row).join("\n"));
}
if (values.json) console.log(JSON.stringify(results, null, 2));
// A handle that a benchmark left open must not hold up the command.
process.stdout.write("", () => process.exit());
