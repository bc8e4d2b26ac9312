import { systemClock } from "@homie/core";
import { type HomeFile, House, serveHouse } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { takePort } from "#test/support/processes.js";

export const LAMP = "light.bedside";
export const SPEAKER = "media_player.nest";

const home: HomeFile = {
  areas: [{ name: "Bedroom" }],
  entities: [
    {
      entity_id: LAMP,
      name: "Bedside",
      area: "Bedroom",
      attributes: { supported_color_modes: ["color_temp", "hs"], supported_features: 32 },
    },
    {
      entity_id: SPEAKER,
      name: "Nest",
      area: "Bedroom",
      attributes: { device_class: "speaker", volume_level: 0.6, supported_features: 21_005 },
    },
    ...["calendar.family", "calendar.work", "person.sam", "sensor.sleep_score", "sensor.tank"].map(
      (entity_id) => ({
        entity_id,
        exposed: false,
      }),
    ),
  ],
};

/** A bedroom with no screen, on a loopback port. Its speaker really fetches, unless it is cut off. */
export async function smallHome({ fetchMedia = true } = {}) {
  const house = new House({ home, clock: systemClock, fetchMedia });
  const served = await serveHouse(house);
  onTestFinished(async () => {
    await served.close();
    house.close();
  });
  return { house, url: served.url, env: { HA_URL: served.url, HA_TOKEN: "demo" } };
}

/** A loopback address where nothing listens. */
export async function freeUrl() {
  const { port, release } = await takePort();
  await release();
  return `http://127.0.0.1:${port}`;
}
