import type { Store } from "@homie/core";
import { readMark } from "./base.js";
import { LIMITS } from "./config.js";

const ENDED = "status IN ('done', 'failed')";

/** Rows are in the order of their time, so the first to keep is found without reading the rest. The newest stays. */
function firstKept(store: Store, table: string, key: string, before: string): number {
  const sql = `SELECT coalesce(
    (SELECT ${key} FROM ${table} WHERE body ->> 'at' >= ? ORDER BY ${key} LIMIT 1), (SELECT max(${key}) FROM ${table}), 0
  ) AS first`;
  return store.get<{ first: number }>(sql, before)?.first ?? 0;
}

function firstTextKept(store: Store, table: string, before: string): number {
  const last = store.get<{ seq: number | null }>(`SELECT max(seq) AS seq FROM ${table}`)?.seq ?? 0;
  return Math.max(firstKept(store, table, "seq", before), last - LIMITS.textsKept);
}

function retireTexts(store: Store, table: string, where: string, firstSeq: number): void {
  store.run(`DELETE FROM board_search WHERE rowid IN (SELECT seq FROM ${table} WHERE ${where})`, firstSeq);
  store.history.retire(table, where, firstSeq);
}

function expireTasks(store: Store, before: string): void {
  const isPast = `${ENDED} AND body ->> 'updatedAt' < ?1`;
  const isOld = `${isPast} AND NOT EXISTS (
    SELECT 1 FROM board_dependencies d JOIN board_tasks waiting ON waiting.id = d.task_id
    WHERE d.needs_id = board_tasks.id AND NOT (${isPast}))`;
  store.history.retire("board_tasks", isOld, before);
  // A task's own record lists what it depends on.
  store.run("DELETE FROM board_dependencies WHERE task_id NOT IN (SELECT id FROM board_tasks)");
  store.run(
    "DELETE FROM board_marks WHERE key GLOB 'told task_*' AND substr(key, 6) NOT IN (SELECT id FROM board_tasks)",
  );
}

function expireMessages(store: Store, before: string): void {
  const firstSeq = firstTextKept(store, "board_messages", before);
  // A thread is found by its first message, and an open task's brief is in its thread.
  const isOld = `seq < ?1
    AND NOT EXISTS (SELECT 1 FROM board_messages later WHERE later.thread_id = board_messages.id AND later.seq >= ?1)
    AND thread_id NOT IN (SELECT coalesce(body ->> 'threadId', '') FROM board_tasks WHERE NOT ${ENDED})`;
  if (!store.get(`SELECT 1 FROM board_messages WHERE ${isOld} LIMIT 1`, firstSeq)) return;
  const ofOldMessage = `message_seq IN (SELECT seq FROM board_messages WHERE ${isOld})`;
  store.history.retire("board_deliveries", ofOldMessage, firstSeq);
  retireTexts(store, "board_messages", isOld, firstSeq);
}

/** Retires the board's past. Seats, groups, notes and open tasks stay. */
export function expire(store: Store, beforeMs: number): void {
  const before = new Date(beforeMs).toISOString();
  expireTasks(store, before);
  expireMessages(store, before);
  retireTexts(store, "board_entries", "seq < ?", firstTextKept(store, "board_entries", before));
  // The switchboard's own log has these already.
  const firstEvent = Math.min(firstKept(store, "board_events", "id", before), readMark(store, "logged"));
  store.run("DELETE FROM board_events WHERE id < ?", firstEvent);
}
