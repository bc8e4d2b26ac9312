import type { Language } from "../language/language.js";
import { type Clause, readClause } from "./clause.js";
import { isBlank, type Order, type Target, type Timing } from "./meaning.js";
import { joinLengths } from "./quantities.js";
import { has, keysOf, splitClauses, type Token } from "./tokens.js";

const hasTiming = (timing: Timing): boolean => Object.keys(timing).length > 0;

/** "The kitchen and hall lights": the kitchen borrows the noun. */
function shareNouns(targets: readonly Target[]): Target[] {
  return targets.map((target, index) => {
    const lender = [...targets.slice(index), ...targets.slice(0, index).reverse()].find(({ head }) => head);
    if (target.head || !lender?.head || target.terms.length === 0) return target;
    return { ...target, all: target.all || lender.all, borrowed: lender.head };
  });
}

/** Clauses that share one wish: "turn off the lamp and the fan", "the lamp and the fan off". */
function groupClauses(clauses: readonly Clause[]): Clause[][] {
  const groups: Clause[][] = [];
  for (const clause of clauses) {
    const last = groups.at(-1);
    const wished = last?.find(({ wish }) => wish);
    const spares = last?.findLast(({ target }) => target.except.length > 0);
    if (spares && !clause.wish && !clause.opens && clause.target.terms.length > 0) {
      spares.target.except.push(clause.target);
      spares.timing = { ...spares.timing, ...clause.timing };
    } else if (
      last &&
      (wished ? !clause.wish && !clause.opens : !clause.opens || last.every(({ target }) => isBlank(target)))
    )
      last.push(clause);
    else groups.push([clause]);
  }
  return groups;
}

function toOrders(group: readonly Clause[]): Order[] | undefined {
  const wished = group.find(({ wish }) => wish);
  const timings = group.map(({ timing }) => timing).filter(hasTiming);
  if (!wished?.wish || timings.length > 1) return undefined;
  const wish = { ...wished.wish, terse: wished.wish.terse && !group[0]?.opens };
  const except = group.flatMap(({ target }) => target.except);
  const named = group.map(({ target }) => target).filter((target) => !isBlank(target));
  return shareNouns(named.length > 0 ? named : [wished.target]).map((target) => ({
    wish,
    target: { ...target, except },
    timing: timings[0] ?? {},
  }));
}

/** "In the kitchen, turn on the lights" is one clause. */
function withOpeningPlace(clauses: Token[][]): Token[][] {
  const [first = [], second, ...rest] = clauses;
  const isPlace =
    has(first[0], "grammar.in") &&
    first.every((token) => !has(token, "unit.second") && keysOf(token, "verb").length === 0);
  return isPlace && second ? [[...second, ...first], ...rest] : clauses;
}

/** One order for each thing named. Undefined unless the whole request is orders. */
export function readOrders(
  tokens: readonly Token[],
  language: Language,
  isPolite: boolean,
): Order[] | undefined {
  const clauses = withOpeningPlace(splitClauses(joinLengths(tokens))).map((clause) =>
    readClause(clause, language, isPolite),
  );
  if (clauses.length === 0 || !clauses.every((clause) => clause !== undefined)) return undefined;
  const groups = groupClauses(clauses).map(toOrders);
  if (!groups.every((orders) => orders !== undefined)) return undefined;
  // "In ten minutes, close the blinds and turn on the lamp" delays both.
  const opening = clauses[0]?.wish ? undefined : groups[0]?.[0]?.timing;
  return groups
    .flat()
    .map((order) => (opening && !hasTiming(order.timing) ? { ...order, timing: opening } : order));
}
