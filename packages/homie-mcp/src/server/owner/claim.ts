import { existsSync, statSync } from "node:fs";
import { type Clock, HomieError, newId, newSecret, seconds, sleep, systemClock } from "@homie/core";
import type { Settings } from "../../settings.js";
import { lockPath, tryLock } from "./lock.js";
import {
  type FoundOwner,
  findOwner,
  homeOf,
  loginOf,
  recordPath,
  removeRecord,
  writeRecord,
} from "./record.js";
import { readAnswer, send } from "./wire.js";

export const OWNER_WAIT_LIMIT_MS = seconds(20);
export const OWNER_POLL_MS = 20;

export interface ClaimOptions {
  /** Asks a detached owner to hand over. A function runs first, and throws to leave that owner in place. */
  takeOver: boolean | ((owner: FoundOwner) => Promise<void>);
  /** This process will hand over in its turn. */
  detached?: boolean;
  /** Gives up the wait, by throwing its reason. */
  signal?: AbortSignal;
  clock?: Clock;
}

/** This process's hold on a state folder. */
export interface Claim {
  instance: string;
  /** Has the owner's rights, for the commands and relays that read it from the state folder. */
  token: string;
  detached: boolean;
  /** Aborts when another process has asked for the folder. */
  handover: AbortController;
  /** Lets others find this process. */
  publish(url: string): void;
  unpublish(): void;
  /** Puts back the lock and the record if their files have gone. */
  renew(): void;
  release(): void;
}

export const silentOwner = ({ stateDir }: Settings): HomieError =>
  new HomieError(
    "owner_silent",
    `A Homie process holds the state folder ${stateDir} but does not answer. Stop it (owner.json there has its pid), then try again.`,
  );

function hold(settings: Settings, detached: boolean, firstUnlock: () => void): Claim {
  const identity = { instance: newId("homie"), token: `homie_local_${newSecret()}`, detached };
  const handover = new AbortController();
  const lockFile = (): number | undefined =>
    statSync(lockPath(settings.stateDir), { throwIfNoEntry: false })?.ino;
  let lock: { unlock(): void; file: number | undefined } | undefined = {
    unlock: firstUnlock,
    file: lockFile(),
  };
  let url: string | undefined;
  const record = (): void => {
    if (url === undefined) return;
    const { configPath } = settings;
    const [home, login] = [homeOf(settings), loginOf(settings)];
    writeRecord(settings, { ...identity, url, pid: process.pid, home, login, configPath });
  };
  const unpublish = (): void => {
    url = undefined;
    if (lock) removeRecord(settings);
  };
  unpublish();
  return {
    ...identity,
    handover,
    publish(address) {
      url = address;
      try {
        record();
      } catch {
        // A full disk must not keep the room dark. `renew` tries again, and reports it.
      }
    },
    unpublish,
    renew() {
      if (lock && lock.file !== lockFile()) {
        const unlock = tryLock(settings.stateDir);
        lock.unlock();
        lock = unlock && { unlock, file: lockFile() };
        // Another Homie started while the lock was gone. Two would both play every cue.
        if (!lock) handover.abort();
      }
      if (lock && !existsSync(recordPath(settings))) record();
    },
    release() {
      unpublish();
      lock?.unlock();
      lock = undefined;
    },
  };
}

/** Makes this process the one owner of the state folder, or throws `already_running`. */
export async function claimStateFolder(
  settings: Settings,
  { takeOver, detached = false, signal, clock = systemClock }: ClaimOptions,
): Promise<Claim> {
  let isChecked = false;
  let endsAt = clock.elapsed() + OWNER_WAIT_LIMIT_MS;
  while (clock.elapsed() < endsAt) {
    signal?.throwIfAborted();
    const unlock = tryLock(settings.stateDir);
    if (unlock) return hold(settings, detached, unlock);
    // With the lock held and no owner to find, one is starting or stopping.
    const owner = await findOwner(settings);
    if (owner && !(owner.detached && takeOver)) {
      throw new HomieError(
        "already_running",
        `Homie is already running on the state folder ${settings.stateDir}, at ${owner.url} (pid ${owner.pid}). Use that one, stop it, or set HOMIE_STATE_DIR to another folder.`,
      );
    }
    if (owner) {
      if (!isChecked && typeof takeOver === "function") {
        await takeOver(owner);
        isChecked = true;
        endsAt = clock.elapsed() + OWNER_WAIT_LIMIT_MS;
      }
      const request = {
        method: "POST",
        token: owner.token,
        signal: AbortSignal.timeout(OWNER_WAIT_LIMIT_MS),
      };
      // If it has just left by itself, the next turn finds the lock free.
      await send(`${owner.url}/owner/handover`, request)
        .then(readAnswer)
        .catch(() => {});
    }
    await sleep(clock, OWNER_POLL_MS);
  }
  throw silentOwner(settings);
}
