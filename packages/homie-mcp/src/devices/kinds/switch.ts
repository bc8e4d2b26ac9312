import { becomes, CHANGES, command, type DeviceKind } from "../kind.js";

export default {
  domains: ["switch", "input_boolean"],
  isPlain: true,
  noun: ({ attributes }) => (attributes.device_class === "outlet" ? "outlet" : "switch"),
  actions: (entity) => [
    command(entity, "turn_on", "turn_on", becomes("on")),
    command(entity, "turn_off", "turn_off", becomes("off")),
    command(entity, "toggle", "toggle", CHANGES),
  ],
} satisfies DeviceKind;
