import { HomieError } from "@homie/core";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { ServiceCall } from "../../home/home.js";
import type { Adapter } from "./adapter.js";

function toBrowser(entity: Entity, service: string, data: Record<string, unknown> = {}): ServiceCall[] {
  const browserId = textAttribute(entity, "browserID")?.trim();
  // A call with no id goes to every registered browser in the home.
  if (!browserId)
    throw new HomieError(
      "unsupported",
      `${entity.name} has no browser id, so Homie sent nothing. Register that browser in Browser Mod's panel.`,
    );
  return [{ domain: "browser_mod", service, data: { ...data, browser_id: [browserId] } }];
}

export const browserMod: Adapter = {
  name: "browser_mod",
  fits: (entity, home) => entity.platform === "browser_mod" && home.services.browser_mod?.popup !== undefined,
  putUp: (url, entity) =>
    toBrowser(entity, "popup", { size: "fullscreen", content: { type: "iframe", url, aspect_ratio: "56%" } }),
  takeDown: (entity) => toBrowser(entity, "close_popup"),
  advice: "If Home Assistant is opened over HTTPS, that address must be HTTPS too.",
};
