const FRAME_MS = 5000;

/** Browsers keep the display on while a video fills it. This one is black, silent and behind the page. */
function blankVideo(): HTMLVideoElement | undefined {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!context || !canvas.captureStream) return undefined;
  canvas.width = canvas.height = 16;
  const video = Object.assign(document.createElement("video"), { muted: true, className: "fill awake" });
  video.setAttribute("playsinline", "");
  video.srcObject = canvas.captureStream();
  const paint = (): void => context.fillRect(0, 0, 16, 16);
  paint();
  setInterval(paint, FRAME_MS);
  document.body.prepend(video);
  return video;
}

/** Keeps the display on. The Wake Lock API exists only over HTTPS, which most homes' networks lack. */
export function keepAwake(): void {
  let lock: WakeLockSentinel | undefined;
  let video: HTMLVideoElement | undefined;

  async function hold(): Promise<void> {
    if (document.hidden || lock?.released === false) return;
    try {
      lock = await navigator.wakeLock.request("screen");
    } catch {
      video ??= blankVideo();
      // Some browsers start a video only after a touch, which tries again.
      await video?.play().catch(() => {});
    }
  }

  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, () => void hold());
  void hold();
}
