import { z } from "zod";
import { hasFeature } from "../../home/entity.js";
import { percent, setsOption } from "../fields.js";
import { becomes, command, type DeviceKind, serviceCall, writes } from "../kind.js";

const [SET_SPEED, OSCILLATE, DIRECTION, PRESET_MODE, TURN_OFF, TURN_ON] = [1, 2, 4, 8, 16, 32];

export default {
  domains: ["fan"],
  isPlain: true,
  actions: (fan) => [
    hasFeature(fan, TURN_ON) && command(fan, "turn_on", "turn_on", becomes("on")),
    hasFeature(fan, TURN_OFF) && command(fan, "turn_off", "turn_off", becomes("off")),
    hasFeature(fan, SET_SPEED) &&
      writes("set_speed", { speed: percent }, ({ speed }) => ({ type: "set", to: { fanSpeed: speed } })),
    hasFeature(fan, PRESET_MODE) && setsOption(fan, "preset_mode", "preset_modes"),
    hasFeature(fan, OSCILLATE) &&
      writes("oscillate", { oscillating: z.boolean() }, (data) =>
        serviceCall(fan, "oscillate", data.oscillating ? "oscillate" : "stop oscillating", {
          data,
          expect: { attributes: data },
        }),
      ),
    hasFeature(fan, DIRECTION) &&
      writes("set_direction", { direction: z.enum(["forward", "reverse"]) }, (data) =>
        serviceCall(fan, "set_direction", `set direction to ${data.direction}`, {
          data,
          expect: { attributes: data },
        }),
      ),
  ],
} satisfies DeviceKind;
