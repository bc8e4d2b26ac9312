import { HomieError, messageOf, seconds } from "@homie/core";
import type { Settings } from "../../settings.js";
import { findOwner } from "../owner/record.js";
import { readAnswer, send } from "../owner/wire.js";

const ANSWER_LIMIT_MS = seconds(180);

export type OwnerApi = <Result>(method: string, path: string, body?: unknown) => Promise<Result>;

/** Calls the running owner's API routes with the owner's rights. Throws `not_running` if there is none. */
export const ownerApi =
  (getSettings: () => Settings): OwnerApi =>
  async <Result>(method: string, path: string, body?: unknown): Promise<Result> => {
    const settings = getSettings();
    const owner = await findOwner(settings);
    if (!owner) {
      throw new HomieError(
        "not_running",
        `Homie is not running on the state folder ${settings.stateDir}. Start it with "homie start" or "homie-mcp --http".`,
      );
    }
    try {
      const signal = AbortSignal.timeout(ANSWER_LIMIT_MS);
      return (await readAnswer(
        await send(owner.url + path, { method, token: owner.token, body, signal }),
      )) as Result;
    } catch (error) {
      if (error instanceof HomieError) throw error;
      throw new HomieError(
        "connection_lost",
        `Homie did not answer (${messageOf(error)}). Check that it is still running.`,
      );
    }
  };
