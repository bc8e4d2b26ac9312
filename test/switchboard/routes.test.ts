import { seconds } from "@homie/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { contentsOf, openBoard } from "./test-board.js";

describe("the routes", () => {
  it("work on a fresh board with the owner's token", async () => {
    const { rest, board } = openBoard({ seats: [] });
    board.seats.ensure({ name: "lux" });
    const sent = await rest("owner", "POST /chat/messages", {
      content: "Phase two, @lux",
      channel: "general",
    });
    expect(sent).toMatchObject({ status: 201, body: { message: { from: "owner", channel: "general" } } });
    await rest("owner", "POST /chat/messages", { content: "Soon", threadId: sent.body.message.id });
    expect(contentsOf((await rest("owner", "GET /chat/messages?channel=general")).body.messages)).toEqual([
      "Phase two, @lux",
      "Soon",
    ]);
    expect((await rest("owner", "GET /inbox/lux")).body.messages).toMatchObject([
      { priority: "high" },
      { priority: "low" },
    ]);
    const made = await rest("owner", "POST /tasks", { title: "Sunrise", priority: "P1", assignee: "lux" });
    expect(made.status).toBe(201);
    expect((await rest("owner", "GET /tasks/next?agent=lux")).body).toEqual(made.body);
    expect((await rest("owner", "POST /memory/lux", { content: "Likes amber" })).status).toBe(201);
    expect(
      contentsOf((await rest("owner", "GET /memory/lux/search?q=amber&sources=note,message")).body.results),
    ).toEqual(["Likes amber"]);
  });

  it.each([
    ["POST /chat/messages", {}, 400, "content is missing"],
    ["POST /chat/messages", { content: "  " }, 400, "content cannot be empty"],
    ["POST /chat/messages", [], 400, "JSON object"],
    ["POST /chat/messages", { content: "x", chanel: "a" }, 400, 'Did you mean "channel"'],
    ["POST /chat/messages", { content: "x", channel: "a/b" }, 400, "cannot name a channel"],
    ["POST /chat/messages", { content: "x".repeat(16_001) }, 400, "limit is 16000"],
    ["POST /chat/messages", { content: "x".repeat(2 ** 20) }, 413, "1024 KB"],
    ["POST /chat/messages", { content: "x", from: "bob" }, 403, "comes from the token"],
    ["POST /chat/messages", { content: "x", to: "bobb" }, 404, 'Did you mean "bob"'],
    ["POST /tasks", { title: "x", priority: "P9" }, 400, "P0, P1, P2, P3"],
    ["GET /tasks/task_0", undefined, 404, "no task"],
    ["GET /tasks?limit=many", undefined, 400, "must be a number"],
    ["GET /tasks/next?agent=bob", undefined, 403, "Only the owner"],
    ["GET /inbox/bob", undefined, 403, "Only the owner"],
    ["POST /memory/bob", { content: "x", agent: "ann" }, 403, "Only the owner"],
    ["GET /memory/ann/search", undefined, 400, "q is missing"],
    ["GET /events/subscribe?agent=bob", undefined, 403, "Only the owner"],
    ["GET /events/subscribe?topics=taks", undefined, 400, 'Did you mean "tasks"'],
    ["POST /seats", { name: "eve" }, 403, "Only the owner"],
  ])("refuse %s (%#)", async (route, body, status, words) => {
    const { rest, unread } = openBoard();
    expect(await rest("ann", route, body)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(words) } },
    });
    expect(unread("bob")).toEqual([]);
  });

  it("answer 409 to a lost claim, and 429 with a time to a flood", async () => {
    const { rest, request } = openBoard({ config: "writes_per_minute: 1" });
    const { id } = (await rest("ann", "POST /tasks", { title: "x" })).body.task;
    await rest("bob", "POST /tasks/claim", { id });
    expect(await rest("cat", "POST /tasks/claim", { id })).toMatchObject({
      status: 409,
      body: { error: { code: "already_claimed" } },
    });
    const flooded = await request("ann", "/memory/me", { method: "POST", body: '{"content":"x"}' });
    expect([flooded.status, flooded.headers.get("Retry-After")]).toEqual([429, "60"]);
  });

  it("add, renew and remove seats", async () => {
    const { rest, tokens, secrets } = openBoard();
    const added = await rest("owner", "POST /seats", {
      name: "Dungeon-Master",
      categories: ["light"],
      rooms: ["den"],
    });
    const scope = { categories: ["light"], rooms: ["den"] };
    expect(tokens.verify(added.body.token)).toEqual({ name: "dungeon-master", kind: "seat", scope });
    const renewed = await rest("owner", "POST /seats/dungeon-master/token");
    expect([tokens.verify(added.body.token), tokens.verify(renewed.body.token)?.scope]).toEqual([
      undefined,
      scope,
    ]);
    for (const name of ["ann", "owner", "everyone", "switchboard"])
      expect((await rest("owner", "POST /seats", { name })).status).toBe(409);
    expect((await rest("owner", "DELETE /seats/owner")).status).toBe(409);
    await rest("owner", "DELETE /seats/ann");
    expect(tokens.verify(secrets.ann!)).toBeUndefined();
  });

  it("keep odd text exactly as it was sent", async () => {
    const { rest } = openBoard();
    const content = "'; DROP TABLE x; -- \0 \ud800 👩‍👩‍👧 \n\ndata: forged\n\n";
    await rest("ann", "POST /chat/messages", { content, to: "bob" });
    expect(contentsOf((await rest("bob", "GET /inbox/bob")).body.messages)).toEqual([content]);
  });
});

describe("the tools", () => {
  it("have schemas that every client can read, and return no token", () => {
    const { tools } = openBoard().board.extension;
    for (const { name, input } of tools) {
      const schema = z.toJSONSchema(input, { io: "input" });
      expect(JSON.stringify(schema), name).not.toMatch(/anyOf|oneOf|allOf|\$ref|"null"|propertyNames/);
      for (const property of Object.values(schema.properties ?? {})) {
        expect(property, name).toMatchObject({ type: expect.any(String), description: expect.any(String) });
      }
    }
    expect(tools.map((tool) => tool.name)).not.toContain("add_seat");
  });
});

describe("events", () => {
  async function subscribe(
    { request }: ReturnType<typeof openBoard>,
    seat: string,
    query = "",
    lastEventId?: number,
  ) {
    const headers: Record<string, string> =
      lastEventId === undefined ? {} : { "Last-Event-ID": String(lastEventId) };
    const reader = (await request(seat, `/events/subscribe${query}`, { headers })).body!.getReader();
    /** Fewer than `count` if the stream ends. */
    async function take(count: number) {
      const events: ReturnType<typeof JSON.parse>[] = [];
      while (events.length < count) {
        const { value } = await reader.read();
        if (!value) break;
        for (const [, data] of Buffer.from(value)
          .toString()
          .matchAll(/^data: (.*)$/gm))
          events.push(JSON.parse(data!));
      }
      return events;
    }
    return { take, reader };
  }

  it("are chosen by seat and topic", async () => {
    const test = openBoard();
    const bobsTasks = await subscribe(test, "owner", "?agent=bob&topics=tasks");
    const catsMail = await subscribe(test, "cat", "?topics=messages");
    await test.call("ann", "create_task", { title: "not for bob", assignee: "ann" });
    await test.call("ann", "send_message", { to: "bob", content: "private" });
    await test.call("ann", "create_task", { title: "for bob", assignee: "bob" });
    await test.call("ann", "broadcast", { content: "open" });
    expect(await bobsTasks.take(1)).toMatchObject([{ type: "task.created", task: { title: "for bob" } }]);
    expect(await catsMail.take(1)).toMatchObject([{ type: "message.sent", message: { content: "open" } }]);
  });

  it("resume after Last-Event-ID, across a restart", async () => {
    const first = openBoard();
    const stream = await subscribe(first, "bob", "?topics=messages");
    await first.call("ann", "broadcast", { content: "seen" });
    const [seen] = await stream.take(1);
    await stream.reader.cancel();
    for (const content of ["missed", "missed too"]) await first.call("ann", "broadcast", { content });
    first.board.close();
    const resumed = await subscribe(openBoard({ kept: first.kept }), "bob", "?topics=messages", seen.id);
    expect((await resumed.take(2)).map((event) => event.message.content)).toEqual(["missed", "missed too"]);
  });

  it("say so when they cannot resume", async () => {
    const stream = await subscribe(openBoard(), "bob", "", 999_999);
    expect(await stream.take(1)).toMatchObject([{ type: "stream.gap" }]);
  });

  it("wait for a slow reader without holding anyone up", async () => {
    const test = openBoard();
    const [slow, quick] = [
      await subscribe(test, "bob", "?topics=messages"),
      await subscribe(test, "cat", "?topics=messages"),
    ];
    const contents = Array.from({ length: 300 }, (_, index) => `number ${index}`);
    for (const content of contents) {
      await test.call("owner", "broadcast", { content });
      expect((await quick.take(1))[0].message.content).toBe(content);
    }
    expect((await slow.take(300)).map((event) => event.message.content)).toEqual(contents);
  });

  it("keep an idle line alive, and end when the token is revoked", async () => {
    const test = openBoard();
    const stream = await subscribe(test, "bob", "?topics=messages");
    await stream.reader.read();
    expect((await test.clock.until(stream.reader.read(), seconds(21))).done).toBe(false);
    test.tokens.revoke("bob");
    await test.call("ann", "send_message", { to: "bob", content: "too late" });
    expect(await stream.take(1)).toEqual([]);
    expect(test.board.attendance.isListening("bob")).toBe(false);
  });
});
