import { type Clock, HomieError, sleep } from "@homie/core";
import { socketAddress } from "../../home-assistant/address.js";
import type { Settings } from "../../settings.js";
import { OWNER_POLL_MS, OWNER_WAIT_LIMIT_MS, silentOwner } from "../owner/claim.js";
import { tryLock } from "../owner/lock.js";
import { type FoundOwner, findOwner, homeOf, loginOf } from "../owner/record.js";
import { startDetachedOwner } from "./detach.js";

/** A detached owner whose settings do not work gives way to a client that has others. */
function isWorthReplacing(owner: FoundOwner, settings: Settings): boolean {
  const isStuck = owner.trouble === "invalid_token" || (!owner.loaded && owner.trouble !== "disconnected");
  return owner.detached && isStuck && settings.haUrl !== undefined && owner.login !== loginOf(settings);
}

function assertSameHome(owner: FoundOwner, settings: Settings): void {
  if (settings.haUrl === undefined || homeOf(settings) === owner.home) return;
  throw new HomieError(
    "other_home",
    `This client's HA_URL is ${homeOf(settings)}, but the Homie that owns the state folder ${settings.stateDir} is connected to ${owner.home}. If both are one home, use one address. For a second home, give this client its own HOMIE_STATE_DIR.`,
  );
}

/** The state folder's owner, started if need be. `beforeStart` throws to forbid that. */
export async function chooseOwner(
  settings: Settings,
  clock: Clock,
  beforeStart: () => void,
): Promise<FoundOwner> {
  if (settings.haUrl !== undefined) socketAddress(settings.haUrl);
  let replaced = false;
  const endsAt = clock.elapsed() + OWNER_WAIT_LIMIT_MS;
  for (let started = false; started || clock.elapsed() < endsAt; ) {
    const owner = await findOwner(settings);
    if (owner && (replaced || !isWorthReplacing(owner, settings))) {
      assertSameHome(owner, settings);
      return owner;
    }
    const unlock = owner ? undefined : tryLock(settings.stateDir);
    unlock?.();
    started = (owner !== undefined || unlock !== undefined) && clock.elapsed() < endsAt;
    if (started) {
      beforeStart();
      replaced ||= owner !== undefined;
      await startDetachedOwner(settings, owner !== undefined, clock);
    } else await sleep(clock, OWNER_POLL_MS);
  }
  throw silentOwner(settings);
}
