import { HomieError, quote } from "@homie/core";
import type { Base } from "../base.js";
import type { Condition, History } from "../messages/history.js";
import { OWNER_SEAT } from "../names.js";
import type { Message, Note, TranscriptEntry } from "../records.js";
import { firstRowOf, matchOf, ROWS_PER_SOURCE, SOURCES, type Source, termsOf } from "./search-index.js";

export interface Hit {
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

export interface SearchOptions {
  sources?: readonly Source[];
  /** Adds archived notes and messages. */
  archived?: boolean;
  limit?: number;
}

const TABLES: Record<Source, string> = {
  note: "board_notes",
  message: "board_messages",
  transcript: "board_entries",
};
// Ranking costs time for each match, so a word that is everywhere is ranked among its newest matches.
const MOST_RANKED = 1000;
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
    const run = (joiner: "AND" | "OR"): Hit[] =>
      [...new Set(sources)]
        .flatMap((source) =>
          this.#rank(source, matchOf(terms, joiner), this.#readable(source, viewer, archived), limit),
        )
        .sort((a, b) => b.score - a.score)
        .slice(0, limit);
    const withAll = run("AND");
    const hits = withAll.length === 0 && terms.length > 1 ? run("OR") : withAll;
    return hits.map((hit) => ({ ...hit, content: excerpt(hit.content, terms) }));
  }

  #readable(source: Source, viewer: string, archived: boolean): Condition {
    const own = viewer === OWNER_SEAT ? { sql: "1", values: [] } : { sql: "m.seat = ?", values: [viewer] };
    const { sql, values } = source === "message" ? this.history.visibleTo(viewer) : own;
    return { sql: archived || source === "transcript" ? sql : `m.archived = 0 AND ${sql}`, values };
  }

  #rank(source: Source, match: string, readable: Condition, limit: number): Hit[] {
    const [table, first] = [TABLES[source], firstRowOf(source)];
    // Whether a seat may see a match is told from a small index, without reading the message.
    const narrowIndex = source === "message" ? "INDEXED BY board_messages_address" : "";
    const sql = `SELECT score, body FROM (
        SELECT * FROM (
          SELECT m.seq, -bm25(board_search) AS score
          FROM board_search CROSS JOIN ${table} m ${narrowIndex} ON m.seq = board_search.rowid - ${first}
          WHERE board_search MATCH ? AND board_search.rowid BETWEEN ${first} AND ${first + ROWS_PER_SOURCE - 1}
            AND ${readable.sql}
          ORDER BY board_search.rowid DESC LIMIT ${MOST_RANKED}
        ) ORDER BY score DESC, seq DESC LIMIT ?
      ) best CROSS JOIN ${table} USING (seq) ORDER BY score DESC, seq DESC`;
    const rows = this.base.store.all<{ score: number; body: string }>(sql, match, ...readable.values, limit);
    return rows.map(({ score, body }) => {
      const record = JSON.parse(body) as Message | Note | TranscriptEntry;
      const hit = { source, id: record.id, at: record.at, content: record.content, score };
      if ("from" in record) return { ...hit, seat: record.from, threadId: record.threadId };
      return {
        ...hit,
        seat: record.seat,
        transcriptId: "transcriptId" in record ? record.transcriptId : undefined,
      };
    });
  }
}
