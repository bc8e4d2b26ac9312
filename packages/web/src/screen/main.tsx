import type { ScreenMessage, ScreenView } from "@homie/core";
import { render } from "preact";
import { formatTime } from "./cards/card.js";
import { secondsLeftOn } from "./cards/timer.js";
import { sendReport, stayConnected } from "./page/connection.js";
import { keepAwake } from "./page/keep-awake.js";
import { Speaker } from "./page/speaker.js";
import { Stage } from "./page/stage.js";
import "./page/screen.css";

// A restart of Homie is over before anyone needs to be told.
const OUTAGE_GRACE_MS = 5000;
const TOUCH_HINT_MS = 20_000;

const root = document.body.appendChild(document.createElement("div"));
const openedAt = Date.now();

let hello: Extract<ScreenMessage, { type: "hello" }> | undefined;
let view: ScreenView | undefined;
let newest: ScreenView | undefined;
let drawnId: string | undefined;
let speaker: Speaker | undefined;
let lostAt: number | undefined;
let revoked = false;
let reports = 0;
// A spare tablet's clock is often wrong, so the time comes from Homie.
let clockOffsetMs = 0;

function status(): string | undefined {
  if (revoked) return "This link no longer works";
  if (lostAt !== undefined && Date.now() - lostAt > OUTAGE_GRACE_MS)
    return view
      ? `Reconnecting. Not updated since ${formatTime({ ...view, nowMs: lostAt + clockOffsetMs })}`
      : "Connecting";
  const hinting = hello?.speaker && !speaker && Date.now() - openedAt < TOUCH_HINT_MS;
  return hinting ? "Touch once to let this screen play sound" : undefined;
}

let drawnAs = "";

/** Draws, if anything that shows has changed. */
function draw(): void {
  const [nowMs, notice] = [Date.now() + clockOffsetMs, status()];
  const secondsLeft = view?.cards.map((card) => card.kind === "timer" && secondsLeftOn(card, nowMs));
  const state = JSON.stringify([
    view,
    Math.floor(nowMs / 60_000),
    secondsLeft,
    notice,
    innerWidth,
    innerHeight,
  ]);
  if (state === drawnAs) return;
  drawnAs = state;
  render(
    <>
      {view && <Stage view={view} nowMs={nowMs} widthPx={innerWidth} heightPx={innerHeight} />}
      {notice && (
        <p class="status" role="status">
          {notice}
        </p>
      )}
    </>,
    root,
  );
}

function report(): void {
  if (!hello) return;
  reports += 1;
  sendReport({
    page: hello.page,
    count: reports,
    shown: document.hidden ? undefined : drawnId,
    sound: speaker?.sound,
  });
}

const loads = (src: string): Promise<boolean> =>
  new Promise((resolve) =>
    Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src }),
  );

/** A view is acknowledged only once its images are in and a frame has come. */
async function show(next: ScreenView): Promise<void> {
  newest = next;
  const loaded = await Promise.all(
    next.cards.flatMap((card) => (card.kind === "image" && card.src ? loads(card.src) : [])),
  );
  if (newest !== next || loaded.includes(false)) return;
  view = next;
  draw();
  requestAnimationFrame(() => {
    drawnId = next.id;
    report();
  });
}

function hear(message: ScreenMessage): void {
  if ("nowMs" in message) clockOffsetMs = message.nowMs - Date.now();
  switch (message.type) {
    case "hello":
      [hello, lostAt, revoked] = [message, undefined, false];
      return report();
    case "ping":
      return report();
    case "view":
      return void show(message.view);
    case "sound":
      return speaker?.obey(message.command);
    case "revoked":
      [hello, view, newest, revoked] = [undefined, undefined, undefined, true];
      speaker?.obey({ action: "stop" });
      return draw();
  }
}

document.addEventListener("click", () => {
  document.documentElement.requestFullscreen?.()?.catch(() => {});
  if (hello?.speaker) speaker ??= new Speaker(report);
  report();
  draw();
});
document.addEventListener("visibilitychange", report);
addEventListener("resize", draw);
// More often than a timer changes, so that it never skips a second.
setInterval(draw, 250);
keepAwake();
stayConnected(hear, () => {
  lostAt ??= Date.now();
});
