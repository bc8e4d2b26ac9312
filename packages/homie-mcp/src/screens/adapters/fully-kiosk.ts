import { HomieError } from "@homie/core";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { Home, ServiceCall } from "../../home/home.js";
import type { Adapter } from "./adapter.js";

const partsOf = (tablet: Entity, home: Home): Entity[] =>
  home
    .entities()
    .filter(({ platform, device }) => platform === "fully_kiosk" && device?.id === tablet.device?.id);

function loadUrl(tablet: Entity, url: string): ServiceCall[] {
  if (!tablet.device)
    throw new HomieError(
      "unsupported",
      `${tablet.name} belongs to no device, and Fully Kiosk is called by device. Use the tablet's own media player.`,
    );
  return [{ domain: "fully_kiosk", service: "load_url", data: { device_id: tablet.device.id, url } }];
}

export const fullyKiosk: Adapter = {
  name: "fully_kiosk",
  fits: (entity, home) =>
    entity.platform === "fully_kiosk" && home.services.fully_kiosk?.load_url !== undefined,
  lightUp: (entity, home) =>
    partsOf(entity, home)
      .filter(({ id, state }) => /^switch\..*_screen(_\d+)?$/.test(id) && state === "off")
      .map(({ id }) => ({ domain: "switch", service: "turn_on", entityId: id })),
  pageNow: (entity, home) =>
    partsOf(entity, home).flatMap((part) => textAttribute(part, "full_url") ?? [])[0],
  putUp: (url, entity) => loadUrl(entity, url),
  takeDown: (entity, pageBefore) => (pageBefore ? loadUrl(entity, pageBefore) : []),
  advice: "Check too that Fully Kiosk's URL allowlist has that address.",
};
