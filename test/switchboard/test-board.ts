import { join } from "node:path";
import {
  type Caller,
  codeOf,
  messageOf,
  parseYaml,
  Store,
  silentLogger,
  Tokens,
  validate,
} from "@homie/core";
import { Switchboard, switchboardConfig, switchboardRoutes } from "@homie/switchboard";
import { Hono } from "hono";
import { expect, onTestFinished } from "vitest";
import { type FakeClock, fakeClock } from "#test/support/fake-clock.js";
import { tempDir } from "#test/support/temp-dir.js";

type Json = ReturnType<typeof JSON.parse>;

interface Options {
  /** The text of the `switchboard:` section. */
  config?: string;
  /** Outside seats, all in one team. */
  seats?: string[];
  /** Pass a closed board's own to restart it. */
  kept?: { store: Store; clock: FakeClock; logDir: string; secrets: Record<string, string> };
}

/** A switchboard on a fake clock, reached through its tools and its routes. It closes with the test. */
export function openBoard({ config = "", seats = ["ann", "bob", "cat"], kept }: Options = {}) {
  const { store, clock, logDir, secrets } = kept ?? {
    store: new Store(":memory:"),
    clock: fakeClock(),
    logDir: join(tempDir(), "log"),
    secrets: { owner: "owner-token" } as Record<string, string>,
  };
  const tokens = new Tokens(store, clock, "owner-token");
  const phone = { notices: [] as string[], reachable: true };
  const errors: unknown[] = [];
  const board = new Switchboard({
    store,
    clock,
    tokens,
    logDir,
    config: parseYaml(config, switchboardConfig, "homie.yaml"),
    logger: { ...silentLogger, error: (...logged) => errors.push(logged) },
    async notifyOwner(text) {
      if (!phone.reachable) throw new Error("Home Assistant is away");
      phone.notices.push(text);
    },
  });
  onTestFinished(() => {
    board.close();
    expect(errors).toEqual([]);
  });

  function addSeat(name: string, details: Omit<Parameters<typeof board.seats.add>[0], "name"> = {}) {
    secrets[name] = board.seats.add({ name, ...details }).token;
  }
  if (!kept) for (const name of seats) addSeat(name);

  const app = new Hono<{ Variables: { caller: Caller } }>()
    .use(async (context, next) => {
      const caller = tokens.verify(context.req.header("Authorization")?.slice("Bearer ".length) ?? "");
      if (!caller) return context.json({ error: { code: "unauthorized", message: "Unknown token." } }, 401);
      context.set("caller", caller);
      return next();
    })
    .route("/", switchboardRoutes(board));

  const callerOf = (seat: string): Caller =>
    tokens.verify(secrets[seat] ?? "") ?? { name: seat, kind: "seat", scope: {} };
  const callBy = (seat: string, signal = new AbortController().signal) => ({
    caller: callerOf(seat),
    meta: {},
    signal,
  });

  async function run(seat: string, name: string, args: object = {}, signal?: AbortSignal) {
    const tool = board.extension.tools.find((offered) => offered.name === name)!;
    return tool.run(validate(tool.input, args), callBy(seat, signal));
  }

  const request = (
    seat: string,
    path: string,
    init: Omit<RequestInit, "headers"> & { headers?: Record<string, string> } = {},
  ) =>
    Promise.resolve(
      app.request(path, { ...init, headers: { Authorization: `Bearer ${secrets[seat]}`, ...init.headers } }),
    );

  return {
    board,
    clock,
    tokens,
    phone,
    errors,
    app,
    logDir,
    secrets,
    kept: { store, clock, logDir, secrets },
    addSeat,
    request,
    call: async (...given: Parameters<typeof run>): Promise<Json> => (await run(...given)).data,
    text: async (...given: Parameters<typeof run>) => (await run(...given)).text,
    /** `code: message` */
    refusal: (...given: Parameters<typeof run>) =>
      run(...given).then(
        () => "not refused",
        (error: unknown) => `${codeOf(error)}: ${messageOf(error)}`,
      ),
    afterCall: (seat: string) => board.extension.afterCall?.(callBy(seat)),
    toolsOf: (seat: string) =>
      board.extension.tools.filter((tool) => tool.offeredTo?.(callerOf(seat))).map((tool) => tool.name),
    unread: (seat: string) => board.inbox.peek(seat, "unread", 200).map((mail) => mail.content),
    rest: async (seat: string, route: string, body?: unknown): Promise<{ status: number; body: Json }> => {
      const [method, path = ""] = route.split(" ");
      const response = await request(seat, path, {
        method,
        body: body === undefined ? undefined : JSON.stringify(body),
      });
      return { status: response.status, body: await response.json() };
    },
  };
}

export const contentsOf = (items: { content: string }[]): string[] => items.map((item) => item.content);
