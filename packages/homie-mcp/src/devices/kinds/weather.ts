import { z } from "zod";
import { forecastTypes } from "../../home/forecast.js";
import { type DeviceKind, relays } from "../kind.js";

export default {
  domains: ["weather"],
  actions(weather) {
    const types = forecastTypes(weather);
    return [
      types.length > 0 &&
        relays("get_forecast", "get_forecast", { type: z.enum(types).optional() }, ({ type }) => ({
          name: weather.id,
          type,
        })),
    ];
  },
} satisfies DeviceKind;
