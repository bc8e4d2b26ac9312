import { hasFeature } from "../../home/entity.js";
import { becomes, command, type DeviceKind } from "../kind.js";

const [START_MOWING, PAUSE, DOCK, STOP] = [1, 2, 4, 8];

export default {
  domains: ["lawn_mower"],
  isPlain: true,
  actions: (mower) => [
    hasFeature(mower, START_MOWING) &&
      command(mower, "start", "start_mowing", { ...becomes("mowing"), repeatable: false }),
    hasFeature(mower, PAUSE) && command(mower, "pause", "pause", becomes("paused", "docked")),
    hasFeature(mower, STOP) && command(mower, "stop", "stop", becomes("idle", "paused", "docked")),
    hasFeature(mower, DOCK) &&
      command(mower, "dock", "dock", { expect: { states: ["docked"], underway: ["returning"] } }),
  ],
} satisfies DeviceKind;
