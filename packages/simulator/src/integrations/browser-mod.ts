import { isRecord } from "@homie/core";
import type { Entity } from "../hub/entity.js";
import type { Integration } from "./integration.js";
import { closePage, openPage } from "./screen-browser.js";

export const browserMod: Integration = {
  name: "browser_mod",
  setUp(house) {
    // As in the real one, a call that names no browser goes to them all.
    const browsers = (ids: unknown): Entity[] =>
      [...house.hub.entities.values()].filter(
        ({ id, spec, attributes }) =>
          id.startsWith("media_player.") &&
          spec.platform === "browser_mod" &&
          (ids === undefined || [ids].flat().some((one) => one === attributes.browserID)),
      );
    house.addService("browser_mod", "popup", ({ data: { browser_id, content } }) => {
      for (const browser of browsers(browser_id)) {
        if (isRecord(content) && content.type === "iframe") openPage(browser, String(content.url));
        else closePage(browser);
      }
    });
    house.addService("browser_mod", "close_popup", ({ data }) =>
      browsers(data.browser_id).forEach(closePage),
    );
  },
};
