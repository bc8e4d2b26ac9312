import { hasFeature, textAttribute } from "../../home/entity.js";
import { text } from "../fields.js";
import { type Action, type DeviceKind, fieldIf, serviceCall, writes } from "../kind.js";

// Setting the alarm off (bit 8) is left out: it can call the police, and nothing takes that back.
const ARMING_BITS = { home: 1, away: 2, night: 4, custom_bypass: 16, vacation: 32 };

export default {
  domains: ["alarm_control_panel"],
  isPlain: true,
  noun: () => "alarm panel",
  actions(panel) {
    const fields = fieldIf(textAttribute(panel, "code_format") !== undefined, "code", text);
    // Never late: someone may have come home since.
    const moves = (name: string, state: string, underway: string[]): Action =>
      writes(name, fields, (data) =>
        serviceCall(panel, `alarm_${name}`, name.replaceAll("_", " "), {
          data,
          expect: { states: [state], underway },
          repeatable: false,
        }),
      );
    return [
      ...Object.entries(ARMING_BITS).map(
        ([mode, bit]) =>
          hasFeature(panel, bit) && moves(`arm_${mode}`, `armed_${mode}`, ["arming", "pending"]),
      ),
      moves("disarm", "disarmed", ["disarming"]),
    ];
  },
} satisfies DeviceKind;
