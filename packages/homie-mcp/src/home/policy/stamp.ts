import { type Caller, HomieError, revokedSince, type Store } from "@homie/core";

/** The caller as the writer hands it to the timeline, which stores it with each cue. */
export interface StampedCaller extends Caller {
  askedAt?: number;
  /** Later than `askedAt` if the call waited for a person. */
  acceptedAt?: number;
  /** Present if a person approved the call: the moments at which its cues may start. */
  approvedFor?: readonly number[];
}

/** A seat's call ends with the token of whoever it acts for, too. */
export function revocationOf(store: Store, caller: StampedCaller): HomieError | undefined {
  const { kind, askedAt, actsFor } = caller;
  if (kind === "owner" || askedAt === undefined) return undefined;
  const name = [caller.name, actsFor].find((own) => own !== undefined && revokedSince(store, own, askedAt));
  if (name === undefined) return undefined;
  return new HomieError(
    "revoked",
    `The token "${name}" was revoked after it asked for this, so nothing was sent.`,
  );
}
