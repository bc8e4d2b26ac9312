import { type Caller, HomieError, revokedSince, type Store } from "@homie/core";

/** The caller as the writer hands it to the timeline, which stores it with each cue. */
export interface StampedCaller extends Caller {
  askedAt?: number;
  /** Later than `askedAt` if the call waited for a person. */
  acceptedAt?: number;
  /** Present if a person approved the call: the moments at which its cues may start. */
  approvedFor?: readonly number[];
}

export function revocationOf(store: Store, { name, kind, askedAt }: StampedCaller): HomieError | undefined {
  if (kind === "owner" || askedAt === undefined || !revokedSince(store, name, askedAt)) return undefined;
  return new HomieError(
    "revoked",
    `The token "${name}" was revoked after it asked for this, so nothing was sent.`,
  );
}
