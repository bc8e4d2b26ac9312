import { HomieError, toKey } from "@homie/core";
import { demoHome } from "./demo-home.js";
import type { HomeFile } from "./home-file.js";

const MOST_ENTITIES = 100_000;

/** The demo house, then copies of its rooms as flats ("Flat 2 Kitchen") until the count is reached. */
export function largeHome(entityCount: number): HomeFile {
  if (!Number.isInteger(entityCount) || entityCount < 1 || entityCount > MOST_ENTITIES)
    throw new HomieError("invalid_home", `A home has 1 to ${MOST_ENTITIES} entities, not ${entityCount}.`);
  const demo = demoHome();
  const areas = [...(demo.areas ?? [])];
  const entities = [...(demo.entities ?? [])];
  const inRooms = entities.filter(({ area, members, scene }) => area && !members && !scene);
  for (let number = 2; entities.length < entityCount; number++) {
    const flat = `Flat ${number}`;
    const key = toKey(flat);
    for (const { id, name } of demo.areas ?? [])
      areas.push({ id: `${key}_${id}`, name: `${flat} ${name}`, floor: flat });
    for (const { aliases: _, ...entity } of inRooms)
      entities.push({
        ...entity,
        entity_id: entity.entity_id.replace(".", `.${key}_`),
        name: `${flat} ${entity.name}`,
        area: `${key}_${entity.area}`,
        config_entry: entity.profile && `${key}_${entity.profile}`,
      });
  }
  return { ...demo, areas, entities: entities.slice(0, entityCount) };
}
