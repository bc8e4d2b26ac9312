import { type Domain, type EntityService, ON_OFF, service } from "../hub/domain.js";
import { validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";

/** With `options.code`, the device refuses any other. */
const guarded = (state: string, needs?: number): EntityService =>
  service({
    needs: needs === undefined ? undefined : [needs],
    fields: { code: field.text().optional() },
    translate(entity, { code }) {
      if (state.startsWith("armed") && entity.attributes.code_arm_required && !code)
        throw validationError(`Arming requires a code but none was given for ${entity.id}`);
      return undefined;
    },
    run(entity, { code }) {
      const wanted = entity.spec.options?.code;
      if (wanted !== undefined && code !== wanted) throw validationError("Invalid code");
      entity.update({ state });
    },
  });

export const lock: Domain = {
  states: ["locked", "unlocked", "locking", "unlocking", "open", "opening", "jammed"],
  attributes: { supported_features: 0 },
  services: { lock: guarded("locked"), unlock: guarded("unlocked"), open: guarded("open", 1) },
};

const ARMINGS = { home: 1, away: 2, night: 4, custom_bypass: 16, vacation: 32 };

export const alarmControlPanel: Domain = {
  states: [
    "disarmed",
    ...Object.keys(ARMINGS).map((how) => `armed_${how}`),
    "arming",
    "disarming",
    "pending",
    "triggered",
  ],
  attributes: { supported_features: 15, code_format: null, changed_by: null, code_arm_required: false },
  services: {
    ...Object.fromEntries(
      Object.entries(ARMINGS).map(([how, needs]) => [`alarm_arm_${how}`, guarded(`armed_${how}`, needs)]),
    ),
    alarm_disarm: guarded("disarmed"),
    alarm_trigger: guarded("triggered", 8),
  },
};

export const siren: Domain = {
  states: ["off", "on"],
  attributes: { supported_features: 3 },
  services: {
    ...ON_OFF,
    turn_on: service({
      needs: [1],
      fields: {
        tone: field.text().optional(),
        duration: field.number(0).optional(),
        volume_level: field.number(0, 1).optional(),
      },
      run: (entity) => entity.update({ state: "on" }),
    }),
  },
};
