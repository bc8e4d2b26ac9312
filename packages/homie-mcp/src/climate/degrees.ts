import { HomieError, quote } from "@homie/core";
import type { Home } from "../home/home.js";

/** A temperature, or a difference of two, as someone wrote it. With no unit it is in the home's. */
export interface Degrees {
  value: number;
  unit?: Unit;
}

export type Unit = "C" | "F";

const WRITTEN = /^([+-]?\d{1,3}(?:[.,]\d+)?) ?(?:°|º|deg(?:rees?)?)? ?(c|celsius|f|fahrenheit)?$/;

export function parseDegrees(written: string | number): Degrees {
  const plain = String(written).trim().toLowerCase().replace(/[−–]/, "-").replace("℃", "c").replace("℉", "f");
  const [, number, unit] = WRITTEN.exec(plain.replace(/\s+/g, " ")) ?? [];
  if (number === undefined)
    throw new HomieError(
      "invalid_input",
      `${quote(String(written))} is not a temperature. Write it as "20 C" or "68 F".`,
    );
  return {
    value: Number(number.replace(",", ".")),
    unit: unit ? (unit.startsWith("c") ? "C" : "F") : undefined,
  };
}

/** Home Assistant shows every thermostat in this unit, whatever the device's own. */
export const unitOf = (home: Home): Unit => (home.config.unit_system?.temperature === "°F" ? "F" : "C");

export function temperatureIn(wanted: Unit, { value, unit = wanted }: Degrees): number {
  if (unit === wanted) return value;
  return wanted === "F" ? value * 1.8 + 32 : (value - 32) / 1.8;
}

export function differenceIn(wanted: Unit, { value, unit = wanted }: Degrees): number {
  if (unit === wanted) return value;
  return wanted === "F" ? value * 1.8 : value / 1.8;
}
