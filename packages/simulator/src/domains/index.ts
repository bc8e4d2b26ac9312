import type { Domain } from "../hub/domain.js";
import { calendar } from "./calendar.js";
import { camera } from "./camera.js";
import { climate, humidifier, waterHeater } from "./climate.js";
import { fan } from "./fan.js";
import { light } from "./light.js";
import { mediaPlayer } from "./media-player.js";
import { notify, tts } from "./messages.js";
import { cover, valve } from "./openings.js";
import { lawnMower, vacuum } from "./robots.js";
import { automation, scene, script } from "./routines.js";
import { alarmControlPanel, lock, siren } from "./security.js";
import { todo } from "./todo.js";
import { button, counter, inputDatetime, inputNumber, number, onOff, select, text } from "./values.js";
import { sun, weather } from "./weather.js";

const helper = (domain: Domain): Domain => ({
  ...domain,
  attributes: { ...domain.attributes, editable: false },
});

export const DOMAINS: Readonly<Record<string, Domain>> = {
  alarm_control_panel: alarmControlPanel,
  automation,
  binary_sensor: { states: ["off", "on"] },
  button,
  calendar,
  camera,
  climate,
  counter: helper(counter),
  cover,
  fan,
  humidifier,
  input_boolean: helper(onOff),
  input_button: helper(button),
  input_datetime: helper(inputDatetime),
  input_number: helper(inputNumber),
  input_select: helper(select),
  input_text: helper(text),
  lawn_mower: lawnMower,
  light,
  lock,
  media_player: mediaPlayer,
  notify,
  number,
  remote: onOff,
  scene,
  script,
  select,
  sensor: { capabilities: ["state_class", "options"] },
  siren,
  sun,
  switch: onOff,
  text,
  todo,
  tts,
  vacuum,
  valve,
  water_heater: waterHeater,
  weather,
};

/** An entity of any other domain keeps the state that it was given, and has no services. */
export const domainNamed = (name: string): Domain => (Object.hasOwn(DOMAINS, name) && DOMAINS[name]) || {};
