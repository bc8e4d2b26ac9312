import type { Caller, ScreenView } from "@homie/core";
import { type HomeFile, House } from "@homie/simulator";
import { fakeClock } from "#test/support/fake-clock.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { castScreen, homeWith, OPEN_POLICY } from "./home.js";

/** A bridge whose simulated screens fetch from its real routes, with no socket between them. */
export async function startScreens({
  home = homeWith([castScreen()]) as HomeFile,
  config = OPEN_POLICY,
  caller = undefined as Caller | undefined,
  env = {},
} = {}) {
  const clock = fakeClock();
  const network = { up: true };
  const events: { type: string; report: { status: string; code?: string; note?: string } }[] = [];

  async function request(url: string, init?: RequestInit) {
    const routes = started.bridge.features.find((feature) =>
      feature.linkRoutes?.routes.some(({ path }) => path.startsWith("/screen")),
    );
    return routes!.linkRoutes!.request(url, init);
  }

  const fetchMedia = async (url: string, init?: RequestInit) => {
    if (!network.up) throw new Error("unreachable");
    // The page's own file comes from disk, which takes real time that the fake clock would run past.
    return request(
      /\/screen\/[\w-]+$/.test(url) ? `${url}/events` : url,
      /\/screen\/[\w-]+$/.test(url) ? { method: "HEAD" } : init,
    );
  };
  const house = new House({ home, clock, fetchMedia });
  const follow = () =>
    started.bridge.timeline.events.on((event) => /ended|failed/.test(event.type) && events.push(event));
  let started = await startTestBridge({ house, clock, config, env });
  follow();

  return {
    ...started,
    network,
    events,
    request,
    mcp: await connectClient(started, { caller }),
    calls: (service: string) => house.calls.filter((call) => call.service === service),
    /** What a page that opened the device's link now would be told to show. */
    view: async (id: string) => {
      const reader = (await request(`${house.physical(id).url}/events`)).body!.getReader();
      for (;;) {
        const message = JSON.parse(
          new TextDecoder().decode((await clock.until(reader.read())).value).slice(5),
        );
        if (message.type !== "view") continue;
        await reader.cancel();
        return message.view as ScreenView;
      }
    },
    /** For work on another thread or a socket: waits in real time, while the fake clock creeps. */
    slowly: <T>(what: string, read: () => T) => waitFor(what, () => clock.advance(20).then(read)),
    restart: async (newConfig = config) => {
      await clock.until(started.bridge.close());
      started = await startTestBridge({ house, clock, config: newConfig, env, store: started.store });
      follow();
      return connectClient(started, { caller });
    },
  };
}

export const inGroup = (id: string) => ({ "homie/cue-group": { id } });
