import { HomieError } from "@homie/core";
import { type Entity, isAvailable } from "../../home/entity.js";
import type { Home, ServiceCall } from "../../home/home.js";
import type { Adapter } from "./adapter.js";

/** A call to one of the tablet's own controls, if it has it. */
function control(tablet: Entity, home: Home, id: RegExp, service: string): ServiceCall[] {
  const found = home
    .entities()
    .find(
      (other) =>
        other.platform === "fully_kiosk" && other.device?.id === tablet.device?.id && id.test(other.id),
    );
  return found && isAvailable(found) ? [{ domain: found.domain, service, entityId: found.id }] : [];
}

export const fullyKiosk: Adapter = {
  name: "fully_kiosk",
  fits: (entity, home) =>
    entity.platform === "fully_kiosk" && home.services.fully_kiosk?.load_url !== undefined,
  putUp(url, entity, home) {
    if (!entity.device)
      throw new HomieError(
        "unsupported",
        `${entity.name} belongs to no device, and Fully Kiosk is called by device. Use the tablet's own media player.`,
      );
    return [
      ...control(entity, home, /^switch\..*_screen(_\d+)?$/, "turn_on"),
      { domain: "fully_kiosk", service: "load_url", data: { device_id: entity.device.id, url } },
    ];
  },
  takeDown: (entity, home) => control(entity, home, /^button\..*_load_start_url(_\d+)?$/, "press"),
  advice: "Check too that Fully Kiosk's URL allowlist has that address.",
};
