import { hasFeature } from "../../home/entity.js";
import { setsOption } from "../fields.js";
import { becomes, command, type DeviceKind } from "../kind.js";
import { setsHumidity } from "../set-points.js";

const MODES = 1;

export default {
  domains: ["humidifier"],
  isPlain: true,
  actions: (humidifier) => [
    command(humidifier, "turn_on", "turn_on", becomes("on")),
    command(humidifier, "turn_off", "turn_off", becomes("off")),
    setsHumidity(humidifier),
    hasFeature(humidifier, MODES) && setsOption(humidifier, "mode", "available_modes"),
  ],
} satisfies DeviceKind;
