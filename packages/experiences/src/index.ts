export { type Context, type Device, ROLES } from "./context.js";
export { checkCues, defaultValues } from "./format/check-meaning.js";
export { type Experience, valuesSchema } from "./format/experience.js";
export { readLibrary } from "./library.js";
export {
  type Brief,
  type LightStep,
  type Phase,
  type Plan,
  phaseAt,
  type ScreenStep,
  SENSES,
  type Sense,
  type SoundStep,
  type Step,
} from "./plan.js";
export { joinLate } from "./planning/join-late.js";
export { planExperience, type Wishes } from "./planning/plan-experience.js";
export { bareMessage, matchRequest, nearestExperience } from "./requests/match-request.js";
