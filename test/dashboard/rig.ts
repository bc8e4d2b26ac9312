import type { DashboardDelta, DashboardItems } from "@homie/core";
import { serveBridge } from "@homie/mcp";
import { createDashboard } from "@homie/orchestrator";
import { onTestFinished } from "vitest";
import { startTestHomie, type TestHomieOptions } from "#test/support/test-homie.js";
import { waitFor } from "#test/support/wait-for.js";

type Headers = Record<string, string>;

/** Reads the stream as the page does. */
export function follow(response: Response, tick: () => Promise<void>) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel().catch(() => undefined));
  const stream = { text: "", ended: false };
  const read = async () => {
    for (let part = await reader.read(); !part.done; part = await reader.read()) stream.text += part.value;
  };
  void read()
    .catch(() => undefined)
    .finally(() => (stream.ended = true));
  const deltas = () =>
    stream.text
      .split("\n\n")
      .slice(0, -1)
      .map((event): DashboardDelta => JSON.parse(event.slice(6)));
  function items<Name extends keyof DashboardItems>(name: Name) {
    const all: Record<string, DashboardItems[Name] | null> = Object.assign(
      {},
      ...deltas().map(({ changes }) => changes[name]),
    );
    return Object.values(all).filter((item) => item !== null);
  }
  /** Lets the fake clock run until `find` gives something. */
  const until = <T>(find: () => T) =>
    waitFor("the stream", async () => find() || (await tick(), undefined), 15_000).then((found) => found!);
  return { stream, deltas, items, until, close: () => reader.cancel() };
}

/** Homie and its dashboard on a loopback port and the fake clock. */
export async function serveDashboard({
  demo = false,
  ...options
}: TestHomieOptions & { demo?: boolean } = {}) {
  const started = await startTestHomie({ ...options, env: { HOMIE_PORT: "0", ...options.env } });
  const { homie, bridge, house, clock, tokens } = started;
  const dashboard = createDashboard(homie, demo ? house : undefined);
  const serving = await serveBridge(bridge, { tokens, routes: homie.routes, pages: dashboard.pages });
  onTestFinished(() => clock.until(serving.close()));
  const tick = () => clock.advance(100);

  const send = (path: string, headers: Headers = {}, body?: unknown) =>
    fetch(`${serving.url}/dashboard/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "content-type": "application/json", "x-homie-proof": "none", ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  const newKey = () => dashboard.newLink(serving.url).split("#key=")[1];

  async function signIn() {
    const response = await send("session", {}, { key: newKey() });
    const setCookie = response.headers.get("set-cookie")!;
    const { proof } = (await response.json()) as { proof: string };
    const headers = { cookie: setCookie.split(";")[0]!, "x-homie-proof": proof };
    async function post(path: string, body: unknown = {}) {
      let answer: Response | undefined;
      void send(path, headers, body).then((given) => (answer = given));
      await waitFor(path, async () => (await tick(), answer));
      return JSON.parse(await answer!.text());
    }
    return {
      setCookie,
      headers,
      post,
      get: async (path: string) => (await send(path, headers)).text(),
      async watch() {
        const page = follow(await send("events", headers), tick);
        await waitFor("the first event", () => page.deltas().length);
        return page;
      },
    };
  }
  return { ...started, dashboard, url: serving.url, send, newKey, signIn };
}
