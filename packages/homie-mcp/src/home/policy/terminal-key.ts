import { createHash, timingSafeEqual } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HomieError, newSecret, writeFileAtomically } from "@homie/core";

const pathIn = (stateDir: string): string => join(stateDir, "approve.key");
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/**
 * Proof that an answer comes from someone who can read the state folder. A bearer token proves less:
 * even the owner's is pasted into agents' settings.
 */
export class TerminalKey {
  readonly #secret = newSecret();

  constructor(private readonly stateDir: string) {}

  publish(): void {
    mkdirSync(this.stateDir, { recursive: true, mode: 0o700 });
    writeFileAtomically(pathIn(this.stateDir), this.#secret);
  }

  matches(offered: string): boolean {
    return timingSafeEqual(digest(offered), digest(this.#secret));
  }
}

export function readTerminalKey(stateDir: string): string {
  try {
    return readFileSync(pathIn(stateDir), "utf8");
  } catch {
    throw new HomieError(
      "forbidden",
      `Cannot read ${pathIn(stateDir)}. Run this on Homie's machine, as the user that runs Homie, with the same HOMIE_STATE_DIR.`,
    );
  }
}
