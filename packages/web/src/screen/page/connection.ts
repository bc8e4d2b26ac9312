import type { PageReport, ScreenMessage } from "@homie/core";

// Homie pings every 15 s. A stream that died with the Wi-Fi gives no error, only silence.
const SILENCE_LIMIT_MS = 40_000;
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [500, 10_000];

const link = location.pathname.replace(/\/$/, "");

export function sendReport(report: PageReport): void {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(report),
  };
  // The next ping asks for another.
  fetch(`${link}/report`, request).catch(() => {});
}

/** Follows this screen's events for as long as the page is open. */
export function stayConnected(hear: (message: ScreenMessage) => void, lost: () => void): void {
  let source: EventSource | undefined;
  let timer: number | undefined;
  let retryMs = FIRST_RETRY_MS;

  const after = (ms: number, run: () => void): void => {
    clearTimeout(timer);
    timer = window.setTimeout(run, ms);
  };

  function drop(): void {
    source?.close();
    lost();
    after(retryMs, connect);
    retryMs = Math.min(LONGEST_RETRY_MS, retryMs * 2);
    // An event stream hides why it failed. The link may have been revoked while this page was away.
    fetch(link, { method: "HEAD" }).then(
      ({ status }) => status === 404 && hear({ type: "revoked" }),
      () => {},
    );
  }

  function connect(): void {
    source?.close();
    source = new EventSource(`${link}/events`);
    source.onerror = drop;
    source.onmessage = ({ data }: MessageEvent<string>) => {
      retryMs = FIRST_RETRY_MS;
      after(SILENCE_LIMIT_MS, drop);
      hear(JSON.parse(data) as ScreenMessage);
    };
    after(SILENCE_LIMIT_MS, drop);
  }

  addEventListener("online", connect);
  connect();
}
