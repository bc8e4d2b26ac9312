import type { PageReport, ScreenMessage } from "@homie/core";
import { perEntity } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";

const RETRY_MS = 2000;

const tabOf = perEntity((): { open?: AbortController } => ({}));

export function closePage(screen: Entity): void {
  tabOf(screen).open?.abort();
  screen.physical.url = undefined;
}

async function* messagesIn(
  body: ReadableStream<Uint8Array>,
  signal: AbortSignal,
): AsyncGenerator<ScreenMessage> {
  let unread = "";
  for await (const text of body.pipeThrough(new TextDecoderStream(), { signal })) {
    const events = (unread + text).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) yield JSON.parse(event.slice("data:".length)) as ScreenMessage;
  }
}

/** Does what the script of Homie's page does: follows its events, and says which view it has drawn. */
async function runPage(screen: Entity, url: string, tab: AbortController): Promise<void> {
  const { fetcher } = screen.hub;
  const report: PageReport = { page: "", count: 0 };
  const events = await fetcher.request(`${url}/events`, { signal: tab.signal });
  if (events?.status === 404) tab.abort();
  if (!events?.ok || !events.body) return;
  for await (const message of messagesIn(events.body, tab.signal)) {
    if (screen.physical.url !== url || !screen.available) return tab.abort();
    if (message.type === "hello") report.page = message.page;
    if (message.type === "view") report.shown = message.view.id;
    report.count += 1;
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(report),
    };
    await (await fetcher.request(`${url}/report`, request))?.text();
  }
}

/** Opens a page in a screen's browser. Only Homie's own pages do anything once loaded. */
export function openPage(screen: Entity, url: string): void {
  closePage(screen);
  const tab = new AbortController();
  tabOf(screen).open = tab;
  screen.physical.url = url;
  const load = async (): Promise<void> => {
    const loaded = await screen.hub.fetcher.probe(url);
    if (loaded === undefined || !/\/screen\/[\w-]+$/.test(url) || tab.signal.aborted) return;
    if (loaded) await runPage(screen, url, tab).catch(() => {});
    if (!tab.signal.aborted) screen.after(RETRY_MS, () => void load());
  };
  void load();
}
