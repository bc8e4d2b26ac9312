import { HomieError } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Parts } from "../../parts.js";
import type { AdapterName } from "../config.js";
import type { Adapter } from "./adapter.js";
import { browserMod } from "./browser-mod.js";
import { dashcast } from "./dashcast.js";
import { fullyKiosk } from "./fully-kiosk.js";
import { picture } from "./picture.js";
import { webos } from "./webos.js";

/** The best first: a live page before a still. */
const ADAPTERS: readonly Adapter[] = [dashcast, fullyKiosk, browserMod, webos, picture];

export const adapterNamed = (name: AdapterName | undefined): Adapter | undefined =>
  ADAPTERS.find((adapter) => adapter.name === name);

/** The ways to reach a device, in the order to try them. Throws if there is none. */
export function chooseAdapters({ home, config }: Parts, entity: Entity): Adapter[] {
  const pinned = config.screens.adapters[entity.id];
  const chosen = ADAPTERS.filter((adapter) =>
    pinned ? adapter.name === pinned : adapter.fits(entity, home),
  );
  if (chosen.length > 0) return chosen;
  throw new HomieError(
    "unsupported",
    pinned
      ? `${entity.name} is set to "none" under screens.adapters in homie.yaml. Remove that line to use it.`
      : `${entity.name} can show nothing of Homie's: Home Assistant cannot send it a page or an image. Open a link from \`homie screen add\` in its browser, or plug in a Cast device.`,
  );
}
