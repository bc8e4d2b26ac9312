import type { Caller, Scope } from "@homie/core";
import type { Brief, PackGrant } from "@homie/experiences";
import type { Run } from "../runs/run.js";
import type { Agent } from "./agent-files.js";

/** What stands behind one of Kai's tasks. */
export interface Job {
  run: Run;
  title: string;
  brief: Brief;
  /** The plan's time that the brief's steps count from. */
  atMs: number;
  /** Whether a model, if there is one, composes it. What must happen at once is never composed. */
  composed: boolean;
  /** In place of the brief's steps: schedule the run's score afresh, for devices that have played up to this time. */
  replayFromMs?: number;
}

function common(
  first: readonly string[] | undefined,
  second: readonly string[] | undefined,
): readonly string[] | undefined {
  return first && second ? first.filter((item) => second.includes(item)) : (first ?? second);
}

export const scopeOf = ({ categories, pack }: Agent): Scope => ({
  categories,
  devicesOnly: pack !== undefined,
});

/** The asker, with no more than the owner has let a pack have. */
export function heldToPack(caller: Caller, pack: PackGrant | undefined): Caller {
  if (!pack) return caller;
  const categories = common(pack.categories, caller.scope.categories);
  return { ...caller, scope: { ...caller.scope, categories, devicesOnly: true } };
}

/** An agent acts for someone, and can do no more than both of them may. */
export function actingFor(
  seat: string,
  own: Scope,
  { name, scope: asker }: Pick<Caller, "name" | "scope">,
): Caller {
  const scope = {
    readOnly: own.readOnly === true || asker.readOnly === true,
    categories: common(own.categories, asker.categories),
    rooms: asker.rooms,
    devicesOnly: own.devicesOnly === true || asker.devicesOnly,
    entities: common(own.entities, asker.entities),
  };
  return { name: seat, kind: "seat", scope, actsFor: name };
}
