export { type Bridge, createBridge } from "./bridge.js";
export { bridgeConfig, bridgeSections, readConfig } from "./config.js";
export type { Entity, Room } from "./home/entity.js";
export type { HomeEvent } from "./home/home.js";
export type { OpenSocket } from "./home-assistant/sign-in.js";
export type { ApiRoutes } from "./parts.js";
export { type Environment, readEnvironment, readSettings, type Settings } from "./settings.js";
export { CUE_GROUP_META, type CueGroupRef } from "./timeline/cue.js";
