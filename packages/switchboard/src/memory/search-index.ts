import { foldName, type Store } from "@homie/core";

export const SOURCES = ["note", "message", "transcript"] as const;
export type Source = (typeof SOURCES)[number];

/**
 * One index holds every source, so that their scores compare. Notes are numbered from here, above all
 * else, so that a search from the newest row down meets every note before any message.
 */
export const FIRST_NOTE_SEQ = 2 ** 40;

const LAST_NOTE_SEQ = `SELECT coalesce(max(seq), ${FIRST_NOTE_SEQ}) AS seq FROM board_notes`;
const LAST_OTHER_SEQ = `SELECT max((SELECT coalesce(max(seq), 0) FROM board_messages),
  (SELECT coalesce(max(seq), 0) FROM board_entries)) AS seq`;

// These scripts put no spaces between words, so each character is indexed and a word is sought as a phrase.
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
const spaced = (folded: string): string => folded.replace(UNSPACED, " $& ");

const STOP_WORDS = new Set(
  `a about an and are as at be by did do does for from had has have how i in is it me my of on or that the
   this to was we were what when where which who why will with you your`.split(/\s+/),
);
const MOST_WORDS = 12;

const addToIndex = (store: Store, seq: bigint, text: string): unknown =>
  store.run("INSERT INTO board_search (rowid, text) VALUES (?, ?)", seq, spaced(foldName(text)));

/** Fills an empty index, a page of records at a time. */
export function indexEverything(store: Store): void {
  for (const table of ["board_messages", "board_entries", "board_notes"]) {
    const page = `SELECT seq, concat_ws(' ', body ->> 'tool', body ->> 'content') AS text FROM ${table}
      WHERE seq > ? ORDER BY seq LIMIT 1000`;
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: { seq: number; text: string }[] = store.all(page, after);
      for (const { seq, text } of rows) addToIndex(store, BigInt(seq), text);
      after = rows.at(-1)?.seq;
    }
  }
}

/** Returns the `seq` under which the record must then be stored. */
export function indexText(store: Store, source: Source, text: string): bigint {
  const seq =
    BigInt(store.get<{ seq: number }>(source === "note" ? LAST_NOTE_SEQ : LAST_OTHER_SEQ)?.seq ?? 0) + 1n;
  addToIndex(store, seq, text);
  return seq;
}

/** The words and "quoted phrases" of a query. They hold only letters, digits and spaces, so none is FTS5 syntax. */
export function termsOf(query: string): string[] {
  const parts = query.replace(/[“”]/g, '"').split('"');
  const terms = parts
    .flatMap((part, index) => {
      const isQuoted = index % 2 === 1 && index < parts.length - 1;
      return (isQuoted ? [part] : part.split(/\s+/)).map((text) => ({ text: foldName(text), isQuoted }));
    })
    .filter(({ text }) => text !== "");
  const telling = terms.filter(({ text, isQuoted }) => isQuoted || !STOP_WORDS.has(text));
  return [...new Set((telling.length > 0 ? telling : terms).map(({ text }) => text))].slice(0, MOST_WORDS);
}

export const matchOf = (terms: readonly string[], joiner: "AND" | "OR"): string =>
  terms.map((term) => `"${spaced(term)}"`).join(` ${joiner} `);
