export const domainOf = (entityId: string): string => entityId.slice(0, entityId.indexOf("."));

/** The part after the dot, as Home Assistant allows it: lower-case words joined by single underscores. */
export function objectIdOf(entityId: string): string {
  const words = entityId
    .slice(entityId.indexOf(".") + 1)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("_") ?? "unnamed";
}
