import { z } from "zod";
import { hasFeature, listAttribute } from "../../home/entity.js";
import { setsOption } from "../fields.js";
import { becomes, command, type DeviceKind, serviceCall, writes } from "../kind.js";
import { holdsTemperatures, temperatureField, temperatureUnit } from "../set-points.js";

const [TEMPERATURE, OPERATION_MODE, AWAY_MODE, ON_OFF] = [1, 2, 4, 8];

export default {
  domains: ["water_heater"],
  isPlain: true,
  actions(heater, context) {
    const running = ["on", ...listAttribute(heater, "operation_list").filter((mode) => mode !== "off")];
    return [
      hasFeature(heater, TEMPERATURE) &&
        writes("set_temperature", { temperature: temperatureField(heater, context) }, (data) => {
          const summary = `set to ${data.temperature} ${temperatureUnit(heater, context)}`;
          return serviceCall(heater, "set_temperature", summary, holdsTemperatures(heater, data));
        }),
      hasFeature(heater, OPERATION_MODE) && setsOption(heater, "operation_mode", "operation_list"),
      hasFeature(heater, AWAY_MODE) &&
        writes("set_away_mode", { away_mode: z.boolean() }, (data) => {
          const away_mode = data.away_mode ? "on" : "off";
          const options = { data, expect: { attributes: { away_mode } } };
          return serviceCall(heater, "set_away_mode", `turn away mode ${away_mode}`, options);
        }),
      hasFeature(heater, ON_OFF) && command(heater, "turn_on", "turn_on", becomes(...running)),
      hasFeature(heater, ON_OFF) && command(heater, "turn_off", "turn_off", becomes("off")),
    ];
  },
} satisfies DeviceKind;
