import { clamp, nearestKelvin, parseColor } from "@homie/core";
import { type Entity, readLevels } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import { type Deed, type Doer, deed, isBare, numberOf, percentAfter, stepOf, textsIn } from "./deed.js";

const STEP = 20;
const KELVIN_STEP = 700;
const LOWEST_KELVIN = 1000;
const COLOR_MODES = ["hs", "xy", "rgb", "rgbw", "rgbww"];

const modesOf = (light: Entity): string[] => textsIn(light, "supported_color_modes");
const dims = (light: Entity): boolean =>
  light.state === "unavailable" || modesOf(light).some((mode) => mode !== "onoff" && mode !== "unknown");

function canMake(light: Entity, color: string): boolean {
  const isWhite = /^\d+K$/.test(color) || "kelvin" in parseColor(color);
  return modesOf(light).some((mode) => COLOR_MODES.includes(mode) || (isWhite && mode === "color_temp"));
}

function colored(light: Entity, { fadeSeconds }: Wish, color: string, brightness?: number): Deed | undefined {
  if (!canMake(light, color)) return undefined;
  const values = { color: color.replaceAll("_", " "), value: brightness };
  return {
    attempts: [{ lamp: { color, brightness }, fadeSeconds }],
    result: brightness === undefined ? "color" : "color_level",
    values,
  };
}

function warmed(light: Entity, wish: Wish): Deed | undefined {
  const step = stepOf(wish, KELVIN_STEP);
  if (step === undefined || (wish.amount && wish.amount.unit !== "kelvin")) return undefined;
  const now = readLevels(light).color;
  const [warmest, coolest] = [
    numberOf(light, "min_color_temp_kelvin") ?? 2000,
    numberOf(light, "max_color_temp_kelvin") ?? 6500,
  ];
  const kelvin = clamp(
    (now ? nearestKelvin(now, warmest, coolest) : (warmest + coolest) / 2) - step,
    warmest,
    coolest,
  );
  const made = colored(light, wish, `${Math.round(kelvin)}K`);
  return made && { ...made, lastResort: light.state !== "on" };
}

/** Dimming never switches a lamp on or off. Brightening switches lamps on only when those that are on can give no more. */
function dimmed(light: Entity, wish: Wish): Deed | undefined {
  const now = readLevels(light).brightness ?? 0;
  const brightness = percentAfter(wish, now, STEP, 1);
  if (brightness === undefined) return undefined;
  if (wish.verb === "down" && now === 0) return { ...deed("off", "turn_off"), lastResort: true };
  if (wish.verb === "up" && !wish.amount && (now === 0 || !dims(light)))
    return { ...deed("on", "turn_on"), lastResort: true };
  if (brightness === 0) return switched(light, { ...wish, verb: "off" });
  if (!dims(light)) return brightness === 100 ? deed("on", "turn_on") : undefined;
  const attempts = [{ lamp: { brightness }, fadeSeconds: wish.fadeSeconds }];
  return {
    attempts,
    result: "level",
    values: { value: brightness },
    shows: "brightness",
    lastResort: wish.verb === "up" && now >= 100,
  };
}

function switched(light: Entity, { verb, fadeSeconds }: Wish): Deed {
  if (fadeSeconds && dims(light))
    return { attempts: [{ lamp: { brightness: verb === "on" ? 100 : 0 }, fadeSeconds }], result: verb };
  return deed(verb, `turn_${verb}`);
}

export const light: Doer = (entity, wish) => {
  const { verb, property, amount, color } = wish;
  if (isBare(wish) && (verb === "on" || verb === "off")) return switched(entity, wish);
  if (isBare(wish) && verb === "toggle")
    return switched(entity, { ...wish, verb: entity.state === "on" ? "off" : "on" });
  if (verb === "set" && color)
    return (amount?.unit ?? "percent") === "percent" && !amount?.relative
      ? colored(entity, wish, color, amount?.value)
      : undefined;
  const isKelvin = amount?.unit === "kelvin" || (!amount?.unit && (amount?.value ?? 0) >= LOWEST_KELVIN);
  if (verb === "set" && isKelvin && property !== "brightness" && !amount?.relative)
    return colored(entity, wish, `${amount?.value}K`);
  if (property === "warmth") return warmed(entity, wish);
  return (property ?? "brightness") === "brightness" ? dimmed(entity, wish) : undefined;
};
