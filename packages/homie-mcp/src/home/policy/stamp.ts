import { type Caller, HomieError, type Store } from "@homie/core";

/** The caller as the writer hands it to the timeline, which stores it with each cue. */
export interface StampedCaller extends Caller {
  askedAt?: number;
  /** Present if a person approved the call: the moments at which its cues may start. */
  approvedFor?: readonly number[];
}

/** By time and not by name alone, so that a new token with the old name does not revive the old one's cues. */
export function assertNotRevoked(store: Store, { name, kind, askedAt }: StampedCaller): void {
  if (kind === "owner" || askedAt === undefined) return;
  if (!store.get("SELECT 1 FROM formats WHERE owner = 'tokens'")) return;
  if (store.get("SELECT 1 FROM tokens WHERE name = ? AND revoked_at >= ?", name, askedAt))
    throw new HomieError(
      "revoked",
      `The token "${name}" was revoked after it asked for this, so nothing was sent.`,
    );
}
