import type { Feature } from "../parts.js";
import type { ToolContext } from "../tools/context.js";
import { apiRoutes } from "./browser/api-routes.js";
import { BrowserScreens } from "./browser/browser-screens.js";
import { Keeper } from "./keeper.js";
import { linkRoutes } from "./link-routes.js";
import { screenPerformer } from "./performer.js";
import { Screens } from "./screens.js";
import { screenTools } from "./tools.js";

export function screensFeature(context: ToolContext): Feature {
  const screens = new Screens(context);
  const browsers = new BrowserScreens(context, screens);
  const keeper = new Keeper(context, screens);
  const tools = screenTools(context);
  context.timeline.addPerformer(screenPerformer(context, screens));
  return {
    tools: () => tools,
    linkRoutes: linkRoutes(screens, browsers),
    apiRoutes: apiRoutes(context, browsers),
    close() {
      keeper.close();
      screens.close();
    },
  };
}
