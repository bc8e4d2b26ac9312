import { service } from "../hub/domain.js";
import { field } from "../hub/fields.js";
import type { Integration } from "./integration.js";

const loadUrl = service({
  fields: { url: field.text(), force: field.flag().optional(), reload_seconds: field.number(0).optional() },
  run(screen, { url }) {
    void screen.hub.fetcher.probe(url);
    screen.physical.url = url;
    screen.update({ state: "idle", attributes: { app_id: "84912283", app_name: "DashCast" } });
  },
});

/** The custom integration that shows any page on a Cast screen. */
export const dashCast: Integration = {
  name: "dash_cast",
  setUp: (house) => house.hub.services.addForEntities("dash_cast", "load_url", loadUrl, "media_player"),
};
