import { numberAttribute, textAttribute } from "../../home/entity.js";
import { between } from "../fields.js";
import { becomes, type DeviceKind, serviceCall, writes } from "../kind.js";

export default {
  domains: ["number", "input_number"],
  isPlain: true,
  noun: () => "number setting",
  actions(entity) {
    const unit = textAttribute(entity, "unit_of_measurement");
    const range = between(numberAttribute(entity, "min"), numberAttribute(entity, "max"));
    const steps = `In steps of ${numberAttribute(entity, "step") ?? 1} ${unit ?? ""}`.trim();
    return [
      writes("set_value", { value: range.describe(steps) }, (data) => {
        return serviceCall(entity, "set_value", `set to ${data.value} ${unit ?? ""}`.trim(), {
          data,
          ...becomes(`${data.value}`),
        });
      }),
    ];
  },
} satisfies DeviceKind;
