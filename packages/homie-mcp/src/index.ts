export { type Bridge, type BridgeOptions, createBridge } from "./bridge.js";
export { type BridgeConfig, bridgeConfig, bridgeSections, readConfig } from "./config.js";
export { CATEGORIES, type Category, categoriesOf, categoryOf } from "./devices/categories.js";
export type { Entity, Room } from "./home/entity.js";
export type { Home, HomeEvent } from "./home/home.js";
export type { OpenSocket } from "./home-assistant/sign-in.js";
export type { ApiRoutes } from "./parts.js";
export { createLogger } from "./server/logger.js";
export { connectInProcess } from "./server/mcp/in-process.js";
export { openState, type State } from "./server/owner/state.js";
export { type Environment, readEnvironment, readSettings, type Settings } from "./settings.js";
export {
  CUE_GROUP_META,
  type Cue,
  type CueEvent,
  type CueGroupRef,
  type DeviceReport,
  type Levels,
} from "./timeline/cue.js";
export { readLevels } from "./timeline/levels.js";
export type { Timeline } from "./timeline/timeline.js";
export type { Toolbox, ToolFilter } from "./tools/toolbox.js";
