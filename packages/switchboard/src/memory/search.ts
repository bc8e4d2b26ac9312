import { HomieError, quote } from "@homie/core";
import type { Base } from "../base.js";
import type { Condition, History } from "../messages/history.js";
import { OWNER_SEAT } from "../names.js";
import type { Message, Note, TranscriptEntry } from "../records.js";
import { FIRST_NOTE_SEQ, matchOf, SOURCES, type Source, termsOf } from "./search-index.js";

interface Hit {
  source: Source;
  id: string;
  at: string;
  /** Whose note or transcript it is, or who sent the message. */
  seat: string;
  /** Of a long text, the part round the first match. */
  content: string;
  /** BM25. Higher is better. */
  score: number;
  threadId?: string;
  transcriptId?: string;
}

interface SearchOptions {
  sources?: readonly Source[];
  /** Adds archived notes and messages. */
  archived?: boolean;
  limit?: number;
}

// Ranking costs time for each match, so a word that is everywhere is ranked among its newest matches.
const MOST_RANKED = 1000;
const FEW_ROWS = 5000;
const EXCERPT_LENGTH = 800;

function excerpt(content: string, terms: readonly string[]): string {
  if (content.length <= EXCERPT_LENGTH) return content;
  const lower = content.toLowerCase();
  const found = terms.map((term) => lower.indexOf(term.slice(0, 5))).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(found - EXCERPT_LENGTH / 4, content.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  const part = content.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${part}${end < content.length ? "…" : ""}`;
}

function toHit({ score, body }: { score: number; body: string }): Hit {
  const record = JSON.parse(body) as Message | Note | TranscriptEntry;
  const hit = { id: record.id, at: record.at, content: record.content, score };
  if ("from" in record) return { source: "message", seat: record.from, threadId: record.threadId, ...hit };
  if ("transcriptId" in record)
    return { source: "transcript", seat: record.seat, transcriptId: record.transcriptId, ...hit };
  return { source: "note", seat: record.seat, ...hit };
}

/** Full-text search over what one seat may read. The owner may read everything. */
export class Search {
  constructor(
    private readonly base: Base,
    private readonly history: History,
  ) {}

  /** Best first. Texts with every word; if there are none, texts with any. */
  find(
    viewer: string,
    query: string,
    { sources = SOURCES, archived = false, limit = 10 }: SearchOptions = {},
  ): Hit[] {
    const terms = termsOf(query);
    if (terms.length === 0)
      throw new HomieError("invalid_input", `${quote(query)} has no word to search for. Give at least one.`);
    const readable = this.#readable(viewer, sources, archived);
    const withAll = this.#rank(matchOf(terms, "AND"), readable, limit);
    const hits =
      withAll.length === 0 && terms.length > 1 ? this.#rank(matchOf(terms, "OR"), readable, limit) : withAll;
    return hits.map((hit) => ({ ...hit, content: excerpt(hit.content, terms) }));
  }

  /** On a match, and `m` if it is a message. */
  #readable(viewer: string, sources: readonly Source[], archived: boolean): Condition {
    const ownRow = (table: string, also: string): Condition => ({
      sql: `EXISTS (SELECT 1 FROM ${table} WHERE seq = board_search.rowid AND ? IN (seat, '${OWNER_SEAT}') AND ${also})`,
      values: [viewer],
    });
    const ifWanted = (source: Source, condition: Condition): Condition =>
      sources.includes(source) ? condition : { sql: "0", values: [] };
    const isShown = archived ? "1" : "archived = 0";
    const visible = this.history.visibleTo(viewer);
    const message = ifWanted("message", { ...visible, sql: `${isShown} AND ${visible.sql}` });
    const note = ifWanted("note", ownRow("board_notes", isShown));
    const entry = ifWanted("transcript", ownRow("board_entries", "1"));
    const lowestSeq = sources.every((source) => source === "note") ? FIRST_NOTE_SEQ : 0;
    const few = this.#amongFew(viewer);
    return {
      sql: `board_search.rowid > ${lowestSeq} AND ${few.sql} AND CASE
        WHEN m.seq IS NOT NULL THEN iif(${message.sql}, 1, 0)
        WHEN board_search.rowid > ${FIRST_NOTE_SEQ} THEN ${note.sql} ELSE ${entry.sql} END`,
      values: [few, message, note, entry].flatMap(({ values }) => values),
    };
  }

  /** A seat that may read little would have every match looked up in vain, so its own rows are listed first. */
  #amongFew(viewer: string): Condition {
    const any = { sql: "1", values: [] };
    if (viewer === OWNER_SEAT) return any;
    const messages = this.history.withinReach(viewer);
    const rows = `${messages.sql} UNION ALL SELECT seq FROM board_notes WHERE seat = ?
      UNION ALL SELECT seq FROM board_entries WHERE seat = ?`;
    const values = [...messages.values, viewer, viewer];
    const hasMany = this.base.store.get(`${rows} LIMIT 1 OFFSET ${FEW_ROWS}`, ...values) !== undefined;
    // The plus keeps SQLite from searching the text once for each of those rows.
    return hasMany ? any : { sql: `+board_search.rowid IN (${rows})`, values };
  }

  #rank(match: string, readable: Condition, limit: number): Hit[] {
    // Whether a seat may see a message is told from a small index; only the best are read.
    const sql = `WITH best AS (
        SELECT * FROM (
          SELECT board_search.rowid AS seq, -bm25(board_search) AS score FROM board_search
          LEFT JOIN board_messages m INDEXED BY board_messages_address ON m.seq = board_search.rowid
          WHERE board_search MATCH ? AND ${readable.sql} ORDER BY board_search.rowid DESC LIMIT ${MOST_RANKED}
        ) ORDER BY score DESC, seq DESC LIMIT ?
      )
      SELECT score, coalesce(m.body, n.body, e.body) AS body FROM best
      LEFT JOIN board_messages m USING (seq) LEFT JOIN board_notes n USING (seq) LEFT JOIN board_entries e USING (seq)
      ORDER BY score DESC, best.seq DESC`;
    return this.base.store
      .all<{ score: number; body: string }>(sql, match, ...readable.values, limit)
      .map(toHit);
  }
}
