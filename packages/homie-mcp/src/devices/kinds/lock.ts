import { hasFeature, textAttribute } from "../../home/entity.js";
import { text } from "../fields.js";
import { type Action, type DeviceKind, fieldIf, serviceCall, writes } from "../kind.js";

const OPEN = 1;

export default {
  domains: ["lock"],
  isPlain: true,
  actions(lock) {
    const fields = fieldIf(textAttribute(lock, "code_format") !== undefined, "code", text);
    // Only locking is safe to do late.
    const moves = (service: string, states: string[], underway: string[]): Action =>
      writes(service, fields, (data) =>
        serviceCall(lock, service, service, {
          data,
          expect: { states, underway },
          repeatable: service === "lock",
        }),
      );
    return [
      moves("lock", ["locked"], ["locking"]),
      moves("unlock", ["unlocked", "open"], ["unlocking"]),
      // Many locks pull the latch and say only "unlocked", which is no news if they already were.
      hasFeature(lock, OPEN) &&
        (lock.state === "locked"
          ? moves("open", ["open", "unlocked"], ["opening", "unlocking"])
          : writes("open", fields, (data) => serviceCall(lock, "open", "open", { data }))),
    ];
  },
} satisfies DeviceKind;
