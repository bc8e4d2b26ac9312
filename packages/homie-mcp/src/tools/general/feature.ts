import { accessRoutes } from "../../home/policy/routes.js";
import type { Feature } from "../../parts.js";
import type { ToolContext } from "../context.js";
import { getCalendar } from "./get-calendar.js";
import { getForecast } from "./get-forecast.js";
import { getHistory } from "./get-history.js";
import { getHome } from "./get-home.js";
import { getState } from "./get-state.js";
import { switchDevices } from "./switch-devices.js";

/** The verbs that serve every sort of device, and the routes behind `homie approve` and `homie audit`. */
export function generalFeature(context: ToolContext): Feature {
  const tools = [getHome, getState, getHistory, getForecast, getCalendar, switchDevices].map((define) => ({
    ...define(context),
    listed: true,
  }));
  return { tools: () => tools, apiRoutes: accessRoutes(context), close() {} };
}
