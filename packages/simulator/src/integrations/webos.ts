import { service } from "../hub/domain.js";
import { HouseError } from "../hub/errors.js";
import { field } from "../hub/fields.js";
import type { Integration } from "./integration.js";
import { closePage, openPage } from "./screen-browser.js";

const command = service({
  fields: { command: field.text(), payload: field.object().optional() },
  run(tv, { command, payload }) {
    if (tv.state === "off")
      throw new HouseError(
        "home_assistant_error",
        `Error calling command for device ${tv.spec.name}: Device is off and cannot be controlled.`,
      );
    if (command === "system.launcher/open") {
      openPage(tv, String(payload?.target));
      tv.update({ attributes: { source: "Web Browser" } });
    } else if (command === "system.launcher/close" && payload?.id === "com.webos.app.browser") {
      closePage(tv);
      tv.update({ attributes: { source: undefined } });
    }
  },
});

export const webos: Integration = {
  name: "webostv",
  setUp: (house) => house.hub.services.addForEntities("webostv", "command", command, "media_player"),
};
