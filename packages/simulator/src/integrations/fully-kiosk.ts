import type { Entity } from "../hub/entity.js";
import { HouseError } from "../hub/errors.js";
import { field } from "../hub/fields.js";
import type { Integration } from "./integration.js";
import { openPage } from "./screen-browser.js";

const tabletOf = ({ entities }: Entity["hub"], deviceId: unknown): Entity | undefined =>
  [...entities.values()].find(
    ({ id, spec }) =>
      id.startsWith("media_player.") && spec.platform === "fully_kiosk" && spec.device === deviceId,
  );

export const fullyKiosk: Integration = {
  name: "fully_kiosk",
  setUp(house) {
    house.addService(
      "fully_kiosk",
      "load_url",
      ({ data }) => {
        for (const deviceId of [data.device_id].flat()) {
          const tablet = tabletOf(house.hub, deviceId);
          if (!tablet)
            throw new HouseError(
              "service_validation_error",
              `No Fully Kiosk device has the id ${String(deviceId)}`,
            );
          openPage(tablet, String(data.url));
        }
      },
      { accepts: { device_id: field.texts(), url: field.text() } },
    );
  },
};
