import { maskLinks, redactor } from "@homie/mcp";
import type { HomieSettings } from "../settings.js";

export type ToJson = (value: unknown) => string;

/** All that the dashboard is sent goes through this, so no text carries one of Homie's keys or a link that is one. */
export function masker(settings: HomieSettings): ToJson {
  const redact = redactor(settings, [settings.anthropicKey, settings.discordToken]);
  return (value) =>
    JSON.stringify(value, (_key, item: unknown) =>
      typeof item === "string" ? redact(maskLinks(item)) : item,
    );
}
