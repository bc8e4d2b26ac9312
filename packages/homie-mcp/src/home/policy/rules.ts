import { didYouMean, isRecord, quote } from "@homie/core";
import { categoriesOf } from "../../devices/categories.js";
import type { Entity, Room } from "../entity.js";
import type { Home } from "../home.js";
import { foldedKey } from "../names.js";
import type { Rule } from "./config.js";

export type EntityTest = (entity: Entity) => boolean;

// The schema admits no other character that a regular expression would read.
const toRegExp = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replaceAll(".", "\\.").replace(/\*+/g, ".*")}$`);

const roomKeys = new WeakMap<Room, readonly string[]>();

/** By id, name or alias, and exactly: a rule never rests on a near match. */
export function namesRoom(names: readonly string[], room: Room | undefined): boolean {
  if (!room || names.length === 0) return false;
  const keys = roomKeys.get(room) ?? [room.id, room.name, ...room.aliases].map(foldedKey);
  roomKeys.set(room, keys);
  return names.some((name) => keys.includes(foldedKey(name)));
}

export const inCategories = (entity: Entity, categories: readonly string[]): boolean =>
  categoriesOf(entity).some((category) => categories.includes(category));

export function compileRule({ entities, rooms, labels, categories }: Rule): EntityTest {
  const patterns = entities.map(toRegExp);
  const labelKeys = new Set(labels.map(foldedKey));
  return (entity) =>
    patterns.some((pattern) => pattern.test(entity.id)) ||
    namesRoom(rooms, entity.room) ||
    (labelKeys.size > 0 && entity.labels.some((label) => labelKeys.has(foldedKey(label)))) ||
    (categories.length > 0 && inCategories(entity, categories));
}

const ENTITY_ID = /^[a-z0-9_]+\.[a-z0-9_]+$/;

/** Every text in `value`, keys too, that has the form of an entity id. */
export function entityIdsIn(value: unknown): string[] {
  if (typeof value === "string" && ENTITY_ID.test(value)) return [value];
  if (typeof value === "string")
    return value.split(",").flatMap((part) => ENTITY_ID.exec(part.trim().toLowerCase()) ?? []);
  if (Array.isArray(value)) return value.flatMap(entityIdsIn);
  return isRecord(value) ? Object.entries(value).flatMap(entityIdsIn) : [];
}

/** A misspelt name in `deny` or `guard` protects nothing, so the owner must hear of it. */
export function deadNames(ruleName: string, rule: Rule, home: Home): string[] {
  const ids = rule.entities.length > 0 ? home.entities().map((entity) => entity.id) : [];
  const warn = (sort: string, known: readonly string[]) => (name: string) =>
    `policy.${ruleName} in homie.yaml names the ${sort} ${quote(name)}, which this home does not have, so it has no effect.${didYouMean(name, known)}`;
  const roomNames = home.rooms.map((room) => room.name);
  return [
    ...rule.rooms
      .filter((name) => !home.rooms.some((room) => namesRoom([name], room)))
      .map(warn("room", roomNames)),
    ...rule.labels
      .filter((name) => !home.labels.some((label) => foldedKey(label) === foldedKey(name)))
      .map(warn("label", home.labels)),
    ...rule.entities
      .filter((pattern) => !ids.some(RegExp.prototype.test.bind(toRegExp(pattern))))
      .map(warn("entity", ids)),
  ];
}
