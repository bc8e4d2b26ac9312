import { once } from "node:events";
import { type Cancel, every, type HomieError, seconds, systemClock } from "@homie/core";
import { type Bridge, type BridgeOptions, createBridge } from "../../bridge.js";
import { Reserve } from "../../upkeep/reserve.js";
import { type ServeOptions, type Serving, serveBridge } from "../http/serve.js";
import { trimBackgroundLog } from "../relay/background-log.js";
import { claimStateFolder } from "./claim.js";
import { firstConnection, isRefusal, isWorthWaitingFor, rememberReached } from "./first-connection.js";
import { type FoundOwner, findOwner } from "./record.js";
import { rehearseConnecting, rehearseListening } from "./rehearse.js";
import { lostStore, openState, type State } from "./state.js";

// Long enough for a desktop app to restart its MCP servers.
const LINGER_MS = seconds(3);
const IDLE_CHECK_MS = 250;

export interface Running {
  bridge: Bridge;
  state: State;
  url: string;
}

/** What a program adds to the bridge. */
export interface Attachment extends Pick<ServeOptions, "routes" | "pages"> {
  /** Runs after the last request and before the bridge closes. */
  close?(): void | Promise<void>;
}

export interface OwnerOptions
  extends Omit<BridgeOptions, "store" | "clock" | "random">,
    Partial<Pick<BridgeOptions, "clock" | "random">> {
  /** Stops Homie. See `stopSignal`. */
  signal: AbortSignal;
  /** Started for a stdio client: it outlives failures to connect, leaves when idle, and hands over when asked. */
  detached?: { takeOver: boolean };
  /** Runs before anything is served and before the home is loaded. */
  attach?(bridge: Bridge, state: State): Attachment | Promise<Attachment>;
  onListening?(running: Running): void;
  /** Runs once, when the home is first loaded. If it throws, Homie stops with that error. */
  onReady?(running: Running): void | Promise<void>;
}

function whenUnneeded(bridge: Bridge, serving: Serving, leave: () => void): Cancel {
  const { clock, timeline, approvals, home } = bridge;
  let busyAt = clock.elapsed();
  return every(clock, IDLE_CHECK_MS, () => {
    const hasWork = !timeline.idle || approvals.waiting().length > 0;
    // Cues that can never be played from here wait in the store for an owner with better settings.
    if (hasWork && !isRefusal(home.trouble?.code)) busyAt = clock.elapsed();
    if (Math.min(clock.elapsed() - busyAt, serving.quietMs()) >= LINGER_MS) leave();
  });
}

/**
 * Owns the state folder and serves the bridge until `signal` aborts, then releases everything. Rejects with a
 * readable error if the folder, the port or the token is refused, or Home Assistant has never been reached there.
 */
export async function runOwner(options: OwnerOptions): Promise<void> {
  const { settings, logger, signal, detached, clock = systemClock, random = Math.random } = options;
  const releases: (() => void | Promise<void>)[] = [];
  try {
    const loss = lostStore(settings);
    // A Homie that is running writes its store back, so a second start must not put a new one in the way.
    const replacesLost = loss !== undefined && !(await findOwner(settings));
    const state = openState(settings, clock, { replacesLost });
    releases.push(() => state.close());
    if (loss) logger.warn(loss.message);
    const bridgeOptions = { ...options, clock, random, store: state.store };
    // An owner that is playing cues must not be sent away for a start that then fails.
    const rehearse = async (owner: FoundOwner): Promise<void> => {
      if (!detached) await rehearseListening(bridgeOptions, owner);
      await rehearseConnecting(bridgeOptions, signal);
    };
    const takeOver = detached?.takeOver !== false && rehearse;
    const claim = await claimStateFolder(settings, { takeOver, detached: detached !== undefined, signal });
    releases.push(() => claim.release());
    releases.push(() => new Reserve(settings.stateDir).keepForNextStart());
    const bridge = createBridge(bridgeOptions);
    bridge.upkeep.add(() => claim.renew());
    bridge.upkeep.add(() => state.renew());
    if (detached) bridge.upkeep.add(() => trimBackgroundLog(settings));
    releases.push(() => {
      if (claim.handover.signal.aborted) logger.info("Handing over to the Homie that is starting.");
      else if (!bridge.timeline.idle)
        logger.warn("Cues are still waiting. They are kept, and play only once Homie runs again.");
      return bridge.close();
    });
    const attachment = await options.attach?.(bridge, state);
    releases.push(() => attachment?.close?.());
    const { routes, pages } = attachment ?? {};
    const serving = await serveBridge(bridge, { tokens: state.tokens, claim, routes, pages });
    releases.push(() => serving.close());

    const unneeded = new AbortController();
    if (detached) releases.push(whenUnneeded(bridge, serving, () => unneeded.abort()));
    const stop = AbortSignal.any([signal, claim.handover.signal, unneeded.signal]);
    const running = { bridge, state, url: serving.url };
    options.onListening?.(running);

    const keepWaiting = (error: HomieError): boolean => {
      if (!detached && !isWorthWaitingFor(error, settings, state.store)) return false;
      logger.warn(isRefusal(error.code) ? error.message : `${error.message} Homie keeps trying.`);
      return true;
    };
    if (await firstConnection(bridge, stop, keepWaiting)) {
      rememberReached(bridge);
      if (loss) bridge.upkeep.notify(loss.message);
      await options.onReady?.(running);
    }
    if (!stop.aborted) await once(stop, "abort");
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    await releaseInTurn(releases);
  }
}

/** Last taken, first released. One that fails does not keep the rest. */
async function releaseInTurn(releases: (() => void | Promise<void>)[]): Promise<void> {
  const release = releases.pop();
  if (!release) return;
  try {
    await release();
  } finally {
    await releaseInTurn(releases);
  }
}
