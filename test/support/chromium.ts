import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** `HOMIE_TEST_CHROMIUM`, or else the first one on the PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.HOMIE_TEST_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** A headless Chromium that reaches 127.0.0.1 and nothing else. Close it when done. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error("Chromium is not on the PATH. Install it, or set HOMIE_TEST_CHROMIUM to its path.");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-features=MediaRouter,DialMediaRouteProvider",
      "--no-proxy-server",
      // A page at homie.test is served from loopback but, as on a home's network, is no secure context.
      "--host-resolver-rules=MAP homie.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}
