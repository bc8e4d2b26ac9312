import { HomieError, quote, shorten } from "@homie/core";
import { type Base, bodies, isoNow, unusedId } from "../base.js";
import { LIMITS } from "../config.js";
import { entryRecord, type TranscriptEntry } from "../records.js";
import { indexText } from "./search-index.js";

type NewEntry = Pick<TranscriptEntry, "transcriptId" | "kind" | "content" | "tool">;

interface TranscriptSummary {
  transcriptId: string;
  entries: number;
  startedAt: string;
}

const HEADINGS: Record<TranscriptEntry["kind"], string> = {
  prompt: "Prompt",
  reply: "Reply",
  tool_call: "Call",
  tool_result: "Result",
};

const escapeMarkdown = (text: string): string => text.replace(/[\\`*<[\]#&]/g, "\\$&");

/** What was said stays text: it cannot add a heading, a link or HTML to the page. */
function toSection({ kind, tool, at, content }: TranscriptEntry): string {
  const of = tool === undefined ? "" : `: ${escapeMarkdown(tool.replace(/\s+/g, " "))}`;
  const heading = `## ${HEADINGS[kind]}${of} (${at.slice(11, 19)})`;
  if (kind === "prompt" || kind === "reply")
    return `${heading}\n\n${escapeMarkdown(content).replace(/^/gm, "> ")}`;
  const longestRun = (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${heading}\n\n${fence}\n${content}\n${fence}`;
}

export function toMarkdown(entries: readonly TranscriptEntry[]): string {
  const [first] = entries;
  if (!first) return "";
  const title = `# ${first.seat}: ${first.transcriptId}\n\nFrom ${first.at}. Times are UTC.`;
  return `${[title, ...entries.map(toSection)].join("\n\n")}\n`;
}

/** What each agent was told, said and called. */
export class Transcripts {
  constructor(private readonly base: Base) {}

  /** An overlong text is cut, not refused: keeping a record must not stop an agent. */
  append(seat: string, { transcriptId, kind, tool, content }: NewEntry): TranscriptEntry {
    if (!entryRecord.shape.transcriptId.safeParse(transcriptId).success) {
      throw new HomieError(
        "invalid_input",
        `${quote(transcriptId)} cannot name a transcript. Use up to 80 of a-z, 0-9 and _ . : -`,
      );
    }
    const id = unusedId(this.base.store, "board_entries", "entry");
    const entry = {
      id,
      at: isoNow(this.base.clock),
      seat,
      transcriptId,
      kind,
      tool,
      content: shorten(content, LIMITS.contentLength),
    };
    this.insert(entry);
    return entry;
  }

  /** The most recently written first. */
  list(seat: string, limit = 20): TranscriptSummary[] {
    return this.base.store.all<TranscriptSummary>(
      `SELECT transcriptId, entries, body ->> 'at' AS startedAt FROM (
         SELECT transcript_id AS transcriptId, count(*) AS entries, min(seq) AS seq, max(seq) AS last
         FROM board_entries WHERE seat = ? GROUP BY transcript_id ORDER BY last DESC LIMIT ?
       ) JOIN board_entries USING (seq) ORDER BY last DESC`,
      seat,
      limit,
    );
  }

  /** Oldest first. With no id, the seat's latest transcript. */
  read(seat: string, transcriptId?: string, { limit = -1, offset = 0 } = {}): TranscriptEntry[] {
    const id = transcriptId ?? this.list(seat, 1)[0]?.transcriptId ?? "";
    const sql =
      "SELECT body FROM board_entries WHERE seat = ? AND transcript_id = ? ORDER BY seq LIMIT ? OFFSET ?";
    return bodies<TranscriptEntry>(this.base.store, sql, seat, id, limit, offset);
  }

  has(id: string): boolean {
    return this.base.store.get("SELECT 1 FROM board_entries WHERE id = ?", id) !== undefined;
  }

  insert(entry: TranscriptEntry): void {
    const { store, journal } = this.base;
    journal.commit(() => {
      const seq = indexText(store, "transcript", `${entry.tool ?? ""} ${entry.content}`);
      store.run("INSERT INTO board_entries (seq, body) VALUES (?, ?)", seq, JSON.stringify(entry));
      journal.record({ topic: "transcripts", type: "transcript.appended", entry }, [entry.seat]);
    });
  }
}
