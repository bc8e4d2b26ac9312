import { HomieError } from "@homie/core";
import type { Meanings } from "../language/language.js";
import type { Key, Property, State, Verb } from "../language/senses.js";
import type { Kind } from "../targets/kinds.js";

/** A word or a phrase that must be true of a device: part of its name, its place, or its sort. */
export interface Term extends Omit<Meanings, "senses" | "color"> {
  words: string[];
  stems: string[];
}

/** What was said of the devices meant. With no terms, the wish itself must say what sort they are. */
export interface Target {
  terms: Term[];
  /** The noun that names the thing itself. It is one of `terms`. */
  head?: Term;
  /** The noun of a neighbour in a list, for when these words alone name a place or nothing. */
  borrowed?: Term;
  all: boolean;
  everywhere: boolean;
  here: boolean;
  /** "It", or "them". */
  pronoun: boolean;
  except: Target[];
}

export interface Amount {
  value: number;
  unit?: "percent" | "degree" | "kelvin";
  /** By this much, and not to it. */
  relative: boolean;
}

/** What a person wants of a device, before it is known what the device is. */
export interface Wish {
  verb: Verb | "add" | "complete" | "remove" | "music" | "announce" | "option";
  property?: Property;
  amount?: Amount;
  color?: string;
  /** "A bit" is 0.5, and "a lot" 2. */
  strength?: number;
  fadeSeconds?: number;
  /** An item, a playlist, a message or an option, as typed. */
  text?: string;
  /** With no verb in front, as in "blinds open". */
  terse?: boolean;
  /** The noun that the device was called by, and the room to clean. Both are filled in from the target. */
  kinds?: readonly Kind[];
  room?: string;
}

export interface Timing {
  delaySeconds?: number;
  /** How long until it is undone. */
  spanSeconds?: number;
}

export interface Order {
  wish: Wish;
  target: Target;
  timing: Timing;
}

export interface Inquiry {
  form: "what" | "which" | "count" | "whether";
  target: Target;
  /** More than one makes it a choice: "open or closed". */
  states: State[];
  property?: Property;
  bound?: { side: "above" | "below"; value: number };
  topic?: Key<"topic">;
  day?: Key<"day">;
  /** It is about what is to come. */
  ahead: boolean;
  any: boolean;
  /** It offers alternatives, so yes or no is no answer. */
  isChoice?: boolean;
}

export type Meaning =
  { type: "orders"; orders: Order[]; condition?: Inquiry } | { type: "inquiries"; inquiries: Inquiry[] };

/** Leaves the request to the next reading, and in the end to the rest of Homie. */
export const notUnderstood = (): HomieError => new HomieError("not_understood", "It is no plain request.");

export const isBlank = ({ terms, all, everywhere, here, pronoun }: Target): boolean =>
  terms.length === 0 && !all && !everywhere && !here && !pronoun;

export const wordsOf = ({ terms }: Pick<Target, "terms">): string =>
  terms.flatMap(({ words }) => words).join(" ");
