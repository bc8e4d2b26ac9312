export { type Bridge, createBridge, socketsFor } from "./bridge.js";
export type { Degrees, Unit } from "./climate/degrees.js";
export { bridgeConfig, bridgeSections, readConfig } from "./config.js";
export { isBlind } from "./devices/blinds.js";
export { CATEGORIES, categoriesOf, categoryOf } from "./devices/categories.js";
export { isMachinery } from "./devices/machinery.js";
export { servesRoom } from "./haptics/rooms.js";
export { type EventData, HomeBus, type Utterance } from "./home/bus.js";
export { type Entity, hasFeature, memberIds, type Room } from "./home/entity.js";
export type { Home } from "./home/home.js";
export { notifyOwner } from "./home/notify.js";
export { CAN } from "./home/players.js";
export type { Approval, ApprovalEvent } from "./home/policy/approvals.js";
export { maskLinks, safeData } from "./home/policy/secrets.js";
export { entityIdField } from "./home/rooms-config.js";
export type { OpenSocket } from "./home-assistant/sign-in.js";
export { TrackRecord } from "./learning/track-record.js";
export type { ApiRoutes } from "./parts.js";
export { screensOf } from "./screens/feature.js";
export { pageFile } from "./screens/page-files.js";
export { addBridgeCommands } from "./server/cli/bridge-commands.js";
export { type OwnerApi, ownerApi } from "./server/cli/owner-api.js";
export { stopSignal } from "./server/cli/process.js";
export { runProgram } from "./server/cli/run-program.js";
export { bindingFor, isLoopback, isWildcard } from "./server/http/addresses.js";
export { answerErrors, notFound } from "./server/http/errors.js";
export { limitBody } from "./server/http/guards.js";
export { listen, MAIN_SETTING } from "./server/http/listen.js";
export { serveBridge } from "./server/http/serve.js";
export { createLogger, redactor } from "./server/logger.js";
export { connectInProcess } from "./server/mcp/in-process.js";
export { tryLock } from "./server/owner/lock.js";
export { type FoundOwner, findOwner } from "./server/owner/record.js";
export { type Attachment, runOwner } from "./server/owner/run.js";
export { lostStore, openState, type State } from "./server/owner/state.js";
export { outliveStrayFailures } from "./server/owner/stray-failures.js";
export { VERSION } from "./server/version.js";
export { type Environment, readEnvironment, readSettings, type Settings } from "./settings.js";
export { isGrouping } from "./sound/grouping.js";
export { unknownSpeakerNames } from "./sound/limits.js";
export {
  CUE_GROUP_META,
  type Cue,
  type CueEvent,
  type CueGroupRef,
  type DeviceReport,
  type Levels,
} from "./timeline/cue.js";
export { readLevels } from "./timeline/levels.js";
export { isLive } from "./timeline/live-cue.js";
export { MODEL, MODEL_FILES } from "./tools/search/model/files.js";
export { packSequencesOf } from "./tools/timeline/feature.js";
export { type PackSequence, readSequenceFile } from "./tools/timeline/pack-sequences.js";
export type { ToolFilter } from "./tools/toolbox.js";
