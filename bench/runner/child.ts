// One section at one size of home. The process must then end by itself.
import type { Figure } from "../figure.js";

const LINGER_MS = 5000;

const [name, entities] = process.argv.slice(2);
const section = (await import(`../${name}.bench.js`)) as { default: (entities: number) => Promise<Figure[]> };
const figures = await section.default(Number(entities));
process.send?.(figures, () => process.disconnect());
setTimeout(() => {
  console.error(`It left these open: ${process.getActiveResourcesInfo().join(", ")}.`);
  process.exit(1);
}, LINGER_MS).unref();
