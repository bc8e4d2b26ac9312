import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const FOLDER = new URL("fixtures/", import.meta.url);

export const fixtureOf = (format: number) => ({
  store: fileURLToPath(new URL(`format-${format}.db`, FOLDER)),
  keepsakes: fileURLToPath(new URL(`format-${format}.json`, FOLDER)),
});

export const keptFormats = (): number[] =>
  readdirSync(FOLDER).flatMap((name) => /^format-(\d+)\.db$/.exec(name)?.slice(1).map(Number) ?? []);
