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

export interface State {
  store: Store;
  tokens: Tokens;
  ownerToken: string;
  /** Set if the store is new in a folder that Homie has run in before. */
  warning: string | undefined;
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

/** Opens the state folder's store. Any process may, beside the folder's owner. */
export function openState(settings: Settings, clock: Clock): State {
  const [path, tokenPath] = [join(settings.stateDir, "homie.db"), ownerTokenPath(settings)];
  const lostStore =
    !(existsSync(path) && statSync(path).size > 0) &&
    ["room-state.json", "switchboard", "reserve"].some((name) => existsSync(join(settings.stateDir, name)));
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
    const warning = lostStore
      ? `The store at ${path} was missing or empty, though Homie has run here before. Homie starts a new one, without the schedules and tokens that it held. To get them back, stop Homie and run "homie restore FOLDER".`
      : undefined;
    return { store, tokens, ownerToken, warning, renew, close: () => store.close() };
  } catch (error) {
    store.close();
    throw error;
  }
}
