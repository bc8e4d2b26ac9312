import { perEntity } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import type { Integration } from "./integration.js";
import { closePage } from "./screen-browser.js";

const sessionOf = perEntity(() => ({ launches: 0 }));

/** A Cast device runs one app at a time. Gives a test of whether this one still runs. */
export function launchApp(device: Entity, id: string | undefined, name: string | undefined): () => boolean {
  const session = sessionOf(device);
  session.launches += 1;
  const { launches } = session;
  closePage(device);
  device.change({ attributes: { app_id: id, app_name: name } });
  return () => session.launches === launches && device.attributes.app_id === id;
}

export function quitApp(device: Entity): void {
  launchApp(device, undefined, undefined);
  device.update({
    state: "off",
    attributes: { media_content_id: undefined, media_content_type: undefined, media_title: undefined },
  });
}

export const cast: Integration = {
  name: "cast",
  setUpEntity(device, house) {
    if (!device.id.startsWith("media_player.")) return;
    house.override(device.id, "turn_off", quitApp);
    house.override(device.id, "play_media", (_, __, builtIn) => {
      launchApp(device, "CC1AD845", "Default Media Receiver");
      return builtIn();
    });
  },
};
