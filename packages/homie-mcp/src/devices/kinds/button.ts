import { CHANGES, command, type DeviceKind } from "../kind.js";

export default {
  domains: ["button", "input_button"],
  noun: () => "button",
  actions: (button) => [command(button, "press", "press", CHANGES)],
} satisfies DeviceKind;
