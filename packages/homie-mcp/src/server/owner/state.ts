import { linkSync, readFileSync, rmSync } from "node:fs";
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

export interface State {
  store: Store;
  tokens: Tokens;
  ownerToken: string;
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

/** Opens the state folder's store. Any process may, beside the folder's owner. */
export function openState(settings: Settings, clock: Clock): State {
  const store = new Store(join(settings.stateDir, "homie.db"));
  try {
    const ownerToken = settings.ownerToken ?? savedOwnerToken(ownerTokenPath(settings));
    const issuedTo = new Tokens(store, clock, newSecret()).verify(ownerToken);
    if (issuedTo) {
      throw new HomieError(
        "invalid_input",
        `HOMIE_TOKEN is the owner's token, but holds the one issued to ${quote(issuedTo.name)}. Give that one to a stdio client as HOMIE_CLIENT_TOKEN.`,
      );
    }
    return { store, tokens: new Tokens(store, clock, ownerToken), ownerToken, close: () => store.close() };
  } catch (error) {
    store.close();
    throw error;
  }
}
