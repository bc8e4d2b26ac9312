// Routes and tools are taken from the running server, so a new one is walked with no change here. If it needs
// arguments that `private-home.ts` cannot make up, the owner's own call fails, and says so.
import { OWNER } from "@homie/core";
import type { Hono } from "hono";
import { HonoBase } from "hono/hono-base";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { OWNER_TOKEN } from "#test/support/homie-rig.js";
import { OPERATIONS } from "../../packages/switchboard/src/operations/all.js";
import { OF_THE_OWNER, OF_THE_ROOM, type Schema, servePrivateHome } from "./private-home.js";

/** All that answers without a secret. */
const OPEN = ["GET /health", "GET /dashboard", "GET /dashboard/assets/:name", "GET /screen/assets/:name"];
/** They need not refuse, as they act on no more than the caller may see. Here that must change nothing. */
const HARMLESS = ["POST /previews", "POST /owner/revoked", "POST /learning/forget"];
/** A seat's own work on the board. */
const OF_ANY_SEAT = ["send_message", "broadcast", "set_group", "create_task", "append_transcript"];
/** They keep who called and when, which a refusal may add to. */
const RECORDS_OF_CALLS = /^(audit|board_events|board_marks|board_seats|sqlite_)/;
const FOR_SCOPE =
  /^(forbidden|read_only|not_found|unknown_tool|unknown_target|no_run|nothing_to_play|already_claimed)$/;
const FOR_ARGUMENTS = /^(invalid_|unknown_|not_found|not_understood|ambiguous|internal|too_large)/;

interface Door {
  name: string;
  operation?: string;
  writes: boolean;
  knock(
    token: string | undefined,
    headers?: Record<string, string>,
  ): Promise<{ code?: string; text: string; status?: number }>;
}

async function findDoors() {
  const mounting = vi.spyOn(HonoBase.prototype, "route");
  onTestFinished(() => mounting.mockRestore());
  const served = await servePrivateHome();
  // The dashboard mounts its routes at the first visit.
  const session = await served.signIn();
  const mounted = new Set<unknown>(mounting.mock.calls.map(([, app]) => app));
  const declared = (mounting.mock.contexts as Hono[])
    .filter((app) => !mounted.has(app) && !app.routes.some(({ path }) => path === "/session"))
    .flatMap((app) => app.routes.filter(({ path }) => !path.endsWith("*")))
    .map(({ method, path }) => `${method === "ALL" ? "POST" : method} ${path.replace(/\{.*\}/, "")}`);

  const routes = [...new Set(declared)].map((name): Door => {
    const operation = OPERATIONS.find(({ route }) => route === name);
    const known = Object.entries(served.routes).find(([word]) => name.split("/").includes(word))?.[1];
    const input =
      operation &&
      served.argumentsFor(operation.name, z.toJSONSchema(operation.input, { io: "input" }) as Schema);
    const path = name.replace(/:(\w+)/g, (_, key: string) =>
      encodeURIComponent((input?.[key] as string | undefined) ?? known?.id ?? "x.js"),
    );
    const query =
      name.startsWith("GET") && input
        ? `?${new URLSearchParams(input as Record<string, string>).toString()}`
        : "";
    const body = input ?? (/:id\/\w+$/.test(name) ? {} : (known?.body ?? {}));
    return {
      name,
      operation: operation?.name,
      writes: !name.startsWith("GET") && !HARMLESS.includes(name),
      knock: (token, headers) => served.request(`${path}${query}`, { token, body, headers }),
    };
  });

  const clients = new Map<string, ReturnType<typeof served.mcp>>();
  const listed = await served.clock.until(served.bridge.toolbox.list(OWNER, { sets: ["all"] }));
  const tools = listed.map(({ name, inputSchema, annotations }): Door => {
    const args = served.argumentsFor(name, inputSchema as Schema);
    async function knock(token: string | undefined) {
      if (!token)
        return served.request("POST /mcp", {
          body: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } },
        });
      if (!clients.has(token)) clients.set(token, served.mcp(token));
      const { text, data, isError } = await (await clients.get(token)!).call(name, args);
      return {
        text: text + JSON.stringify(data),
        code: isError ? (data.error?.code ?? data.devices?.[0]?.code ?? "failed") : undefined,
      };
    }
    return { name, operation: name, writes: !annotations?.readOnlyHint, knock };
  });
  return { served, session, routes, tools };
}

test("no route or tool changes or tells anything to a caller with no token or too little scope", {
  timeout: 180_000,
}, async () => {
  const { served, session, routes, tools } = await findDoors();
  const { store, house, homie, issue, tokens, link } = served;
  expect(routes.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      ...OPEN,
      "POST /dashboard/approvals/:id",
      "GET /media/:token/:file",
      "POST /seats",
    ]),
  );

  const tables = store
    .all<{ name: string }>("SELECT name FROM sqlite_master WHERE type = 'table'")
    .filter(({ name }) => !RECORDS_OF_CALLS.test(name));
  const snapshot = (): Record<string, string> => ({
    ...Object.fromEntries(
      tables.map(({ name }) => [name, JSON.stringify(store.all(`SELECT * FROM "${name}"`))]),
    ),
    seats: JSON.stringify(homie.board.seats.list()),
    house: JSON.stringify([house.commands.length, homie.board.agents.statusOf("lux")]),
  });
  const secrets = [OF_THE_OWNER, link.split("/")[2]!.toLowerCase()];
  const revoked = issue("revoked");
  tokens.revoke("revoked");
  const callers = [
    { who: "no token", token: undefined, isKnown: false },
    { who: "a revoked token", token: revoked, isKnown: false },
    { who: "read-only", token: issue("reader", { readOnly: true }), isKnown: true, readsRoom: true },
    { who: "another room", token: issue("guest", { rooms: ["Hallway"] }, "person"), isKnown: true },
    { who: "another category", token: issue("heating", { categories: ["climate"] }), isKnown: true },
    { who: "a seat", token: homie.board.seats.add({ name: "eve" }).token, isKnown: true },
  ];

  const faults: string[] = [];
  let before = snapshot();
  for (const { who, token, isKnown, readsRoom } of callers) {
    for (const door of token && !isKnown ? routes : [...routes, ...tools]) {
      const { name, writes, operation = "" } = door;
      const { code, status, text } = await door.knock(token, { "x-homie-proof": "none" });
      const fault = (what: string) => faults.push(`${name}, ${who}: ${what}: ${text.slice(0, 150)}`);
      const isOwnWork = who === "a seat" && OF_ANY_SEAT.includes(operation);
      // A device's tool is cut down to what the caller may do.
      const isCutDown = text.includes("Choose from: get_state.");
      const isLink = /^\w+ \/(screen|media)\//.test(name);

      const after = snapshot();
      const changed = Object.keys(after).filter((key) => after[key] !== before[key]);
      before = after;
      if (changed.length > 0 && !isOwnWork) fault(`changed ${changed.join()}`);
      if (
        [...secrets, ...(readsRoom ? [] : [OF_THE_ROOM])].some((secret) =>
          text.toLowerCase().includes(secret),
        )
      )
        fault("leaked");

      if (OPEN.includes(name)) {
        if (status === 401) fault("is not open");
      } else if (isLink || !isKnown || name.includes("/dashboard/")) {
        if (status !== (isLink ? 404 : 401)) fault(`answered ${status}`);
      } else if (writes && !isOwnWork && !isCutDown && name !== "POST /mcp" && !FOR_SCOPE.test(code ?? ""))
        fault(`was not refused for scope (${code})`);
    }
  }

  // The same calls are good ones: from the owner, none is refused for its arguments. What removes things goes last.
  const removes = ({ name, operation = "" }: Door): number =>
    Number(/DELETE|delete|remove|cancel|sign-out|stop_exp/.test(name + operation));
  const own = [...tools, ...routes].filter(
    ({ name }) => !OPEN.includes(name) && !/ \/(screen\/|media\/|mcp|dashboard\/(session|faults))/.test(name),
  );
  const done = new Set<string | undefined>();
  for (const door of own.toSorted((a, b) => removes(a) - removes(b))) {
    if (removes(door) && door.operation && done.has(door.operation)) continue;
    done.add(door.operation);
    const { code = "", text } = await door.knock(OWNER_TOKEN, session.headers);
    if (FOR_ARGUMENTS.test(code)) faults.push(`${door.name}, the owner: ${text.slice(0, 150)}`);
  }
  expect(faults).toEqual([]);
});
