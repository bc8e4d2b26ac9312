import { z } from "zod";
import { parseColor } from "./colors.js";
import { codeOf, messageOf } from "./errors.js";
import { parseDurationMs, parsePercent, parseTimeOfDay } from "./units.js";

/** A zod transform from a parser that throws a `HomieError`; the error's code and words are kept. */
export const readWith =
  <In, Out>(parse: (value: In) => Out) =>
  (value: In, context: z.core.$RefinementCtx<In>): Out => {
    try {
      return parse(value);
    } catch (error) {
      context.addIssue({
        code: "custom",
        message: messageOf(error),
        input: value,
        params: { code: codeOf(error) },
      });
      return z.NEVER;
    }
  };

// For files. A tool's schema may not hold a union, so tools declare a string or a number.
const scalar = z.union([z.string(), z.number()], "must be text or a number.");

export const durationMsField = scalar.transform(readWith(parseDurationMs));
export const percentField = scalar.transform(readWith(parsePercent));
export const minuteOfDayField = scalar.transform(readWith(parseTimeOfDay));
export const colorField = scalar.transform(readWith(parseColor));
