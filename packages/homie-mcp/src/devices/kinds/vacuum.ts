import { hasFeature } from "../../home/entity.js";
import { setsOption, text } from "../fields.js";
import { becomes, type CallOptions, command, type DeviceKind, serviceCall, writes } from "../kind.js";

const [PAUSE, STOP, RETURN_HOME, FAN_SPEED, LOCATE] = [4, 8, 16, 32, 512];
const [CLEAN_SPOT, START, CLEAN_AREA] = [1024, 8192, 16_384];

// A clean that was missed must not start hours later, in the night.
const CLEANS: CallOptions = { ...becomes("cleaning"), repeatable: false };

export default {
  domains: ["vacuum"],
  isPlain: true,
  actions: (vacuum, { targets }) => [
    hasFeature(vacuum, START) && command(vacuum, "start", "start", CLEANS),
    hasFeature(vacuum, PAUSE) && command(vacuum, "pause", "pause", becomes("paused", "idle", "docked")),
    hasFeature(vacuum, STOP) &&
      command(vacuum, "stop", "stop", becomes("idle", "paused", "docked", "returning")),
    hasFeature(vacuum, RETURN_HOME) &&
      command(vacuum, "dock", "return_to_base", { expect: { states: ["docked"], underway: ["returning"] } }),
    hasFeature(vacuum, CLEAN_SPOT) && command(vacuum, "clean_spot", "clean_spot", CLEANS),
    hasFeature(vacuum, CLEAN_AREA) &&
      writes("clean_room", { room: text }, (args, { caller }) => {
        const { id, name } = targets.room(args.room, caller);
        return serviceCall(vacuum, "clean_area", `clean ${name}`, {
          ...CLEANS,
          data: { cleaning_area_id: [id] },
        });
      }),
    hasFeature(vacuum, LOCATE) && command(vacuum, "locate", "locate"),
    hasFeature(vacuum, FAN_SPEED) && setsOption(vacuum, "fan_speed", "fan_speed_list"),
  ],
} satisfies DeviceKind;
