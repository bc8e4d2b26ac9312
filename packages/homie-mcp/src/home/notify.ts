import { messageOf } from "@homie/core";
import type { Home } from "./home.js";

const TITLE = "Homie";

/**
 * Tells the owner through `target`, a notify service or entity such as `notify.mobile_app_pixel`.
 * With none, or if it fails, the notice stays in Home Assistant's own list.
 */
export async function notifyOwner(home: Home, target: string | undefined, message: string): Promise<void> {
  let lapse = "";
  if (target) {
    const service = target.replace(/^notify\./, "");
    const entity = home.entity(`notify.${service}`);
    try {
      if (!home.services.notify?.[service] && (!entity || entity.state === "unavailable"))
        throw new Error("it is missing or offline");
      const call = home.services.notify?.[service]
        ? { service }
        : { service: "send_message", entityId: entity?.id };
      await home.call({ domain: "notify", ...call, data: { title: TITLE, message } });
      return;
    } catch (error) {
      lapse = `\n\nThis could not be sent to ${target}: ${messageOf(error)}. Check "notify" in homie.yaml.`;
    }
  }
  // Home Assistant draws these as Markdown, and a notice can quote an agent's words.
  const plain = `${message}${lapse}`.replace(/[\\`*_[\]<>#!|~]/g, "\\$&");
  await home.call({
    domain: "persistent_notification",
    service: "create",
    data: { title: TITLE, message: plain },
  });
}
