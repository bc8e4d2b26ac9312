import { HomieError } from "./errors.js";

/** Of lists and objects within each other, in anything that comes from outside. */
export const DEEPEST_NESTING = 32;
/** In one message or file. Each wrong value costs a schema far more than its few bytes do. */
export const MOST_VALUES = 20_000;

export const tooDeep = (subject: string): HomieError =>
  new HomieError("too_large", `${subject} is nested too deeply: the limit is ${DEEPEST_NESTING} levels.`);

export const tooManyValues = (subject: string): HomieError =>
  new HomieError("too_large", `${subject} holds too many values: the limit is ${MOST_VALUES}.`);

/** Refuses JSON that is too deep or too full, without building it. Whether it is JSON at all is left to the parser. */
export function assertModestJson(text: string, subject: string): void {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at += 1) {
    const mark = text[at];
    if (inString) {
      if (mark === "\\") at += 1;
      else inString = mark !== '"';
    } else if (mark === '"') inString = true;
    else if (mark === "]" || mark === "}") depth -= 1;
    else if (mark === "[" || mark === "{" || mark === ",") {
      if (mark !== "," && (depth += 1) > DEEPEST_NESTING) throw tooDeep(subject);
      if ((values += 1) > MOST_VALUES) throw tooManyValues(subject);
    }
  }
}

/** The same limits on a value that is already built, and may share its parts or contain itself. */
export function assertModest(value: unknown, subject: string): void {
  let values = 0;
  const visit = (part: unknown, depth: number): void => {
    if (typeof part !== "object" || part === null) return;
    if (depth > DEEPEST_NESTING) throw tooDeep(subject);
    const children = Object.values(part);
    if ((values += children.length) > MOST_VALUES) throw tooManyValues(subject);
    for (const child of children) visit(child, depth + 1);
  };
  visit(value, 1);
}
