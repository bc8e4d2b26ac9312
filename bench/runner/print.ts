import type { Figure } from "../figure.js";
import type { Judged, Result } from "./run-section.js";

export const written = (value: number): string =>
  Math.abs(value) >= 100
    ? Math.round(value).toLocaleString("en-US")
    : String(Number(value.toPrecision(Number.isInteger(value) ? 2 : 3)));

const withUnit = (value: number, unit: string): string =>
  `${written(value)}${/^[%×]?$/.test(unit) ? "" : " "}${unit}`;

export const measured = ({ value, unit, detail }: Figure): string =>
  withUnit(value, unit) + (detail ? ` (${detail})` : "");

export function goal({ target }: Figure): string {
  if (!target) return "";
  if ("atLeast" in target) return `≥ ${written(target.atLeast)}`;
  return target.atMost === 0 ? "0" : `≤ ${written(target.atMost)}`;
}

/** The figures of one name, at each size of home, in the order that the names first came. */
export const byName = (figures: readonly Judged[]): Judged[][] =>
  [...new Set(figures.map(({ name }) => name))].map((name) => figures.filter((own) => own.name === name));

function line(figure: Judged): string {
  const { name, met, entities, note = "" } = figure;
  const verdict = met === undefined ? "" : met ? "met" : "MISS";
  const cells = [verdict.padEnd(4), name.padEnd(62), (entities ? `at ${written(entities)}` : "").padEnd(8)];
  return `  ${[...cells, measured(figure).padEnd(22), goal(figure).padEnd(9), note].join(" ")}`.trimEnd();
}

export const printable = (name: string, { figures, failures, seconds }: Result): string =>
  [
    `\n${name} (${seconds} s)`,
    ...byName(figures).flat().map(line),
    ...failures.map((failure) => `  FAILED: ${failure}`),
  ].join("\n");
