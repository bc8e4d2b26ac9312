import { createHash } from "node:crypto";
import { type Clock, days, HomieError, minutes, newSecret, type Store } from "@homie/core";

export const LINK_LASTS_MS = minutes(15);
export const SESSION_LASTS_MS = days(30);

const MIGRATIONS = [
  `CREATE TABLE dashboard_links (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT;
   CREATE TABLE dashboard_sessions (hash TEXT PRIMARY KEY, proof_hash TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT`,
];

// Secrets are looked up by their hash, so neither the store nor the time of a look-up gives one away.
const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

/**
 * A session may approve, so no route makes a link: only a process that can write the store does.
 * A bearer token proves less, for even the owner's is pasted into agents' settings.
 */
export class Sessions {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    store.migrate("dashboard_sessions", MIGRATIONS);
  }

  /** The key is in the fragment, which reaches no log, proxy or link preview. */
  newLink(baseUrl: string): string {
    const key = newSecret();
    this.store.run("DELETE FROM dashboard_links WHERE expires_at <= ?", this.#in(0));
    this.store.run("DELETE FROM dashboard_sessions WHERE expires_at <= ?", this.#in(0));
    this.store.run("INSERT INTO dashboard_links VALUES (?, ?)", hashOf(key), this.#in(LINK_LASTS_MS));
    return `${baseUrl.replace(/\/+$/, "")}/dashboard/#key=${key}`;
  }

  /** `proof` goes with every write. The page keeps it apart from the cookie, which other ports of the host are sent too. */
  signIn(key: string): { cookie: string; proof: string } {
    const spend = "DELETE FROM dashboard_links WHERE hash = ? AND expires_at > ?";
    if (this.store.run(spend, hashOf(key), this.#in(0)).changes === 0)
      throw new HomieError(
        "unauthorized",
        'That link has been used, or has expired. Run "homie dashboard" for a new one.',
      );
    const [cookie, proof] = [newSecret(), newSecret()];
    const add = "INSERT INTO dashboard_sessions VALUES (?, ?, ?)";
    this.store.run(add, hashOf(cookie), hashOf(proof), this.#in(SESSION_LASTS_MS));
    return { cookie, proof };
  }

  isOpen(cookie: string, proof?: string): boolean {
    const sql = "SELECT proof_hash FROM dashboard_sessions WHERE hash = ? AND expires_at > ?";
    const row = this.store.get<{ proof_hash: string }>(sql, hashOf(cookie), this.#in(0));
    return row !== undefined && (proof === undefined || row.proof_hash === hashOf(proof));
  }

  signOut(cookie: string): void {
    this.store.run("DELETE FROM dashboard_sessions WHERE hash = ?", hashOf(cookie));
  }

  /** Unused links go too. Returns how many sessions ended. */
  signOutAll(): number {
    this.store.run("DELETE FROM dashboard_links");
    return this.store.run("DELETE FROM dashboard_sessions WHERE expires_at > ?", this.#in(0)).changes;
  }

  #in(ms: number): number {
    return Math.round(this.clock.now()) + ms;
  }
}
