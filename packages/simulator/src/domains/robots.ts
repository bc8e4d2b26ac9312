import { becomes, type Domain, service } from "../hub/domain.js";
import { field } from "../hub/fields.js";

const [PAUSE, STOP, RETURN_HOME, FAN_SPEED, LOCATE, CLEAN_SPOT, STATE, START] = [
  4, 8, 16, 32, 512, 1024, 4096, 8192,
];

export const vacuum: Domain = {
  states: ["docked", "cleaning", "idle", "paused", "returning", "error"],
  attributes: { supported_features: PAUSE | STOP | RETURN_HOME | LOCATE | STATE | START },
  capabilities: ["fan_speed_list"],
  services: {
    start: becomes("cleaning", START),
    pause: becomes("paused", PAUSE),
    stop: becomes("idle", STOP),
    return_to_base: becomes("returning", RETURN_HOME),
    clean_spot: becomes("cleaning", CLEAN_SPOT),
    locate: { needs: [LOCATE] },
    set_fan_speed: service({
      needs: [FAN_SPEED],
      fields: { fan_speed: field.text() },
      run: (entity, attributes) => entity.update({ attributes }),
    }),
  },
};

export const lawnMower: Domain = {
  states: ["docked", "mowing", "paused", "returning", "error"],
  attributes: { supported_features: 7 },
  services: { start_mowing: becomes("mowing", 1), pause: becomes("paused", 2), dock: becomes("docked", 4) },
};
