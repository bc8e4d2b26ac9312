import { z } from "zod";
import { patterns } from "../../haptics/patterns.js";
import { oneOf } from "../fields.js";
import { type DeviceKind, serviceCall, writes } from "../kind.js";

const words = z.string().min(1).max(100).describe("Shown in the notification");

export default {
  domains: ["phone"],
  isPlain: true,
  actions: (phone) => [
    // Nothing tells whether it was felt, so it expects nothing, and is never sent twice or late.
    writes("vibrate", { pattern: oneOf(Object.keys(patterns())), text: words.optional() }, (data) =>
      serviceCall(phone, "vibrate", `vibrate: ${data.pattern}`, { data }),
    ),
  ],
} satisfies DeviceKind;
