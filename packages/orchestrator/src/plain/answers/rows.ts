import type { Entity } from "@homie/mcp";
import { z } from "zod";
import type { Scene } from "../scene.js";
import { dataIn } from "../tool-data.js";

const MOST_READ_BY_NAME = 3;

const row = z.object({
  entity_id: z.string(),
  name: z.string(),
  device_class: z.string().optional(),
  state: z.string(),
  unit: z.string().optional(),
  attributes: z.record(z.string(), z.unknown()).default({}),
});
const page = z.object({ entities: z.array(row), next_cursor: z.string().optional() });

/** A device as `get_state` shows it, which is with no secret. */
export type Row = z.output<typeof row>;

export const domainOf = ({ entity_id }: Pick<Row, "entity_id">): string =>
  entity_id.slice(0, entity_id.indexOf("."));

async function readPages(scene: Scene, query: Record<string, unknown>, cursor?: string): Promise<Row[]> {
  const { entities, next_cursor } = dataIn(
    await scene.call("coordinator", "get_state", { ...query, limit: 200, cursor }),
    page,
  );
  return next_cursor ? [...entities, ...(await readPages(scene, query, next_cursor))] : entities;
}

export async function readRows(scene: Scene, entities: readonly Entity[]): Promise<Row[]> {
  const sortOf = ({ domain, attributes }: Entity): unknown => attributes.device_class ?? domain;
  // Devices that share a room are read without the rest of the house.
  const shared = entities[0]?.room;
  const room = entities.every((entity) => entity.room === shared) ? shared?.id : undefined;
  const queries =
    entities.length <= MOST_READ_BY_NAME
      ? entities.map(({ id }) => ({ name: id }))
      : [...new Set(entities.map(sortOf))].map((device_class) => ({ device_class, room }));
  const rows = (await Promise.all(queries.map((query) => readPages(scene, query)))).flat();
  const byId = new Map(rows.map((own) => [own.entity_id, own]));
  return entities.flatMap(({ id }) => byId.get(id) ?? []);
}
