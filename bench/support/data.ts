import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type HomeFile, readHomeFile } from "@homie/simulator";

/** Published homes and sentences, which are not part of Homie. */
export const OUTSIDE_DATA = fileURLToPath(new URL("../../../shared/data/", import.meta.url));
/** The published home of 453 entities. */
export const ENORMOUS_HOME = "voicebench-enormous";

export function hasOutsideData(): boolean {
  const isThere = existsSync(`${OUTSIDE_DATA}homes`);
  if (!isThere)
    console.error("Skipped: it reads homes and sentences from ../shared/data, which is not there.");
  return isThere;
}

export const rowsOf = <Row>(set: string): Row[] =>
  readFileSync(`${OUTSIDE_DATA}${set}.jsonl`, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Row);

export const publishedHome = (name: string): HomeFile => ({
  ...readHomeFile(`${OUTSIDE_DATA}homes/${name}.json`),
  expose: "all",
});
