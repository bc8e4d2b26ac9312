import { HomieError, quote } from "@homie/core";
import { type Base, bodies, checkText, isoNow, unusedId } from "../base.js";
import type { Note } from "../records.js";
import { indexText } from "./search-index.js";

/** Each seat's own notes. A note is never rewritten: a wrong one is archived. */
export class Notes {
  constructor(private readonly base: Base) {}

  add(seat: string, content: string, author = seat): Note {
    const { store, clock } = this.base;
    const id = unusedId(store, "board_notes", "note");
    const note = {
      id,
      at: isoNow(clock),
      seat,
      author,
      content: checkText(content, "content"),
      archived: false,
      revision: 1,
    };
    this.save(note);
    return note;
  }

  /** Newest first. */
  list(seat: string, { archived = false, limit = 20, offset = 0 } = {}): Note[] {
    const sql =
      "SELECT body FROM board_notes WHERE seat = ? AND archived = ? ORDER BY seq DESC LIMIT ? OFFSET ?";
    return bodies<Note>(this.base.store, sql, seat, Number(archived), limit, offset);
  }

  get(seat: string, id: string): Note {
    const note = this.stored(id);
    if (note?.seat === seat) return note;
    throw new HomieError("not_found", `${seat} has no note ${quote(id)}. Take an id from list_notes.`);
  }

  archive(seat: string, id: string, archived = true): Note {
    const before = this.get(seat, id);
    if (before.archived === archived) return before;
    const note = { ...before, archived, revision: before.revision + 1 };
    this.save(note);
    return note;
  }

  stored(id: string): Note | undefined {
    return bodies<Note>(this.base.store, "SELECT body FROM board_notes WHERE id = ?", id)[0];
  }

  save(note: Note): void {
    const { store, journal } = this.base;
    const body = JSON.stringify(note);
    journal.commit(() => {
      if (store.run("UPDATE board_notes SET body = ? WHERE id = ?", body, note.id).changes === 0) {
        store.run(
          "INSERT INTO board_notes (seq, body) VALUES (?, ?)",
          indexText(store, "note", note.content),
          body,
        );
      }
      journal.record({ topic: "memory", type: "note.saved", note }, [note.seat]);
    });
  }
}
