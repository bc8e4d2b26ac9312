import { readFileSync } from "node:fs";
import { toKey } from "@homie/core";
import { parse } from "yaml";
import type { AreaFile, EntityFile, HomeFile } from "./home-file.js";

type Details = Partial<EntityFile>;
/** The name of a kind, alone or with what sets this one apart. */
type Thing = string | (Details & { kind: string });

interface DemoData {
  kinds: Record<string, Details & { domain: string }>;
  rooms: Record<string, AreaFile & { has: Record<string, Thing> }>;
  elsewhere: Record<string, Thing>;
}

let data: DemoData | undefined;

/** A family house of 282 entities, all exposed but for its diagnostics. Each call gives a fresh copy. */
export function demoHome(): HomeFile {
  data ??= parse(readFileSync(new URL("../../data/demo-home.yaml", import.meta.url), "utf8"), {
    merge: true,
  }) as DemoData;
  const { kinds, rooms, elsewhere } = data;
  const entityOf = (name: string, thing: Thing, area?: string): EntityFile => {
    const { kind, ...own } = typeof thing === "string" ? { kind: thing } : thing;
    const { domain, ...typical } = kinds[kind] ?? { domain: kind };
    const entity: EntityFile = { entity_id: `${domain}.${toKey(name)}`, name, area, ...typical, ...own };
    return { ...entity, attributes: { ...typical.attributes, ...entity.attributes } };
  };
  return structuredClone({
    name: "Demo House",
    expose: "all",
    integrations: ["dash_cast"],
    areas: Object.entries(rooms).map(([name, { floor, aliases }]) => ({
      id: toKey(name),
      name,
      floor,
      aliases,
    })),
    entities: [
      ...Object.entries(rooms).flatMap(([room, { has }]) =>
        Object.entries(has).map(([name, thing]) => entityOf(`${room} ${name}`, thing, toKey(room))),
      ),
      ...Object.entries(elsewhere).map(([name, thing]) => entityOf(name, thing)),
    ],
  });
}
