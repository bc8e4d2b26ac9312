import { z } from "zod";
import { textAttribute } from "../../home/entity.js";
import { type DeviceKind, relays } from "../kind.js";

export default {
  domains: ["sensor", "binary_sensor"],
  noun(sensor) {
    const measured = textAttribute(sensor, "device_class")?.replaceAll("_", " ");
    const unit = textAttribute(sensor, "unit_of_measurement");
    return [measured, "sensor", unit && `(${unit})`].filter(Boolean).join(" ");
  },
  actions: ({ id }) => [
    relays(
      "get_history",
      "get_history",
      { hours: z.number().positive().describe("Back from now, 24 by default").optional() },
      ({ hours }) => ({
        name: id,
        hours,
      }),
    ),
  ],
} satisfies DeviceKind;
