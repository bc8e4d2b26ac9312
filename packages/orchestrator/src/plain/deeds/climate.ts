import type { Entity } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import {
  type Deed,
  type Doer,
  deed,
  isBare,
  numberOf,
  percentAfter,
  setting,
  stepOf,
  textsIn,
} from "./deed.js";

const [HUMIDITY_STEP, FAN_STEP] = [5, 25];

export function switched(entity: Entity, wish: Wish): Deed | undefined {
  const { verb } = wish;
  if (!isBare(wish) || wish.fadeSeconds) return undefined;
  if (verb === "on" || verb === "start" || (verb === "toggle" && entity.state === "off"))
    return deed("on", "turn_on");
  return verb === "off" || verb === "stop" || verb === "toggle" ? deed("off", "turn_off") : undefined;
}

function humidity(entity: Entity, wish: Wish): Deed | undefined {
  const value = percentAfter(wish, numberOf(entity, "humidity") ?? 50, HUMIDITY_STEP);
  return value === undefined ? undefined : setting("humidity", "set_humidity", "humidity", value);
}

function temperature(entity: Entity, wish: Wish, fahrenheit: boolean): Deed | undefined {
  const { verb, amount, property = "temperature", kinds = [] } = wish;
  if (
    !["temperature", "warmth"].includes(property) ||
    (amount?.unit ?? "degree") !== "degree" ||
    wish.color ||
    wish.fadeSeconds
  )
    return undefined;
  if (verb === "set")
    return amount && !amount.relative
      ? setting("temperature", "set_temperature", "temperature", amount.value)
      : undefined;
  // People who turn the air conditioning "up" disagree about which way that is.
  if (kinds.includes("cooling") && !wish.property && !amount) return undefined;
  const step = stepOf(wish, fahrenheit ? 2 : 1);
  if (step === undefined) return undefined;
  const [now, low, high] = ["temperature", "target_temp_low", "target_temp_high"].map((name) =>
    numberOf(entity, name),
  );
  if (now !== undefined) return setting("temperature", "set_temperature", "temperature", now + step);
  if (low === undefined || high === undefined) return undefined;
  const input = { low: low + step, high: high + step };
  return { result: "range", values: input, attempts: [{ action: "set_temperature_range", input }] };
}

export const climate: Doer = (entity, wish, { fahrenheit }) => {
  if (wish.property === "humidity") return humidity(entity, wish);
  const modes = textsIn(entity, "hvac_modes");
  const wanted = wish.kinds?.includes("heating")
    ? "heat"
    : wish.kinds?.includes("cooling")
      ? "cool"
      : undefined;
  if (wanted && modes.length > 0 && !modes.some((mode) => mode.includes(wanted) || mode === "auto"))
    return undefined;
  const power = switched(entity, wish);
  if (!power) return temperature(entity, wish, fahrenheit);
  const toMode = (hvac_mode: string): Deed["attempts"] => [{ action: "set_hvac_mode", input: { hvac_mode } }];
  if (power.result === "off") return { ...power, attempts: [...power.attempts, ...toMode("off")] };
  if (wanted && modes.includes(wanted)) return { ...power, attempts: toMode(wanted) };
  const running = modes.filter((mode) => mode !== "off");
  return running.length === 1
    ? { ...power, attempts: [...power.attempts, ...running.flatMap(toMode)] }
    : power;
};

export const waterHeater: Doer = (entity, wish, { fahrenheit }) =>
  switched(entity, wish) ?? temperature(entity, wish, fahrenheit);

export const humidifier: Doer = (entity, wish) =>
  switched(entity, wish) ??
  ((wish.property ?? "humidity") === "humidity" ? humidity(entity, wish) : undefined);

export const fan: Doer = (entity, wish) => {
  if (wish.verb === "oscillate")
    return { result: "oscillating", attempts: [{ action: "oscillate", input: { oscillating: true } }] };
  const power = switched(entity, wish);
  if (power || (wish.property ?? "speed") !== "speed" || wish.fadeSeconds) return power;
  const now = entity.state === "on" ? (numberOf(entity, "percentage") ?? 100) : 0;
  const step = Math.max(FAN_STEP, Math.floor(numberOf(entity, "percentage_step") ?? 0));
  const value = percentAfter(
    { ...wish, strength: Math.max(1, wish.strength ?? 1) },
    now,
    step,
    Math.min(now, 1),
  );
  return value === undefined
    ? undefined
    : { ...setting("level", "set_speed", "speed", value), shows: "fanSpeed" };
};
