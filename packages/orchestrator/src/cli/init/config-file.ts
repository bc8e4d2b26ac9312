import { HomieError, toKey } from "@homie/core";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Pair,
  parseDocument,
  Scalar,
  YAMLMap,
  YAMLSeq,
} from "yaml";

/** A value to put at a path of `homie.yaml`, or items to add to the list there. */
export type ConfigChange = { path: readonly string[] } & ({ value: string } | { items: readonly string[] });

const squeezed = (key: unknown): string => toKey(String(isScalar(key) ? key.value : key)).replaceAll("_", "");
const isBlank = (node: unknown): boolean =>
  !node || (isScalar(node) && /^(|~|null)$/i.test(String(node.value)));

function cannotEdit(path: readonly string[]): HomieError {
  return new HomieError(
    "invalid_file",
    `${path.join(".")} in homie.yaml is shared through an anchor, so nothing was saved. Write it out in full, and run "homie init" again.`,
  );
}

/** Puts a collection in place of a blank, and keeps the blank's comments. */
function inPlaceOf<Collection extends YAMLMap | YAMLSeq>(blank: unknown, collection: Collection): Collection {
  if (isNode(blank))
    collection.commentBefore = [blank.commentBefore, blank.comment].filter(Boolean).join("\n") || null;
  return collection;
}

/** Keys are matched as Homie reads them, in any case. */
function pairAt(document: Document, path: readonly string[]): Pair {
  if (isBlank(document.contents)) document.contents = inPlaceOf(document.contents, new YAMLMap());
  let pair = new Pair<unknown, unknown>(null, document.contents);
  for (const key of path) {
    if (isBlank(pair.value)) pair.value = inPlaceOf(pair.value, new YAMLMap());
    const map = pair.value;
    if (!isMap(map) || map.anchor) throw cannotEdit(path);
    const found = map.items.find((item) => squeezed(item.key) === squeezed(key));
    pair = found ?? new Pair(new Scalar(key));
    if (!found) map.items.push(pair);
  }
  if (isAlias(pair.value) || (isNode(pair.value) && pair.value.anchor)) throw cannotEdit(path);
  return pair;
}

function addItems(pair: Pair, items: readonly string[]): void {
  const old = pair.value;
  const list = isSeq(old) ? old : isBlank(old) ? inPlaceOf(old, new YAMLSeq()) : new YAMLSeq();
  // A list of one may be written as just that item.
  if (!isSeq(old) && !isBlank(old)) list.items.push(old);
  list.items.push(...items.map((item) => new Scalar(item)));
  pair.value = list;
}

function setValue(pair: Pair, value: string): void {
  const old = isScalar(pair.value) ? pair.value : undefined;
  const next = new Scalar(value);
  next.commentBefore = old?.commentBefore;
  next.comment = [old?.comment, !isBlank(old) && ` Before homie init: ${String(old?.value)}`]
    .filter(Boolean)
    .join(" #");
  pair.value = next;
}

/** The text of `homie.yaml` with these changes. Its comments and other keys stay. */
export function amendConfig(text: string, changes: readonly ConfigChange[]): string {
  if (changes.length === 0) return text;
  // With this schema every value is text, so it is written back as it was typed.
  const document: Document = parseDocument(text, { schema: "failsafe" });
  for (const change of changes) {
    const pair = pairAt(document, change.path);
    if ("items" in change) addItems(pair, change.items);
    else setValue(pair, change.value);
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: /[[{] /.test(text) });
}
