import { service } from "../hub/domain.js";
import { field } from "../hub/fields.js";
import { launchApp, quitApp } from "./cast.js";
import type { Integration } from "./integration.js";
import { openPage } from "./screen-browser.js";

const loadUrl = service({
  fields: { url: field.text(), force: field.flag().optional(), reload_seconds: field.number(0).optional() },
  run(screen, { url, force }) {
    const stillRuns = launchApp(screen, "84912283", "DashCast");
    screen.update({
      state: "idle",
      attributes: { media_content_id: undefined, media_content_type: undefined, media_title: undefined },
    });
    // Unforced, the page goes in a frame of an HTTPS one, where plain HTTP is blocked.
    if (force || url.startsWith("https:")) openPage(screen, url);
    const dropsAfter = screen.spec.options?.drops_page_after_seconds;
    if (typeof dropsAfter === "number") screen.after(dropsAfter * 1000, () => stillRuns() && quitApp(screen));
  },
});

/** The custom integration that shows any page on a Cast screen. With `drops_page_after_seconds`, it acts as a Nest Hub. */
export const dashCast: Integration = {
  name: "dash_cast",
  setUp: (house) => house.hub.services.addForEntities("dash_cast", "load_url", loadUrl, "media_player"),
};
