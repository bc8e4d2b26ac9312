import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { type Clock, HomieError, messageOf, seconds, within } from "@homie/core";
import type { Settings } from "../../settings.js";
import { homieMcpBin } from "../cli/process.js";
import { backgroundLogPath } from "./background-log.js";

const START_LIMIT_MS = seconds(40);

/** What a detached owner tells the relay that started it. With no error, it is listening. */
export interface StartReport {
  error?: { code: string; message: string };
}

/** Starts an owner that outlives this process, and resolves once it listens or another has won the folder. */
export async function startDetachedOwner(settings: Settings, takeOver: boolean, clock: Clock): Promise<void> {
  const logPath = backgroundLogPath(settings);
  const failure = (cause: string): HomieError =>
    new HomieError("start_failed", `Homie could not start in the background: ${cause}. See ${logPath}.`);
  mkdirSync(settings.stateDir, { recursive: true, mode: 0o700 });
  const log = openSync(logPath, "a", 0o600);
  // The owner serves every client, so it does not take this one's token.
  const env = { ...process.env, HOMIE_CLIENT_TOKEN: "", HOMIE_TOKEN: settings.ownerToken ?? "" };
  const child = spawn(process.execPath, [homieMcpBin(), "--detached", takeOver ? "take-over" : "if-free"], {
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  const reported = new Promise<StartReport>((resolve, reject) => {
    child.once("message", (message) => resolve(message as StartReport));
    child.on("error", (error) => reject(failure(messageOf(error))));
    child.once("disconnect", () => reject(failure("it ended without a word")));
  });
  try {
    const { error } = await within(clock, START_LIMIT_MS, reported, () => failure("it took too long"));
    if (error && error.code !== "already_running") throw new HomieError(error.code, error.message);
  } finally {
    if (child.connected) child.disconnect();
    child.unref();
  }
}
