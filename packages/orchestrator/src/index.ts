export { main } from "./cli/main.js";
export { homieConfig } from "./config.js";
export { createDashboard, type Dashboard } from "./dashboard/dashboard.js";
export { createHomie, type Homie } from "./homie.js";
export type { Reply, Request } from "./request.js";
export { readHomieSettings } from "./settings.js";
export { checkDiscord } from "./ways-in/discord/check.js";
