import type { Feed, ScreenView } from "@homie/core";
import type { Feature } from "../parts.js";
import type { ToolContext } from "../tools/context.js";
import { apiRoutes } from "./browser/api-routes.js";
import { BrowserScreens } from "./browser/browser-screens.js";
import { Keeper } from "./keeper.js";
import { linkRoutes } from "./link-routes.js";
import { screenPerformer } from "./performer.js";
import { Screens } from "./screens.js";
import { screenTools } from "./tools.js";

interface ScreensFeature extends Feature {
  /** What Homie has put on a screen, and the screen was seen to show. */
  viewOn(entityId: string): ScreenView | undefined;
  changed: Feed<unknown>;
}

export const screensOf = (features: readonly Feature[]): ScreensFeature | undefined =>
  features.find((feature): feature is ScreensFeature => "viewOn" in feature);

export function screensFeature(context: ToolContext): ScreensFeature {
  const screens = new Screens(context);
  const browsers = new BrowserScreens(context, screens);
  const keeper = new Keeper(context, screens);
  const tools = screenTools(context);
  context.timeline.addPerformer(screenPerformer(context, screens));
  return {
    tools: () => tools,
    viewOn(entityId) {
      const screen = screens.get(entityId);
      return screen?.record.showing?.status === "seen" ? screen.reading?.view : undefined;
    },
    changed: screens.changed,
    linkRoutes: linkRoutes(screens, browsers),
    apiRoutes: apiRoutes(context, browsers),
    close() {
      keeper.close();
      screens.close();
    },
  };
}
