import { listAttribute } from "../../home/entity.js";
import { oneOf } from "../fields.js";
import { becomes, type DeviceKind, serviceCall, writes } from "../kind.js";

export default {
  domains: ["select", "input_select"],
  isPlain: true,
  noun: () => "choice of options",
  actions(entity) {
    const options = listAttribute(entity, "options");
    return [
      options.length > 0 &&
        writes("select_option", { option: oneOf(options) }, (data) =>
          serviceCall(entity, "select_option", `select ${data.option}`, { data, ...becomes(data.option) }),
        ),
    ];
  },
} satisfies DeviceKind;
