import type { MigrationStep } from "@homie/core";
import { indexEverything } from "./memory/search-index.js";

// A record is kept whole in `body`; the columns that queries need are generated from it.
export const MIGRATIONS: MigrationStep[] = [
  `CREATE TABLE board_seats (name TEXT AS (body ->> 'name') STORED UNIQUE, seen_at INTEGER, body TEXT NOT NULL) STRICT;
   CREATE TABLE board_groups (name TEXT AS (body ->> 'name') STORED UNIQUE, body TEXT NOT NULL) STRICT;

   CREATE TABLE board_messages (
     seq INTEGER PRIMARY KEY,
     sender TEXT AS (body ->> 'from') STORED,
     recipient TEXT AS (body ->> 'to') STORED,
     archived INTEGER AS (body ->> 'archived') STORED,
     resolved INTEGER AS (body ->> 'resolved') STORED,
     channel TEXT AS (body ->> 'channel') STORED,
     kind TEXT AS (body ->> 'kind') STORED,
     id TEXT AS (body ->> 'id') STORED UNIQUE,
     thread_id TEXT AS (body ->> 'threadId') STORED,
     body TEXT NOT NULL
   ) STRICT;
   CREATE INDEX board_messages_channel ON board_messages (channel) WHERE channel IS NOT NULL;
   CREATE INDEX board_messages_thread ON board_messages (thread_id);
   CREATE INDEX board_messages_address ON board_messages (seq, sender, recipient, archived);
   CREATE INDEX board_messages_pair ON board_messages (min(sender, recipient), max(sender, recipient));

   CREATE TABLE board_traffic (
     sender TEXT NOT NULL, target TEXT NOT NULL, messages INTEGER NOT NULL, last_at TEXT NOT NULL,
     PRIMARY KEY (target, sender)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE board_deliveries (
     seat TEXT NOT NULL, message_seq INTEGER NOT NULL, rank INTEGER NOT NULL,
     resolved INTEGER NOT NULL, archived INTEGER NOT NULL,
     state TEXT NOT NULL DEFAULT 'pending', claimed_by TEXT, claimed_at INTEGER,
     attempts INTEGER NOT NULL DEFAULT 0,
     PRIMARY KEY (seat, message_seq)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX board_deliveries_unread ON board_deliveries (seat, resolved, rank, message_seq)
     WHERE state != 'consumed' AND archived = 0;
   CREATE INDEX board_deliveries_claimed ON board_deliveries (seat) WHERE state = 'claimed';

   CREATE TABLE board_tasks (
     seq INTEGER PRIMARY KEY,
     id TEXT AS (body ->> 'id') STORED UNIQUE,
     status TEXT AS (body ->> 'status') STORED,
     priority TEXT AS (body ->> 'priority') STORED,
     assigner TEXT AS (body ->> 'assigner') STORED,
     assignee TEXT AS (body ->> 'assignee') STORED,
     holder TEXT AS (body ->> 'holder') STORED,
     body TEXT NOT NULL
   ) STRICT;
   CREATE INDEX board_tasks_queue ON board_tasks (status, priority);
   CREATE INDEX board_tasks_assigner ON board_tasks (assigner, status);
   CREATE TABLE board_dependencies (
     task_id TEXT NOT NULL, needs_id TEXT NOT NULL, PRIMARY KEY (task_id, needs_id)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX board_dependencies_needs ON board_dependencies (needs_id);

   CREATE TABLE board_notes (
     seq INTEGER PRIMARY KEY,
     id TEXT AS (body ->> 'id') STORED UNIQUE,
     seat TEXT AS (body ->> 'seat') STORED,
     archived INTEGER AS (body ->> 'archived') STORED,
     body TEXT NOT NULL
   ) STRICT;
   CREATE INDEX board_notes_seat ON board_notes (seat);

   CREATE TABLE board_entries (
     seq INTEGER PRIMARY KEY,
     id TEXT AS (body ->> 'id') STORED UNIQUE,
     seat TEXT AS (body ->> 'seat') STORED,
     transcript_id TEXT AS (body ->> 'transcriptId') STORED,
     body TEXT NOT NULL
   ) STRICT;
   CREATE INDEX board_entries_transcript ON board_entries (seat, transcript_id);

   CREATE VIRTUAL TABLE board_search USING fts5 (text, content = '', tokenize = "porter unicode61 categories 'L* N* M*'");

   CREATE TABLE board_events (
     id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, audience TEXT NOT NULL, body TEXT NOT NULL
   ) STRICT;
   CREATE TABLE board_marks (key TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;`,

  // An index that rows can leave.
  `DROP TABLE board_search;
   CREATE VIRTUAL TABLE board_search USING fts5 (
     text, content = '', contentless_delete = 1, tokenize = "porter unicode61 categories 'L* N* M*'"
   );`,
  indexEverything,

  `CREATE INDEX board_messages_sender ON board_messages (sender);
   CREATE INDEX board_messages_recipient ON board_messages (recipient) WHERE recipient IS NOT NULL;`,
];
