import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { HomieError, messageOf, seconds, writeFileAtomically } from "@homie/core";
import { z } from "zod";
import { socketAddress } from "../../home-assistant/address.js";
import type { Settings } from "../../settings.js";
import { INSTANCE_HEADER, send } from "./wire.js";

const ANSWER_LIMIT_MS = seconds(5);

const recordSchema = z.object({
  pid: z.number(),
  instance: z.string(),
  url: z.string(),
  /** Has the owner's rights for this run only. Whoever can read the state folder has them anyway. */
  token: z.string(),
  /** Started by a stdio client, and so willing to hand over. */
  detached: z.boolean(),
  home: z.string(),
  login: z.string(),
  configPath: z.string(),
});

export type OwnerRecord = z.output<typeof recordSchema>;

export interface FoundOwner extends OwnerRecord {
  loaded: boolean;
  /** The code of what keeps it from Home Assistant. */
  trouble?: string;
  /** The code of what keeps its changes from the disk. */
  storeTrouble?: string;
}

const coded = z.object({ code: z.string() }).optional();
const healthSchema = z.object({ error: coded, store: coded });

export const recordPath = ({ stateDir }: Settings): string => join(stateDir, "owner.json");

/** One spelling for each Home Assistant address, with no password in it. */
export function homeOf({ haUrl = "" }: Settings): string {
  try {
    return socketAddress(haUrl)
      .replace(/^ws/, "http")
      .replace(/(\/api)?\/websocket$/, "");
  } catch {
    return "an address that is not valid";
  }
}

/** Differs when the address, the token or the trusted authority does. */
export const loginOf = (settings: Settings): string =>
  createHash("sha256")
    .update(
      JSON.stringify([
        homeOf(settings),
        settings.haToken,
        settings.haCaFile,
        process.env.NODE_EXTRA_CA_CERTS,
      ]),
    )
    .digest("hex");

export function writeRecord(settings: Settings, record: OwnerRecord): void {
  try {
    writeFileAtomically(recordPath(settings), JSON.stringify(record));
  } catch (error) {
    throw new HomieError(
      "store_unwritable",
      `Cannot write ${recordPath(settings)}: ${messageOf(error)}. Commands cannot find this Homie without it. Check the free space.`,
    );
  }
}

export const removeRecord = (settings: Settings): void => rmSync(recordPath(settings), { force: true });

/** The process that owns the state folder, if one is running and answers. */
export async function findOwner(settings: Settings): Promise<FoundOwner | undefined> {
  try {
    const record = recordSchema.parse(JSON.parse(readFileSync(recordPath(settings), "utf8")));
    const response = await send(`${record.url}/health`, { signal: AbortSignal.timeout(ANSWER_LIMIT_MS) });
    if (response.headers[INSTANCE_HEADER] !== record.instance) return void response.destroy();
    const { error, store } = healthSchema.parse(await json(response));
    return {
      ...record,
      loaded: response.statusCode === 200,
      trouble: error?.code,
      storeTrouble: store?.code,
    };
  } catch {
    // A killed owner leaves its record behind.
    return undefined;
  }
}
