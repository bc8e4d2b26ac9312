import { z } from "zod";
import { hasFeature, numberAttribute } from "../../home/entity.js";
import { percent, setsOption } from "../fields.js";
import { becomes, command, type DeviceKind, serviceCall, writes } from "../kind.js";

const [SET_SPEED, OSCILLATE, DIRECTION, PRESET_MODE, TURN_OFF, TURN_ON] = [1, 2, 4, 8, 16, 32];

export default {
  domains: ["fan"],
  actions: (fan) => [
    hasFeature(fan, TURN_ON) && command(fan, "turn_on", "turn_on", becomes("on")),
    hasFeature(fan, TURN_OFF) && command(fan, "turn_off", "turn_off", becomes("off")),
    hasFeature(fan, SET_SPEED) &&
      writes("set_speed", { speed: percent }, ({ speed }) => {
        const step = numberAttribute(fan, "percentage_step") ?? 1;
        // A fan with three speeds has only 33, 66 and 100, and Home Assistant rounds up to the next.
        const nearest = Math.max(1, Math.round(speed / step)) * step;
        const percentage = speed === 0 ? 0 : Math.min(100, Math.floor(nearest + 1e-6));
        const expect =
          speed === 0 ? { states: ["off"] } : { states: ["on"], attributes: { percentage }, tolerance: 1 };
        return serviceCall(fan, "set_percentage", `set speed to ${percentage}%`, {
          data: { percentage },
          expect,
        });
      }),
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
