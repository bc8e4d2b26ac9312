import { readdirSync } from "node:fs";
import { extname } from "node:path";
import type { Entity } from "../home/entity.js";
import { derivedKind } from "./derived.js";
import type { DeviceKind } from "./kind.js";

const folder = new URL("./kinds/", import.meta.url);
// TypeScript when run from the sources, JavaScript once built.
const extension = extname(import.meta.url);
const files = readdirSync(folder).filter((file) => file.slice(file.indexOf(".")) === extension);

// A kind must not import this file, or anything that does: each would wait for the other.
const modules = await Promise.all(
  files.map((file) => import(new URL(file, folder).href) as Promise<{ default: DeviceKind }>),
);

const kinds = modules.map((module) => module.default);
const special = kinds.filter((kind) => "only" in kind);
const byDomain = new Map<string, DeviceKind>();
for (const kind of kinds.filter((each) => !special.includes(each))) {
  for (const domain of kind.domains) {
    if (byDomain.has(domain)) throw new Error(`Two device kinds claim the ${domain} domain.`);
    byDomain.set(domain, kind);
  }
}

export const kindOf = (entity: Entity): DeviceKind =>
  special.find((kind) => kind.domains.includes(entity.domain) && kind.only?.(entity)) ??
  byDomain.get(entity.domain) ??
  derivedKind;
