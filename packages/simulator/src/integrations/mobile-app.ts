import { toKey } from "@homie/core";
import { markUsed } from "../domains/values.js";
import { field } from "../hub/fields.js";
import type { Integration } from "./integration.js";

const ACCEPTS = {
  message: field.text(),
  title: field.text().optional(),
  target: field.texts().optional(),
  data: field.object().optional(),
};

/** The companion app. Each phone has a service of its own, which unlike its entity takes `data`. */
export const mobileApp: Integration = {
  name: "mobile_app",
  setUpEntity(phone, house) {
    if (!phone.id.startsWith("notify.")) return;
    house.addService(
      "notify",
      `mobile_app_${toKey(phone.spec.name)}`,
      ({ data }) =>
        house.hub.network.deliver(phone, { service: "send_message", data }, () => markUsed(phone)),
      { accepts: ACCEPTS },
    );
  },
};
