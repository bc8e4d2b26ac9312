import { foldName } from "@homie/core";
import type { Device, Role } from "../context.js";

const NAME_HINTS: readonly [Role, RegExp][] = [
  ["near_screen", /\b(tv|television|screen|monitor|backlight|bias)\b/],
  ["path", /\b(night ?light|path|stairs?|steps?|floor)\b/],
  ["main", /\b(main|ceiling|overhead|pendant|chandelier|downlights?)\b/],
  ["accent", /\b(accent|strip|shelf|corner|table|bedside|sconce|lamp)\b/],
];

export const isLight = (device: Device): boolean => device.kind === "lamp" || device.kind === "plug";

const roleByName = ({ role, name }: Device): Role | undefined =>
  role ?? NAME_HINTS.find(([, hint]) => hint.test(foldName(name)))?.[0];

/**
 * Gives each of a room's lamps a role: the household's choice, else what its name suggests. Some
 * lamp is always main, and among two or more, one that makes colour is an accent.
 */
export function castRoles(lamps: readonly Device[]): Map<Device, Role> {
  const roles = new Map(lamps.map((lamp): [Device, Role] => [lamp, roleByName(lamp) ?? "main"]));
  const playing = (role: Role): Device[] => lamps.filter((lamp) => roles.get(lamp) === role);
  const free = lamps.filter((lamp) => !lamp.role);
  const [first] = free;
  if (playing("main").length === 0 && first) roles.set(first, "main");
  if (playing("accent").length === 0) {
    const spare = free.filter((lamp) => roles.get(lamp) !== "main" || playing("main").length > 1);
    const accent = spare.findLast((lamp) => lamp.makes === "color") ?? spare.at(-1);
    if (accent) roles.set(accent, "accent");
  }
  return roles;
}

/** The lamps that play a role. Any room can light a path; the other roles may go unplayed. */
export function lampsFor(role: Role | "all", roles: ReadonlyMap<Device, Role>): Device[] {
  const playing = (wanted: Role | "all"): Device[] =>
    [...roles].flatMap(([lamp, its]) => (wanted === "all" || its === wanted ? lamp : []));
  if (role !== "path" || playing("path").length > 0) return playing(role);
  return [...playing("accent"), ...playing("main")].slice(0, 1);
}
