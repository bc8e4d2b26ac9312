import { HomieError } from "@homie/core";
import { changesTemperature } from "../../climate/change-temperature.js";
import { hasFeature, listAttribute } from "../../home/entity.js";
import { oneOf, setsOption } from "../fields.js";
import { becomes, command, type DeviceKind, serviceCall, writes } from "../kind.js";
import { holdsTemperatures, setsHumidity, temperatureField, temperatureUnit } from "../set-points.js";

const [TEMPERATURE, TEMPERATURE_RANGE, HUMIDITY, FAN_MODE, PRESET_MODE, SWING_MODE] = [1, 2, 4, 8, 16, 32];
const [TURN_OFF, TURN_ON, SWING_HORIZONTAL_MODE] = [128, 256, 512];
const RUNNING = ["heat", "cool", "heat_cool", "auto", "dry", "fan_only"];

export default {
  domains: ["climate"],
  isPlain: true,
  noun: () => "thermostat",
  actions(climate, context) {
    const modes = listAttribute(climate, "hvac_modes");
    const degrees = temperatureField(climate, context);
    const unit = temperatureUnit(climate, context);
    return [
      hasFeature(climate, TEMPERATURE) &&
        writes("set_temperature", { temperature: degrees }, (data) =>
          serviceCall(
            climate,
            "set_temperature",
            `set to ${data.temperature} ${unit}`,
            holdsTemperatures(climate, data),
          ),
        ),
      hasFeature(climate, TEMPERATURE_RANGE) &&
        writes("set_temperature_range", { low: degrees, high: degrees }, ({ low, high }) => {
          if (low > high)
            throw new HomieError("invalid_input", `low (${low}) is above high (${high}). Swap them.`);
          const options = holdsTemperatures(climate, { target_temp_low: low, target_temp_high: high });
          return serviceCall(climate, "set_temperature", `keep between ${low} and ${high} ${unit}`, options);
        }),
      (hasFeature(climate, TEMPERATURE) || hasFeature(climate, TEMPERATURE_RANGE)) &&
        changesTemperature(climate, context),
      modes.length > 0 &&
        writes("set_hvac_mode", { hvac_mode: oneOf(modes) }, (data) =>
          serviceCall(climate, "set_hvac_mode", `set mode to ${data.hvac_mode}`, {
            data,
            ...becomes(data.hvac_mode),
          }),
        ),
      hasFeature(climate, TURN_ON) && command(climate, "turn_on", "turn_on", becomes(...RUNNING)),
      hasFeature(climate, TURN_OFF) && command(climate, "turn_off", "turn_off", becomes("off")),
      hasFeature(climate, HUMIDITY) && setsHumidity(climate),
      hasFeature(climate, PRESET_MODE) && setsOption(climate, "preset_mode", "preset_modes"),
      hasFeature(climate, FAN_MODE) && setsOption(climate, "fan_mode", "fan_modes"),
      hasFeature(climate, SWING_MODE) && setsOption(climate, "swing_mode", "swing_modes"),
      hasFeature(climate, SWING_HORIZONTAL_MODE) &&
        setsOption(climate, "swing_horizontal_mode", "swing_horizontal_modes"),
    ];
  },
} satisfies DeviceKind;
