import { z } from "zod";
import { entityIdField } from "../home/rooms-config.js";

const ADAPTER_NAMES = ["dashcast", "fully_kiosk", "browser_mod", "webos", "picture"] as const;
export type AdapterName = (typeof ADAPTER_NAMES)[number];

const hostField = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?$/,
    "must be a host with no scheme or path, such as photos.example.org or 192.168.1.9:8080.",
  );

export const screensSections = {
  screens: z
    .strictObject({
      /** Pins the way in which a device is reached. */
      adapters: z.record(entityIdField, z.enum([...ADAPTER_NAMES, "none"])).default({}),
      /** Where Homie may fetch an image or a sound for a page. With no port, only the scheme's own. */
      allowed_hosts: z.array(hostField).default([]),
      /** Unset, it follows Home Assistant's language and country. */
      clock: z.enum(["12h", "24h"]).optional(),
    })
    .prefault({}),
};
