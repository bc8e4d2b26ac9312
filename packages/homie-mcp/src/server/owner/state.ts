import { existsSync, linkSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type Clock,
  codeOf,
  HomieError,
  newSecret,
  quote,
  readTypedText,
  Store,
  Tokens,
  writeFileAtomically,
} from "@homie/core";
import type { Settings } from "../../settings.js";
import { Reserve } from "../../upkeep/reserve.js";

const SIGNS_OF_A_RUN = ["room-state.json", "switchboard", "reserve"];

export interface State {
  store: Store;
  tokens: Tokens;
  ownerToken: string;
  /** Saves the owner's token again if its file has gone. */
  renew(): void;
  close(): void;
}

export const ownerTokenPath = (settings: Settings): string => join(settings.stateDir, "owner-token");

function savedOwnerToken(path: string): string {
  const saved = readTypedText(path)?.trim();
  if (saved) return saved;
  if (saved === "") rmSync(path, { force: true });
  const draft = `${path}.${process.pid}`;
  writeFileAtomically(draft, `homie_owner_${newSecret()}\n`);
  try {
    // Linking fails if the file exists, so two first starts agree on one token.
    linkSync(draft, path);
  } catch (error) {
    // Some file systems have no links.
    if (codeOf(error) !== "EEXIST") writeFileAtomically(path, readFileSync(draft));
  } finally {
    rmSync(draft, { force: true });
  }
  return readFileSync(path, "utf8").trim();
}

const storePathOf = (settings: Settings): string => join(settings.stateDir, "homie.db");

/** Undefined unless the store has gone from a folder that Homie has run in. */
export function lostStore(settings: Settings): HomieError | undefined {
  const path = storePathOf(settings);
  const hasRun = SIGNS_OF_A_RUN.some((name) => existsSync(join(settings.stateDir, name)));
  if (!hasRun || (existsSync(path) && statSync(path).size > 0)) return undefined;
  return new HomieError(
    "store_lost",
    `The store at ${path} is missing or empty, though Homie has run here before. A start makes a new one, with no schedules or tokens. To get those back, stop Homie and run "homie restore FOLDER".`,
  );
}

/**
 * Opens the state folder's store. Any process may, beside the folder's owner. Only one that will tell of the
 * loss `replacesLost`: a command that made a new store would hide it.
 */
export function openState(settings: Settings, clock: Clock, { replacesLost = false } = {}): State {
  const [path, tokenPath] = [storePathOf(settings), ownerTokenPath(settings)];
  const loss = !replacesLost && lostStore(settings);
  if (loss) throw loss;
  new Reserve(settings.stateDir).releaseIfTooFullToStart();
  const store = new Store(path, { thorough: true });
  try {
    const ownerToken = settings.ownerToken ?? savedOwnerToken(tokenPath);
    const issuedTo = new Tokens(store, clock, newSecret()).verify(ownerToken);
    if (issuedTo) {
      throw new HomieError(
        "invalid_input",
        `HOMIE_TOKEN is the owner's token, but holds the one issued to ${quote(issuedTo.name)}. Give that one to a stdio client as HOMIE_CLIENT_TOKEN.`,
      );
    }
    const renew = (): void => {
      if (!settings.ownerToken && !existsSync(tokenPath)) writeFileAtomically(tokenPath, `${ownerToken}\n`);
    };
    const tokens = new Tokens(store, clock, ownerToken);
    return { store, tokens, ownerToken, renew, close: () => store.close() };
  } catch (error) {
    store.close();
    throw error;
  }
}
