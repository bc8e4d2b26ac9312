import { transitionMs } from "../fields.js";
import { CHANGES, type DeviceKind, serviceCall, writes } from "../kind.js";

export default {
  domains: ["scene"],
  isPlain: true,
  actions: (scene) => [
    writes("activate", { transition: transitionMs.optional() }, ({ transition }) =>
      serviceCall(scene, "turn_on", "activate", {
        ...CHANGES,
        data: { transition: transition && transition / 1000 },
      }),
    ),
  ],
} satisfies DeviceKind;
