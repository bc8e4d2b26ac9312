export { type Context, type Device, ROLES } from "./context.js";
export { type Adjustment, type Direction, readDirection } from "./direction/read-direction.js";
export { holdSteps, stepsFromNow } from "./direction/replay.js";
export { applyTrim, NO_TRIM, plannedSteps, type Trim } from "./direction/trim.js";
export { checkValues } from "./format/check-meaning.js";
export { type Experience, valuesSchema } from "./format/experience.js";
export { experienceJsonSchema } from "./format/json-schema.js";
export { partsOf } from "./format/parts.js";
export { experienceFilesIn, Library, loadExperience, startedBy, whyUnfitForPack } from "./library.js";
export {
  type ActionStep,
  type Brief,
  type HouseEvent,
  hasLevels,
  isBasicSense,
  type LightStep,
  type PackGrant,
  type Phase,
  type Plan,
  phaseAt,
  type Reaction,
  type ScreenStep,
  SENSES,
  type Sense,
  type SoundStep,
  type Stage,
  type Step,
  senseOf,
} from "./plan.js";
export { improvise } from "./planning/improvise.js";
export {
  endOf,
  joinLate,
  levelsAt,
  mergeSteps,
  narrowSteps,
  shiftSteps,
  stepsOf,
} from "./planning/join-late.js";
export { planExperience, type Wishes } from "./planning/plan-experience.js";
export { devicesFor, sensesOf } from "./planning/stage.js";
export { bareMessage, type Match, matchRequest, nearestExperience } from "./requests/match-request.js";
export { type Narration, narrate, type Story } from "./story/narrate.js";
export { writeExperience } from "./write-experience.js";
