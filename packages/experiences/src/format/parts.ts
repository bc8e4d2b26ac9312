import { SENSES } from "../plan.js";
import type { Parts } from "./experience.js";

export interface SensePart {
  sense: string;
  /** Where it stands in its phase or reaction. */
  path: readonly string[];
  part: NonNullable<Parts["sound"]>;
}

/** The parts that a phase or a reaction has, the basic senses' first. */
export function partsOf(section: Parts): SensePart[] {
  return [
    ...SENSES.flatMap((sense) => {
      const part = section[sense];
      return part ? { sense, path: [sense], part } : [];
    }),
    ...Object.entries(section.with ?? {}).map(([sense, part]) => ({ sense, path: ["with", sense], part })),
  ];
}
