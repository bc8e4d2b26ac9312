// FUZZ_TIMES=100 FUZZ_SEED=7 npx vitest run test/fuzz --testTimeout 0  searches for longer, and elsewhere.
import { HomieError } from "@homie/core";
import fc from "fast-check";
import { expect, test } from "vitest";

const TIMES = Number(process.env.FUZZ_TIMES ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const LONGEST_MESSAGE = 4000;

export const runs = (count: number) => ({ seed: SEED, numRuns: Math.ceil(count * TIMES) });

export function fuzz<T>(
  name: string,
  count: number,
  input: fc.Arbitrary<T>,
  holds: (value: T) => void,
): void {
  test(`${name}, in ${runs(count).numRuns} cases`, () =>
    fc.assert(
      fc.property(input, (value) => {
        holds(value);
      }),
      runs(count),
    ));
}

/** The words of a program that has tripped, where a person should have been told the cause. */
const TRIPPED =
  /Cannot read prop|is not (a function|iterable|defined)|call stack|Invalid (time value|regular|array|key in|input$)|\[object |native code|SQLITE|constraint failed|Cannot convert|cannot be bound/;

/** `input` may hold the very words that would otherwise give a fault away. */
export function expectPlainWords(message: string, input: unknown = ""): void {
  expect(message).not.toMatch(TRIPPED);
  for (const word of ["NaN", "undefined", "Infinity"])
    if (!String(JSON.stringify(input)).toLowerCase().includes(word.slice(0, 3).toLowerCase()))
      expect(message).not.toMatch(new RegExp(`\\b${word}\\b`));
}

/** What a parser gives, with no number in it that is not finite. Undefined if it refused as it should. */
export function attempt<T>(parse: () => T, input?: unknown): T | undefined {
  let value: T;
  try {
    value = parse();
  } catch (error) {
    if (!(error instanceof HomieError)) throw error;
    expect(error.code).not.toBe("internal");
    expect(error.message.length).toBeLessThan(LONGEST_MESSAGE);
    expectPlainWords(error.message, input);
    return undefined;
  }
  expectFinite(value);
  return value;
}

export function expectFinite(value: unknown, path = "the result"): void {
  if (typeof value === "number" && !Number.isFinite(value)) expect.fail(`${path} is ${value}`);
  if (typeof value === "object" && value !== null)
    for (const [key, inner] of Object.entries(value)) expectFinite(inner, `${path}.${key}`);
}
