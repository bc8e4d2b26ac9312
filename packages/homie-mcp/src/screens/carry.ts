import { HomieError, messageOf, newSecret, seconds, sleep } from "@homie/core";
import { type Entity, hasFeature } from "../home/entity.js";
import { CAN, playerCall } from "../home/players.js";
import type { PublicAddress } from "../parts.js";
import type { Outcome, Stage } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";
import type { Adapter } from "./adapters/adapter.js";
import { adapterNamed } from "./adapters/choose.js";
import { runsDashcast, showsOurPicture } from "./occupant.js";
import { drawPicture } from "./picture/draw.js";
import type { Screen } from "./screen.js";

const LOAD_LIMIT_MS = seconds(20);
const WAKE_LIMIT_MS = seconds(20);

/** One cue's work on one screen. */
export interface Errand {
  context: ToolContext;
  screen: Screen;
  entity: Entity;
  stage: Stage;
  /** Aborts with the stage, or when a later cue takes the screen. */
  signal: AbortSignal;
}

export const addressAdvice = ({ url, configured }: PublicAddress): string =>
  configured
    ? `Check that it can reach ${url} (HOMIE_PUBLIC_URL).`
    : `HOMIE_PUBLIC_URL is not set, so its link is to ${url}, which other devices may not reach. Set it to this machine's address on the home's network, such as http://192.168.1.20:4446.`;

/** Whether the page has acknowledged the content, or the device has fetched its picture. */
export function isSeen({ record, pages, picture }: Screen): boolean {
  const id = record.showing?.id ?? "";
  return (
    pages.shows(id) ||
    (record.adapter === "picture" && picture?.fetched === true && picture.of.startsWith(id))
  );
}

export async function waitUntilSeen({ context, screen, signal }: Errand, limitMs: number): Promise<boolean> {
  const seen = new AbortController();
  const stop = screen.changed.on(() => isSeen(screen) && seen.abort());
  if (!isSeen(screen)) await sleep(context.clock, limitMs, AbortSignal.any([signal, seen.signal]));
  stop();
  return !signal.aborted && isSeen(screen);
}

/** Differs whenever a new still would. It starts with the id of what is showing. */
export function pictureKey({ reading }: Screen, nowMs: number): string {
  const ticks = reading?.view.cards.some(({ kind }) => kind === "clock");
  return `${reading?.view.id} ${ticks ? Math.floor(nowMs / 60_000) : ""} ${JSON.stringify(reading?.view)}`;
}

async function pictureUrl({ context: { clock }, screen, signal }: Errand): Promise<string> {
  if (!screen.reading) throw new HomieError("unavailable", "There is nothing to draw yet. Try again.");
  const [drawnAt, id] = [clock.now(), newSecret().slice(0, 10)];
  const of = pictureKey(screen, drawnAt);
  const png = await drawPicture(screen.reading, drawnAt);
  if (!signal.aborted) screen.picture = { id, png, of, drawnAt, fetched: false };
  return `${screen.url}/pictures/${id}.png`;
}

async function wake({ entity, stage }: Errand): Promise<void> {
  const isOn = ({ state }: Entity): boolean => !["off", "standby", "unavailable"].includes(state);
  if (isOn(entity)) return;
  if (hasFeature(entity, CAN.turnOn)) {
    await stage.send(playerCall(entity.id, "turn_on"));
    if (await stage.waitFor(isOn, WAKE_LIMIT_MS)) return;
  }
  throw new HomieError(
    "unavailable",
    `${entity.name} is off, and Home Assistant could not switch it on. Switch it on first.`,
  );
}

async function send(errand: Errand, adapter: Adapter): Promise<void> {
  const { context, screen, entity, stage, signal } = errand;
  if (adapter.mustBeOn) await wake(errand);
  const url = adapter.name === "picture" ? await pictureUrl(errand) : screen.url;
  const calls = adapter.putUp(url, entity);
  if (signal.aborted) return;
  const pageNow = adapter.pageNow?.(entity, context.home);
  // The device's report of its page lags, and may still name an old link of ours.
  const pageBefore = pageNow?.startsWith(`${context.publicAddress.url}/screen/`) ? undefined : pageNow;
  screen.update({ adapter: adapter.name, leftAt: undefined, ...(pageBefore && { pageBefore }) });
  for (const call of adapter.lightUp?.(entity, context.home) ?? [])
    await stage.sendToPart(call).catch(() => undefined);
  for (const call of calls) await stage.send(call);
}

/** Tries each adapter until the device is seen to show the content. `mayGoOn` is asked before each later try. */
export async function putUp(
  errand: Errand,
  adapters: readonly Adapter[],
  mayGoOn: () => boolean,
): Promise<Outcome> {
  const { context, screen, entity, signal } = errand;
  let failure: Outcome | undefined;
  for (const adapter of adapters) {
    if (signal.aborted || (failure && !mayGoOn())) break;
    try {
      await send(errand, adapter);
    } catch (error) {
      if (!(error instanceof HomieError)) throw error;
      // Home Assistant's errors can quote the call, and so the link.
      failure ??= {
        status: "failed",
        code: error.code,
        note: messageOf(error).replaceAll(screen.record.link, "…"),
      };
      continue;
    }
    if (await waitUntilSeen(errand, LOAD_LIMIT_MS)) {
      const still = failure
        ? "The live page did not load, so it shows a still picture."
        : "It shows a still picture.";
      return { status: "done", note: screen.pages.anyOpen ? undefined : still };
    }
    const thing = adapter.name === "picture" ? "fetched the picture" : "showed the page";
    const note = `${entity.name} never ${thing}. ${addressAdvice(context.publicAddress)} ${adapter.advice}`;
    failure ??= { status: "failed", code: "not_fetched", note };
  }
  return failure ?? { status: "unchanged" };
}

/** Whether what the device is showing now is ours. */
export function holdsDevice(screen: Screen, entity: Entity): boolean {
  const { adapter, link, showing } = screen.record;
  if (adapter === undefined) return false;
  // Someone else's page may be in DashCast too, but not if ours was only just sent there.
  const loading = adapter === "dashcast" && runsDashcast(entity) && showing?.status !== "seen";
  return screen.pages.anyOpen || loading || showsOurPicture(entity, link);
}

/** Takes our page or picture down, and nothing else. Says whether there was one. */
export async function takeDown({
  screen,
  entity,
  stage,
}: Pick<Errand, "screen" | "entity" | "stage">): Promise<boolean> {
  const adapter = holdsDevice(screen, entity) ? adapterNamed(screen.record.adapter) : undefined;
  screen.clear();
  for (const call of adapter?.takeDown(entity, screen.record.pageBefore) ?? []) await stage.send(call);
  return adapter !== undefined;
}
