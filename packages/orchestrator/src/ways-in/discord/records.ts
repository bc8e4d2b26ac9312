import { hours, type Store } from "@homie/core";

const MIGRATIONS = [
  `CREATE TABLE discord_records (
     kind TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, key)
   ) STRICT`,
];

/** After this a summary or a notice that could not be sent is no news. */
export const STALE_AFTER_MS = hours(24);

/** What Homie has posted, or has yet to, kept so that a restart loses neither. */
export class Records<Body> {
  constructor(
    private readonly store: Store,
    private readonly kind: "run" | "approval" | "notice",
  ) {
    store.migrate("discord", MIGRATIONS);
  }

  /** Oldest first. */
  all(): [key: string, body: Body][] {
    const sql = "SELECT key, body FROM discord_records WHERE kind = ? ORDER BY rowid";
    const rows = this.store.all<{ key: string; body: string }>(sql, this.kind);
    return rows.map(({ key, body }) => [key, JSON.parse(body) as Body]);
  }

  save(key: string, body: Body): void {
    const sql = "INSERT INTO discord_records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body";
    this.store.run(sql, this.kind, key, JSON.stringify(body));
  }

  remove(key: string): void {
    this.store.run("DELETE FROM discord_records WHERE kind = ? AND key = ?", this.kind, key);
  }
}
