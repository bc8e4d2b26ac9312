import { hasFeature, textAttribute } from "../../home/entity.js";
import { text } from "../fields.js";
import { type Action, type DeviceKind, fieldIf, serviceCall, writes } from "../kind.js";

const OPEN = 1;

export default {
  domains: ["lock"],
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
      hasFeature(lock, OPEN) && moves("open", ["open"], ["opening", "unlocking", "unlocked"]),
    ];
  },
} satisfies DeviceKind;
