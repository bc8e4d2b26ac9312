import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { writeFigures } from "./runner/page.js";
import { printable } from "./runner/print.js";
import { type Result, runSection } from "./runner/run-section.js";
import { SECTIONS, type Section } from "./runner/sections.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: "boolean" }, write: { type: "boolean" }, entities: { type: "string" } },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const known = SECTIONS.map(({ name }) => name);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) refuse(`There is no benchmark named "${unknown}". Choose from: ${known.join(", ")}.`);
if (values.entities && !/^[1-9]\d*$/.test(values.entities)) refuse("--entities takes a whole number.");
if (values.entities && values.write) refuse("--write needs every size of home. Leave out --entities.");

const chosen = SECTIONS.filter(({ name }) => positionals.length === 0 || positionals.includes(name)).map(
  (section) =>
    values.entities && section.sizes ? { ...section, sizes: [Number(values.entities)] } : section,
);
const results: Record<string, Result> = {};

async function runInTurn(queue: Section[]): Promise<void> {
  for (let section = queue.shift(); section; section = queue.shift()) {
    const result = await runSection(section);
    results[section.name] = result;
    if (!values.json) console.log(printable(section.name, result));
    if (values.write && result.failures.length === 0 && result.figures.length > 0)
      writeFigures(section.name, result.figures);
  }
}

if (!values.json) console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
await runInTurn(chosen.filter(({ sharesMachine }) => !sharesMachine));
const sharing = chosen.filter(({ sharesMachine }) => sharesMachine);
// One more than there are cores, as some of them mostly wait.
await Promise.all(Array.from({ length: cpus().length + 1 }, () => runInTurn(sharing)));

const all = Object.entries(results);
const failed = all.flatMap(([name, { failures }]) => (failures.length > 0 ? name : []));
const misses = all.flatMap(([, { figures }]) => figures).filter(({ met }) => met === false).length;
if (values.json) console.log(JSON.stringify(results, null, 2));
else console.log(`\nTargets missed: ${misses}. It took ${(performance.now() / 60_000).toFixed(1)} minutes.`);
if (failed.length > 0) {
  console.error(
    `Failed: ${failed.join(", ")}.${values.write ? " Their rows on the page are as before." : ""}`,
  );
  process.exitCode = 1;
}
