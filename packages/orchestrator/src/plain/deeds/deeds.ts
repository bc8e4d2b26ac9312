import type { Entity } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import { climate, fan, humidifier, switched, waterHeater } from "./climate.js";
import {
  type Deed,
  type Doer,
  deed,
  isBare,
  numberOf,
  type Setting,
  setting,
  stepOf,
  textsIn,
} from "./deed.js";
import { light } from "./lights.js";
import { alarm, cover, lock, valve } from "./openings.js";
import { player } from "./players.js";

const byVerb =
  (deeds: Record<string, Deed>): Doer =>
  (_, wish) =>
    isBare(wish) && !wish.fadeSeconds
      ? Object.entries(deeds).find(([verbs]) => verbs.split(" ").includes(wish.verb))?.[1]
      : undefined;

// To stop a robot is to end its job, so it goes home. "Pause" holds it where it is.
const robot = (work: "clean" | "mow"): Doer =>
  byVerb({
    [`on start play ${work}`]: deed(work, "start"),
    "off stop dock": deed("docked", "dock"),
    pause: deed("paused", "pause", "stop"),
    locate: deed("located", "locate"),
  });

const vacuum: Doer = (entity, wish, setting) => {
  const made = robot("clean")(entity, wish, setting);
  if (made?.result !== "clean" || !wish.room) return made;
  const whole = entity.room?.name === wish.room ? made.attempts : [];
  return { ...made, attempts: [{ action: "clean_room", input: { room: wish.room } }, ...whole] };
};

const number: Doer = (entity, wish) => {
  const step = stepOf(wish, numberOf(entity, "step") ?? 1);
  const value =
    step === undefined
      ? wish.verb === "set" && !wish.amount?.relative && wish.amount?.value
      : Number(entity.state) + step;
  return typeof value === "number" && !wish.color && !wish.property
    ? setting("value", "set_value", "value", value)
    : undefined;
};

const list: Doer = (_, { verb, text = "" }) =>
  verb === "add" || verb === "complete" || verb === "remove"
    ? setting(verb, `${verb}_item`, "item", text)
    : undefined;

const DOERS: Partial<Record<string, Doer>> = {
  light,
  cover,
  valve,
  lock,
  climate,
  fan,
  humidifier,
  vacuum,
  number,
  switch: switched,
  input_boolean: switched,
  siren: switched,
  remote: switched,
  group: switched,
  media_player: player,
  water_heater: waterHeater,
  alarm_control_panel: alarm,
  lawn_mower: robot("mow"),
  input_number: number,
  todo: list,
  automation: byVerb({ on: deed("on", "turn_on"), off: deed("off", "turn_off") }),
  scene: byVerb({ "on start play": deed("activated", "activate") }),
  script: byVerb({ "on start play": deed("started", "run"), stop: deed("stopped", "stop") }),
  button: byVerb({ press: deed("pressed", "press") }),
  input_button: byVerb({ press: deed("pressed", "press") }),
};

/** The attribute that lists a device's options, and the action and the argument that choose one. */
const OPTION_LISTS = [
  ["hvac_modes", "set_hvac_mode", "hvac_mode"],
  ["preset_modes", "set_preset_mode", "preset_mode"],
  ["fan_modes", "set_fan_mode", "fan_mode"],
  ["available_modes", "set_mode", "mode"],
  ["operation_list", "set_operation_mode", "operation_mode"],
  ["fan_speed_list", "set_fan_speed", "fan_speed"],
  ["source_list", "select_source", "source"],
  ["sound_mode_list", "select_sound_mode", "sound_mode"],
  ["effect_list", "play_effect", "effect"],
  ["options", "select_option", "option"],
] as const;

const option: Doer = (entity, { text = "" }, { language }) => {
  const fold = (name: string): string => language.texts(name).join(" ");
  const said = fold(text);
  const isSaid = (name: string): boolean =>
    fold(name) === said ||
    (Object.hasOwn(language.file.options, name) &&
      language.phrases(language.file.options[name] ?? "").includes(said));
  if (entity.domain === "sensor") return undefined;
  for (const [listedIn, action, key] of OPTION_LISTS) {
    const name = textsIn(entity, listedIn).find(isSaid);
    if (name) return { ...setting("value", action, key, name), values: { value: name.replaceAll("_", " ") } };
  }
  return undefined;
};

/** What a wish comes to for one device. Undefined if it makes no sense there. */
export const deedFor = (entity: Entity, wish: Wish, setting: Setting): Deed | undefined =>
  (wish.verb === "option" ? option : DOERS[entity.domain])?.(entity, wish, setting);
