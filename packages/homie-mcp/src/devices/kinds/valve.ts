import { textAttribute } from "../../home/entity.js";
import type { DeviceKind } from "../kind.js";
import { travelActions } from "../travel.js";

export default {
  domains: ["valve"],
  isPlain: true,
  noun: (valve) => `${textAttribute(valve, "device_class") ?? ""} valve`.trim(),
  actions: travelActions,
} satisfies DeviceKind;
