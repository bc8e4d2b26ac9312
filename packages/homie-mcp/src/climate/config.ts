import { percentField, readWith } from "@homie/core";
import { z } from "zod";
import { parseDegrees, temperatureIn } from "./degrees.js";

const degreesField = z
  .union([z.string(), z.number()], 'must be a temperature, such as "20 C".')
  .transform(readWith(parseDegrees));

// No room is kept at 40 °C, or at 39 °F.
const FAHRENHEIT_FROM = 40;

const temperatureField = degreesField.transform(({ value, unit }) => ({
  value,
  unit: unit ?? (value < FAHRENHEIT_FROM ? ("C" as const) : ("F" as const)),
}));

export const climateSection = z
  .strictObject({
    lowest: temperatureField.prefault("16 C"),
    highest: temperatureField.prefault("26 C"),
    /** From the set point that a run found. */
    largest_step: degreesField.refine(({ value }) => value >= 0, "must be 0 or more.").prefault("3 C"),
    max_fan_speed: percentField.default(80),
  })
  .refine(
    ({ lowest, highest }) => temperatureIn("C", lowest) <= temperatureIn("C", highest),
    "has its lowest temperature above its highest. Give both.",
  )
  .prefault({});

export type ClimateConfig = z.output<typeof climateSection>;
