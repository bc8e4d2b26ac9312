import { HomieError, quote } from "@homie/core";
import { z } from "zod";
import { LIMITS } from "../config.js";
import { SOURCES } from "../memory/search-index.js";
import { toMarkdown } from "../memory/transcripts.js";
import { ENTRY_KINDS } from "../records.js";
import { indent, linesOr, timeOf } from "../render.js";
import { defineOperation, fields, subjectOf } from "./operation.js";

const { agent, limit, offset } = fields;

export const memoryOperations = [
  defineOperation({
    name: "save_note",
    description: "Keep a note for later. Only you and the owner can read it.",
    route: "POST /memory/:agent",
    command: "notes add <content>",
    effect: "create",
    input: z.strictObject({ content: fields.content.describe("What to remember"), agent }),
    run: ({ content, agent }, context) => ({
      note: context.board.notes.add(subjectOf(context, agent), content, context.me),
    }),
    render: ({ note }) => `Saved ${note.id} for ${note.seat}.`,
  }),
  defineOperation({
    name: "list_notes",
    description: "Read your notes, newest first.",
    route: "GET /memory/:agent",
    command: "notes list [agent]",
    effect: "read",
    input: z.strictObject({
      agent,
      id: fields.id.optional().describe("Only this note"),
      archived: z.boolean().optional().describe("The archive instead"),
      limit,
      offset,
    }),
    run({ agent, id, ...page }, context) {
      const [seat, { notes }] = [subjectOf(context, agent), context.board];
      return { notes: id === undefined ? notes.list(seat, page) : [notes.get(seat, id)] };
    },
    render: ({ notes }) =>
      linesOr(
        notes.map(({ at, author, id, content }) => `${timeOf(at)} ${author} [${id}]\n${indent(content)}`),
        "No notes.",
      ),
  }),
  defineOperation({
    name: "archive_note",
    description: "Put away a note that is no longer true, so that searches pass it over.",
    route: "POST /memory/:agent/:id/archive",
    command: "notes archive <id>",
    effect: "change",
    input: z.strictObject({
      id: fields.id.describe("The note"),
      restore: z.boolean().optional().describe("Bring it back"),
      agent,
    }),
    run: ({ id, restore, agent }, context) => ({
      note: context.board.notes.archive(subjectOf(context, agent), id, !restore),
    }),
    render: ({ note }) => `${note.archived ? "Archived" : "Restored"} ${note.id}.`,
  }),
  defineOperation({
    name: "search_memory",
    description: "Search your notes, your transcripts and the messages that you may see, best match first.",
    route: "GET /memory/:agent/search",
    command: "notes search <q>",
    effect: "read",
    input: z.strictObject({
      q: z.string().min(1).max(LIMITS.queryLength).describe('Words, or a "quoted phrase"'),
      sources: z.array(z.enum(SOURCES)).min(1).optional().describe("All, if left out"),
      archived: z.boolean().optional().describe("Search the archive too"),
      limit,
      agent,
    }),
    run: ({ q, agent, ...options }, context) => ({
      results: context.board.search.find(subjectOf(context, agent), q, options),
    }),
    render: ({ results }) =>
      linesOr(
        results.map(
          (hit) =>
            `${timeOf(hit.at)} ${hit.source} of ${hit.seat} [${hit.transcriptId ?? hit.id}]\n${indent(hit.content)}`,
        ),
        "Nothing matches.",
      ),
  }),
  defineOperation({
    name: "append_transcript",
    description: "Add an entry to a transcript of your work, to search and read back later.",
    route: "POST /transcripts/:transcriptId",
    command: "board record <transcriptId> <kind> <content>",
    effect: "create",
    input: z.strictObject({
      transcriptId: fields.id.describe("A name of your choice; made on first use"),
      kind: z.enum(ENTRY_KINDS).describe("What the entry is"),
      content: fields.content.describe("Its text"),
      tool: fields.name.optional().describe("For a call or its result"),
    }),
    run: (entry, { board, me }) => ({ entry: board.transcripts.append(me, entry) }),
    render: ({ entry }) => `Added to ${entry.transcriptId}.`,
  }),
  defineOperation({
    name: "list_transcripts",
    description: "List your transcripts, latest first.",
    route: "GET /transcripts",
    command: "board transcripts [agent]",
    effect: "read",
    input: z.strictObject({ agent, limit }),
    run: ({ agent, limit }, context) => ({
      transcripts: context.board.transcripts.list(subjectOf(context, agent), limit),
    }),
    render: ({ transcripts }) =>
      linesOr(
        transcripts.map(
          ({ startedAt, transcriptId, entries }) =>
            `${timeOf(startedAt)} ${transcriptId} (entries: ${entries})`,
        ),
        "No transcripts.",
      ),
  }),
  defineOperation({
    name: "read_transcript",
    description: "Read a transcript as Markdown.",
    route: "GET /memory/:agent/transcript",
    command: "board transcript [agent] [transcriptId]",
    effect: "read",
    input: z.strictObject({
      agent,
      transcriptId: fields.id.optional().describe("The latest, if left out"),
      limit,
      offset,
    }),
    run({ agent, transcriptId, limit = LIMITS.pageLength, offset = 0 }, context) {
      const seat = subjectOf(context, agent);
      const entries = context.board.transcripts.read(seat, transcriptId, { limit: limit + 1, offset });
      if (entries.length === 0 && offset === 0) {
        const which = transcriptId === undefined ? "yet" : quote(transcriptId);
        throw new HomieError("not_found", `${seat} has no transcript ${which}. See list_transcripts.`);
      }
      const page = entries.slice(0, limit);
      return {
        markdown: toMarkdown(page),
        entries: page,
        nextOffset: entries.length > limit ? offset + limit : null,
      };
    },
    render: ({ markdown, nextOffset }) =>
      nextOffset === null ? markdown.trimEnd() : `${markdown}\nMore follows from offset ${nextOffset}.`,
  }),
];
