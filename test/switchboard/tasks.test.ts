import { hours, minutes } from "@homie/core";
import { describe, expect, it } from "vitest";
import { settle } from "#test/support/fake-clock.js";
import { openBoard } from "./test-board.js";

async function withTask(wanted: object = {}, config?: string) {
  const test = openBoard({ config });
  const { id } = (await test.call("ann", "create_task", { title: "Dim the den", ...wanted })).task;
  const receipts = (seat = "ann") =>
    test.board.inbox.peek(seat, "unread", 200).flatMap((mail) => mail.receipt ?? []);
  return { ...test, id, receipts, task: () => test.board.tasks.queue.get(id) };
}

describe("tasks", () => {
  it("are pulled by priority and then age, skipping other seats'", async () => {
    const { call } = openBoard();
    await call("ann", "create_task", { title: "later", priority: "P3" });
    await call("ann", "create_task", { title: "cat's", priority: "P0", assignee: "cat" });
    await call("ann", "create_task", { title: "first", priority: "p1", assignee: "bob" });
    await call("ann", "create_task", { title: "second", priority: "P1" });
    const pull = async () => (await call("bob", "claim_task")).task?.title;
    expect([await pull(), await pull(), await pull(), await pull()]).toEqual([
      "first",
      "second",
      "later",
      undefined,
    ]);
  });

  it("have one holder, whom the loser is told of and who alone finishes", async () => {
    const { call, refusal, id, receipts } = await withTask();
    expect(await refusal("bob", "complete_task", { id })).toMatch(/^conflict.*claim_task first/);
    await call("bob", "claim_task", { id });
    expect((await call("bob", "claim_task", { id })).task.holder).toBe("bob");
    expect(await refusal("cat", "claim_task", { id })).toMatch(/^already_claimed.*held by bob/);
    for (const seat of ["cat", "ann", "owner"])
      expect(await refusal(seat, "complete_task", { id })).toMatch(/^forbidden.*bob/);
    expect((await call("bob", "complete_task", { id, result: "dimmed" })).task).toMatchObject({
      status: "done",
      result: "dimmed",
    });
    expect(await refusal("bob", "complete_task", { id, outcome: "failed" })).toMatch(/^conflict.*has ended/);
    expect(receipts()).toEqual(["claimed", "done"]);
  });

  it("send a receipt for every step", async () => {
    const { call, refusal, id, receipts, phone, unread } = await withTask({
      assignee: "bob",
      description: "To 20%",
    });
    expect(unread("bob")).toEqual([`Task ${id} (P2): Dim the den\nTo 20%`]);
    expect(await refusal("cat", "claim_task", { id })).toMatch(/^forbidden.*assigned to bob/);
    await call("bob", "claim_task", { id });
    expect(unread("bob")).toEqual([]);
    await call("bob", "update_task", { id, action: "block", reason: "lamp offline" });
    await call("bob", "update_task", { id, action: "hold", reason: "plug it in?" });
    expect(phone.notices).toEqual([expect.stringMatching(/bob needs you.*plug it in/)]);
    await call("owner", "update_task", { id, action: "resume" });
    await call("bob", "complete_task", { id, outcome: "review" });
    expect(await refusal("bob", "update_task", { id, action: "approve" })).toMatch(/^forbidden/);
    await call("ann", "update_task", { id, action: "reject", reason: "too bright" });
    await call("bob", "complete_task", { id, outcome: "failed", result: "it will not dim" });
    expect(receipts()).toEqual(["claimed", "blocked", "held", "resumed", "needs_review", "failed"]);
    expect(receipts("bob")).toEqual(["resumed", "resumed"]);
  });

  it("wait for their dependencies, and fail with them", async () => {
    const { call, refusal, id, unread, board } = await withTask();
    const second = (await call("ann", "create_task", { title: "second", assignee: "cat", dependsOn: [id] }))
      .task;
    const third = (await call("ann", "create_task", { title: "third", dependsOn: [second.id] })).task;
    const fourth = (await call("ann", "create_task", { title: "fourth", dependsOn: [third.id, second.id] }))
      .task;
    expect(await refusal("cat", "claim_task", { id: second.id })).toContain(`waits for ${id}`);
    expect(await refusal("ann", "create_task", { title: "x", dependsOn: ["task_0"] })).toMatch(/^not_found/);
    expect(unread("cat")).toEqual([]);
    await call("bob", "claim_task");
    const waiting = call("cat", "claim_task", { wait: 60 });
    await call("bob", "complete_task", { id });
    expect((await waiting).task.id).toBe(second.id);
    await call("cat", "complete_task", { id: second.id, outcome: "failed" });
    expect([third, fourth].map((task) => board.tasks.queue.get(task.id).status)).toEqual([
      "failed",
      "failed",
    ]);
  });

  it("leave a dead holder, but stay with one that keeps calling", async () => {
    const { call, refusal, clock, id, task, receipts, afterCall } = await withTask();
    await call("bob", "claim_task");
    for (let calls = 0; calls < 3; calls += 1) {
      await clock.advance(minutes(9));
      afterCall("bob");
    }
    expect(task().holder).toBe("bob");
    await clock.advance(minutes(11));
    expect([task().status, receipts()]).toEqual(["todo", ["claimed", "released"]]);
    await call("cat", "claim_task");
    expect(await refusal("bob", "complete_task", { id })).toMatch(/held by cat/);
  });

  it("fail once three claims have expired", async () => {
    const { call, clock, task } = await withTask();
    for (const seat of ["bob", "cat", "bob"]) {
      await call(seat, "claim_task");
      await clock.advance(minutes(11));
    }
    expect(task()).toMatchObject({ status: "failed", expiredClaims: 3 });
  });

  it("do not count Homie's own downtime against a holder", async () => {
    const first = await withTask();
    await first.call("bob", "claim_task");
    first.board.close();
    first.clock.jump(hours(5));
    const { clock, call } = openBoard({ kept: first.kept });
    await clock.advance(minutes(5));
    expect((await call("bob", "complete_task", { id: first.id })).task.status).toBe("done");
  });

  it("of a validated seat are done only when the runtime has seen the result", async () => {
    const { board, call, refusal } = openBoard();
    board.seats.ensure({ name: "lux", role: "specialist", validated: true });
    const { id } = board.tasks.create("ann", { title: "Sunrise", assignee: "lux", data: { run: "run_1" } });
    let ended = false;
    const end = board.tasks.waitForEnd(id).finally(() => (ended = true));
    await call("lux", "claim_task");
    expect((await call("lux", "complete_task", { id })).task).toMatchObject({
      status: "validating",
      data: { run: "run_1" },
    });
    for (const seat of ["ann", "owner"])
      expect(await refusal(seat, "update_task", { id, action: "approve" })).toMatch(/^forbidden/);
    await settle();
    expect(ended).toBe(false);
    board.tasks.settle(id, "done", "The lamp is at 80%.");
    expect(await end).toMatchObject({ status: "done", result: "The lamp is at 80%." });
    expect(board.inbox.peek("ann").map((mail) => mail.receipt)).toEqual(["needs_review", "done"]);
  });

  it("stop being waited for on abort", async () => {
    const { board, id } = await withTask();
    const stop = new AbortController();
    const end = board.tasks.waitForEnd(id, stop.signal);
    stop.abort();
    expect((await end).status).toBe("todo");
  });

  it("can be reassigned and cancelled by their assigner alone", async () => {
    const { call, refusal, id, task, unread, receipts } = await withTask({ assignee: "bob" });
    await call("bob", "claim_task");
    expect(await refusal("cat", "update_task", { id, assignee: "cat" })).toMatch(/^forbidden/);
    await call("ann", "update_task", { id, assignee: "cat", priority: "P0" });
    expect([task().holder, receipts("bob"), unread("cat").length]).toEqual([undefined, ["released"], 1]);
    await call("ann", "update_task", { id, action: "cancel" });
    expect([task().status, unread("cat")]).toEqual(["failed", []]);
  });

  it("are freed when their seat is removed", async () => {
    const { call, task } = await withTask({ assignee: "bob" });
    await call("bob", "claim_task");
    await call("owner", "remove_seat", { name: "bob" });
    expect((await call("cat", "claim_task")).task.id).toBe(task().id);
  });
});
