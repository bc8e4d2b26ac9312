import { type Caller, HomieError } from "@homie/core";
import type { Bridge, Entity } from "@homie/mcp";
import { type Target, wordsOf } from "../grammar/meaning.js";
import type { Phrasing } from "../language/phrasing.js";
import type { Kind } from "./kinds.js";
import type { DeviceEntry, Names } from "./names.js";

/** A person's answer to a doubt. */
export interface Pin {
  ids: readonly string[];
  all: boolean;
}

/** Several devices fit, and the person must say which. */
export class Doubt extends Error {
  constructor(
    readonly key: string,
    readonly entries: readonly DeviceEntry[],
    readonly byRoom: boolean,
  ) {
    super("Several devices fit.");
  }
}

export interface Finder {
  bridge: Bridge;
  caller: Caller;
  names: Names;
  phrasing: Phrasing;
  pins: ReadonlyMap<string, Pin>;
}

/** What the devices are wanted for. */
export interface Need {
  /** Tells this choice from the others of a request. */
  key: string;
  fits: (entity: Entity) => boolean;
  /** What is meant when only a place, or nothing, is named. */
  usual: readonly Kind[];
  /** Where the person is. */
  here?: string;
  /** The room that another part of the request named. */
  near?: string;
  /** Of several, those that it could be about: the fan that is running, if one is to be stopped. */
  isLikely?: (entity: Entity) => boolean;
  /** What to say, in place of a question, when no place is named and none is likely. */
  whenIdle?: string;
  /** Of several in a tie, the sort that is meant: a speaker for music, and not a TV. */
  favorite?: Kind;
  /** Whether "the lights", with no room, may mean the whole home's; or, for a question, whether anything may. */
  spread: "never" | "plural" | "always";
  /** "Lock the doors" is not about the room that one stands in. */
  ignoresHere?: boolean;
}

export const entitiesOf = ({ bridge }: Finder, entries: readonly DeviceEntry[]): Entity[] =>
  entries.flatMap(({ id }) => bridge.home.entity(id) ?? []);

/** Makes a test of an entity into a test of its entry. */
export const where =
  ({ bridge }: Finder, test: (entity: Entity) => boolean) =>
  ({ id }: DeviceEntry): boolean => {
    const entity = bridge.home.entity(id);
    return entity !== undefined && test(entity);
  };

export function notFound(finder: Finder, target: Target, hidden: readonly DeviceEntry[] = []): HomieError {
  const { bridge, caller, phrasing } = finder;
  const [entity] = entitiesOf(finder, hidden);
  const hint = entity && bridge.policy.whyHidden(entity, caller);
  if (hint) return new HomieError("hidden", hint);
  const words = wordsOf(target);
  return new HomieError("unknown_target", phrasing.say(words ? "not_found" : "nothing_fits", { words }));
}
