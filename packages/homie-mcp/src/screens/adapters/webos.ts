import type { Entity } from "../../home/entity.js";
import type { ServiceCall } from "../../home/home.js";
import type { Adapter } from "./adapter.js";

const command = (entity: Entity, name: string, payload: Record<string, string>): ServiceCall[] => [
  { domain: "webostv", service: "command", entityId: entity.id, data: { command: name, payload } },
];

export const webos: Adapter = {
  name: "webos",
  fits: (entity, home) => entity.platform === "webostv" && home.services.webostv?.command !== undefined,
  mustBeOn: true,
  putUp: (url, entity) => command(entity, "system.launcher/open", { target: url }),
  takeDown: (entity) => command(entity, "system.launcher/close", { id: "com.webos.app.browser" }),
  advice: "The TV's browser must be from webOS 6 (2021) or later.",
};
