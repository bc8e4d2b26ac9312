import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { type Caller, OWNER, type Scope } from "./caller.js";
import type { Clock } from "./clock.js";
import { HomieError } from "./errors.js";
import type { Store } from "./store.js";
import { listOf, quote } from "./text.js";

const MIGRATIONS = [
  `CREATE TABLE tokens (
     hash TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, scope TEXT NOT NULL,
     created_at INTEGER NOT NULL, revoked_at INTEGER
   ) STRICT;
   CREATE UNIQUE INDEX tokens_live_name ON tokens (name COLLATE NOCASE) WHERE revoked_at IS NULL`,
];

interface TokenRow {
  name: string;
  kind: Caller["kind"];
  scope: string;
}

/** 192 random bits that are safe in a URL. */
export const newSecret = (): string => randomBytes(24).toString("base64url");

/** A short id that is easy to read back, such as `cue_5f0c9a1e27`. Not a secret. */
export const newId = (prefix: string): string => `${prefix}_${randomBytes(5).toString("hex")}`;

const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();
const toCaller = ({ name, kind, scope }: TokenRow): Caller => ({
  name,
  kind,
  scope: JSON.parse(scope) as Scope,
});

/** By time and not by name alone, so that a new token with the old name does not revive the old one's cues. */
export function revokedSince(store: Store, name: string, sinceMs: number): boolean {
  store.migrate("tokens", MIGRATIONS);
  return store.get("SELECT 1 FROM tokens WHERE name = ? AND revoked_at >= ?", name, sinceMs) !== undefined;
}

/** Bearer tokens. Only hashes are stored, and each use reads the store, so revoking holds at once. */
export class Tokens {
  readonly #ownerDigest: Buffer;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    ownerToken: string,
  ) {
    store.migrate("tokens", MIGRATIONS);
    this.#ownerDigest = digest(ownerToken);
  }

  /** Returns the secret, which cannot be shown again. */
  issue({ name, kind, scope }: Caller): string {
    const taken = [OWNER, ...this.list()].some((other) => other.name.toLowerCase() === name.toLowerCase());
    if (taken)
      throw new HomieError(
        "conflict",
        `A token named ${quote(name)} exists. Revoke it, or pick another name.`,
      );
    const secret = `homie_${newSecret()}`;
    const hash = digest(secret).toString("hex");
    this.store.run(
      "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, NULL)",
      hash,
      name,
      kind,
      JSON.stringify(scope),
      this.clock.now(),
    );
    return secret;
  }

  verify(secret: string): Caller | undefined {
    const hash = digest(secret);
    if (timingSafeEqual(hash, this.#ownerDigest)) return OWNER;
    const row = this.store.get<TokenRow>(
      "SELECT * FROM tokens WHERE hash = ? AND revoked_at IS NULL",
      hash.toString("hex"),
    );
    return row && toCaller(row);
  }

  list(): Caller[] {
    return this.store
      .all<TokenRow>("SELECT * FROM tokens WHERE revoked_at IS NULL ORDER BY name")
      .map(toCaller);
  }

  revoke(name: string): void {
    const sql = "UPDATE tokens SET revoked_at = ? WHERE name = ? COLLATE NOCASE AND revoked_at IS NULL";
    if (this.store.run(sql, this.clock.now(), name).changes > 0) return;
    const names = listOf(this.list().map((caller) => caller.name)) || "none";
    throw new HomieError("not_found", `There is no token named ${quote(name)}. Tokens: ${names}.`);
  }
}
