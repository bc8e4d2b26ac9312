import { CST, type Document, isScalar, Lexer, type LineCounter, parseDocument, visit } from "yaml";
import { messageOf } from "./errors.js";
import { assertModest, DEEPEST_NESTING, MOST_VALUES, tooDeep, tooManyValues } from "./json.js";
import { quote, unquote } from "./text.js";

/** The library looks for each one's anchor through the whole document. */
export const MOST_ALIASES = 100;

export type Refuse = (offset: number, cause: string) => never;

const SUBJECT = "The file";
const MOST_TOKENS_A_VALUE = 4;

/** Building a document costs many times what scanning it does, so a file that must be too full is refused first. */
function assertFewTokens(source: string): void {
  let left = MOST_VALUES * MOST_TOKENS_A_VALUE;
  for (const token of source.length > left / MOST_TOKENS_A_VALUE ? new Lexer().lex(source) : []) {
    const isBlank = ["space", "newline", "comment", "scalar"].includes(CST.tokenType(token) ?? "");
    if (!isBlank && (left -= 1) < 0) throw tooManyValues(SUBJECT);
  }
}

function tidy(document: Document, refuse: Refuse): void {
  let aliases = 0;
  visit(document, {
    Alias(_key, node) {
      if ((aliases += 1) > MOST_ALIASES)
        refuse(node.range?.[0] ?? 0, `There are too many aliases: the limit is ${MOST_ALIASES}.`);
    },
    Collection(_key, node, ancestors) {
      // A level is a collection and, in a map, a pair.
      if (ancestors.length > DEEPEST_NESTING * 2) refuse(node.range?.[0] ?? 0, tooDeep(SUBJECT).message);
    },
    Scalar(_key, node) {
      if (node.type !== "PLAIN") return;
      if (typeof node.value === "string") node.value = unquote(node.value);
      // Discord's ids have more digits than a number holds.
      if (Number.isInteger(node.value) && !Number.isSafeInteger(node.value)) node.value = node.source;
    },
  });
  // The library's own check compares each key with every other.
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          refuse(key.range?.[0] ?? 0, `${quote(String(key.value))} is given twice. Keys must be unique.`);
        seen.add(key.value);
      }
    },
  });
}

const CAUSES: Readonly<Record<string, string>> = {
  RESOURCE_EXHAUSTION: tooDeep(SUBJECT).message,
  MULTIPLE_DOCS: 'A file holds one document. Remove this "---".',
  NON_STRING_KEY: "A key must be plain text. If this is a value, put it in quotes.",
};

/** One YAML document and its data, within the limits on nesting, values and aliases. */
export function readDocument(
  source: string,
  lineCounter: LineCounter,
  refuse: Refuse,
): { document: Document; data: unknown } {
  const orRefuse = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      return refuse(
        0,
        error instanceof RangeError ? tooDeep(SUBJECT).message : messageOf(error).replace(/\.?$/, "."),
      );
    }
  };
  const document = orRefuse(() => {
    assertFewTokens(source);
    return parseDocument(source, { lineCounter, prettyErrors: false, uniqueKeys: false, stringKeys: true });
  });
  const [syntax] = document.errors;
  if (syntax) refuse(syntax.pos[0], CAUSES[syntax.code] ?? `${syntax.message}.`);
  tidy(document, refuse);
  const data: unknown = orRefuse(() => document.toJS());
  orRefuse(() => assertModest(data, SUBJECT));
  return { document, data };
}
