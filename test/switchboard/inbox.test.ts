import { minutes, seconds } from "@homie/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { settle } from "#test/support/fake-clock.js";
import { contentsOf, openBoard } from "./test-board.js";

describe("the inbox", () => {
  it("puts unresolved mail first, then orders by priority and age", async () => {
    const { call } = openBoard();
    await call("bob", "subscribe", { channel: "lights" });
    const { id } = (await call("ann", "send_message", { to: "bob", content: "settled" })).message;
    await call("ann", "mark_thread", { id, resolved: true });
    await call("ann", "send_message", { channel: "misc", content: "write to ann@bob.example" });
    await call("ann", "send_message", { channel: "lights", content: "followed" });
    await call("ann", "send_message", { channel: "misc", content: "(@Bob, look)" });
    await call("ann", "send_message", { to: "bob", content: "direct" });
    expect(
      (await call("bob", "read_inbox")).messages.map((mail) => `${mail.priority} ${mail.content}`),
    ).toEqual([
      "high (@Bob, look)",
      "high direct",
      "medium followed",
      "low write to ann@bob.example",
      "high settled",
    ]);
  });

  it("hands mail over again until it is acknowledged, across a restart", async () => {
    const first = openBoard();
    for (const content of "abc") await first.call("ann", "send_message", { to: "bob", content });
    const { messages, unread } = await first.call("bob", "read_inbox", { limit: 2 });
    expect([contentsOf(messages), unread]).toEqual([["a", "b"], 3]);
    await first.call("bob", "ack_messages", { ids: [messages[0].id] });
    first.board.close();

    const { call, clock } = openBoard({ kept: first.kept });
    expect(contentsOf((await call("bob", "read_inbox")).messages)).toEqual(["c"]);
    await clock.advance(minutes(2));
    expect((await call("bob", "read_inbox")).messages).toMatchObject([
      { content: "b", attempts: 2 },
      { content: "c" },
    ]);
    expect((await call("bob", "ack_messages")).unread).toBe(0);
  });

  it("loses nothing, whatever the order of sends, limits, crashes and acknowledgements", async () => {
    const step = fc.oneof(
      fc.constantFrom("send", "send", "crash", "ack", "call"),
      fc.integer({ min: 1, max: 3 }),
    );
    const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
      const { call, clock, afterCall } = openBoard();
      const [sent, handled] = [[] as string[], [] as string[]];
      let inHand: string[] = [];
      for (const next of steps) {
        if (next === "send")
          sent.push((await call("ann", "send_message", { to: "bob", content: "x" })).message.id);
        else if (next === "call") afterCall("bob");
        else if (next === "crash") inHand = [];
        else if (next === "ack")
          handled.push(...(await call("bob", "ack_messages", { ids: inHand })).consumed);
        else
          inHand.push(...(await call("bob", "read_inbox", { limit: next })).messages.map((mail) => mail.id));
      }
      clock.jump(minutes(2));
      const left: string[] = (await call("bob", "read_inbox", { limit: 200 })).messages.map(
        (mail) => mail.id,
      );
      expect([...handled, ...left].sort()).toEqual(sent.sort());
    });
    await fc.assert(property, { seed: 6, numRuns: 30 });
  });

  it("takes a reply as the acknowledgement of what it answers", async () => {
    const { call, unread } = openBoard();
    const { id } = (await call("ann", "send_message", { to: "bob", content: "ready?" })).message;
    await call("bob", "read_inbox");
    await call("ann", "send_message", { threadId: id, content: "not yet seen" });
    await call("bob", "send_message", { threadId: id, content: "yes" });
    expect(unread("bob")).toEqual(["not yet seen"]);
  });

  it("adds new mail to a working agent's next tool call, but not to read_inbox", async () => {
    const { call, afterCall } = openBoard();
    for (const content of ["first", "second"]) await call("ann", "send_message", { to: "bob", content });
    await call("bob", "read_inbox", { limit: 1 });
    expect(afterCall("bob")).toBeUndefined();
    expect(afterCall("bob")).toMatch(/^New mail:\n.*ann → bob.*\n {4}second\n/);
    expect(afterCall("bob")).toBeUndefined();
    expect(contentsOf((await call("bob", "read_inbox")).messages)).toEqual(["second"]);
  });

  it("wakes a waiting call with mail, and gives nothing to one that has hung up", async () => {
    const { call, clock, board } = openBoard();
    const hangUp = new AbortController();
    const abandoned = call("bob", "read_inbox", { wait: 60 }, hangUp.signal);
    const [waiting, forgotten] = [
      call("bob", "read_inbox", { wait: 60 }),
      call("cat", "read_inbox", { wait: 60 }),
    ];
    await settle();
    hangUp.abort();
    await call("ann", "send_message", { to: "bob", content: "wake up" });
    expect([(await abandoned).messages, contentsOf((await waiting).messages)]).toEqual([[], ["wake up"]]);
    await clock.advance(seconds(60));
    expect((await forgotten).messages).toEqual([]);

    const atClose = call("cat", "read_inbox", { wait: 60 });
    board.close();
    expect((await atClose).messages).toEqual([]);
    expect(clock.pendingTimers()).toBe(0);
  });

  it.each(["renew", "revoke"])(
    "gives nothing to a call that waited while the owner chose to %s its token",
    async (step) => {
      const { call, board, tokens } = openBoard();
      const waiting = call("bob", "read_inbox", { wait: 60 });
      if (step === "renew") board.seats.renewToken("bob");
      else tokens.revoke("bob");
      await call("ann", "send_message", { to: "bob", content: "not for the old token" });
      expect((await waiting).messages).toEqual([]);
    },
  );

  it("lets the owner, and nobody else, look into and empty another's", async () => {
    const { call, refusal } = openBoard();
    const { id } = (await call("ann", "send_message", { to: "bob", content: "hello" })).message;
    expect((await call("owner", "read_inbox", { agent: "bob" })).messages).toMatchObject([
      { id, state: "pending" },
    ]);
    expect(await refusal("cat", "read_inbox", { agent: "bob" })).toMatch(/^forbidden/);
    expect(await refusal("cat", "ack_messages", { agent: "bob", ids: [id] })).toMatch(/^forbidden/);
    expect(await call("owner", "ack_messages", { agent: "bob", ids: [id] })).toEqual({
      consumed: [id],
      unread: 0,
    });
  });
});
