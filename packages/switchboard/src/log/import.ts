import { check, isRecord, messageOf } from "@homie/core";
import { z } from "zod";
import type { Base } from "../base.js";
import type { Parts } from "../parts.js";
import {
  entryRecord,
  groupRecord,
  messageRecord,
  noteRecord,
  type Seat,
  seatRecord,
  taskRecord,
} from "../records.js";

export interface ImportReport {
  imported: number;
  /** Rows that the board already had, or that hold nothing lasting. */
  skipped: number;
  /** Lines are counted from 1. */
  problems: { line: number; message: string }[];
}

const rowSchema = z.object({
  type: z.string(),
  audience: z.array(z.string()).default([]),
  seat: seatRecord.optional(),
  group: groupRecord.optional(),
  message: messageRecord.optional(),
  task: taskRecord.optional(),
  note: noteRecord.optional(),
  entry: entryRecord.optional(),
  agent: z.string().optional(),
  messageIds: z.array(z.string()).optional(),
});

type Row = z.output<typeof rowSchema>;

function ifNewer<Kept extends { revision: number }>(
  row: Kept,
  kept: Kept | undefined,
  save: () => void,
): boolean {
  const isNewer = row.revision > (kept?.revision ?? 0);
  if (isNewer) save();
  return isNewer;
}

/** A log carries no tokens, and never changes what a seat that is in use may do. */
function applySeat(seat: Seat, { seats }: Parts): boolean {
  const kept = seats.find(seat.name);
  if (!kept || !(kept.builtIn || seats.hasToken(seat.name)))
    return ifNewer(seat, seats.stored(seat.name), () => seats.save(seat));
  return ifNewer(seat, kept, () => seats.save({ ...kept, channels: seat.channels, revision: seat.revision }));
}

function apply(row: Row, parts: Parts): boolean {
  const { seats, groups, messages, tasks, notes, transcripts, inbox } = parts;
  const { seat, group, message, task, note, entry, agent, messageIds } = row;
  if (seat) return applySeat(seat, parts);
  if (group)
    return !seats.stored(group.name) && ifNewer(group, groups.find(group.name), () => groups.save(group));
  if (task) return ifNewer(task, tasks.queue.stored(task.id), () => tasks.queue.save(task, "updated"));
  if (note) {
    const kept = notes.stored(note.id);
    return ifNewer(note, kept, () =>
      notes.save({ ...(kept ?? note), archived: note.archived, revision: note.revision }),
    );
  }
  if (message) {
    const kept = messages.stored(message.id);
    const { reactions, resolved, archived, revision } = message;
    const names = new Set(row.audience.filter((name) => name !== message.from || name === message.to));
    return ifNewer(message, kept, () =>
      kept
        ? messages.replace({ ...kept, reactions, resolved, archived, revision })
        : messages.insert(
            message,
            [...names].flatMap((name) => seats.stored(name) ?? []),
          ),
    );
  }
  if (entry && !transcripts.has(entry.id)) {
    transcripts.insert(entry);
    return true;
  }
  return agent !== undefined && messageIds !== undefined && inbox.ack(agent, messageIds).length > 0;
}

function parseRow(text: string): Row {
  const json: unknown = JSON.parse(text);
  const parsed = rowSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  // `check` forgives blanks and case, which a log has no need of; it is asked only for its plain words.
  const checked = isRecord(json) ? check(rowSchema, json) : undefined;
  throw new Error(
    checked?.ok === false ? checked.problems[0]?.message : "This is not a row of a switchboard log.",
  );
}

/** Adds what the board lacks. Nothing is removed or put back to an older form, so a second import does nothing. */
export function importLog({ journal }: Base, parts: Parts, jsonl: string): ImportReport {
  const report: ImportReport = { imported: 0, skipped: 0, problems: [] };
  journal.commit(() => {
    for (const [index, text] of jsonl
      .replace(/^\ufeff/, "")
      .split("\n")
      .entries()) {
      if (text.trim() === "") continue;
      try {
        const row = parseRow(text);
        report[journal.commit(() => apply(row, parts)) ? "imported" : "skipped"] += 1;
      } catch (error) {
        report.problems.push({
          line: index + 1,
          message: error instanceof SyntaxError ? "This is not JSON." : messageOf(error),
        });
      }
    }
  });
  return report;
}
