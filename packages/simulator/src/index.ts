export { demoHome } from "./homes/demo-home.js";
export {
  type AreaFile,
  type DeviceFile,
  type EntityFile,
  type HomeFile,
  readHomeFile,
} from "./homes/home-file.js";
export { largeHome } from "./homes/large-home.js";
export { House, type HouseOptions } from "./house.js";
export type { Call, Change, Command, Physical, State } from "./hub/types.js";
export { PROFILE_NAMES, type Profile, profileNamed } from "./profiles.js";
export type { HouseSocket } from "./protocol/socket.js";
export { type ServedHouse, serveHouse } from "./serve.js";
