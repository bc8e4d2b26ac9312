import { hours, minutes } from "@homie/core";
import { describe, expect, it } from "vitest";
import { openBoard } from "./test-board.js";

describe("the sweep", () => {
  it("nudges a seat with unread mail after 15 minutes, and once", async () => {
    const { call, clock, unread } = openBoard();
    await call("ann", "send_message", { to: "bob", content: "hello" });
    await clock.advance(minutes(14));
    expect(unread("bob")).toHaveLength(1);
    await clock.advance(minutes(1));
    expect(unread("bob")).toEqual(["hello", expect.stringContaining("You have 1 unread message")]);
    await clock.advance(hours(2));
    expect([unread("bob").length, unread("cat").length]).toEqual([2, 0]);
  });

  it("tells the owner once what is stuck and who has gone cold with mail", async () => {
    const first = openBoard({ config: "sweep_every: 1 h" });
    const { id } = (await first.call("ann", "create_task", { title: "Fix the lamp" })).task;
    await first.call("ann", "create_task", { title: "Then this", dependsOn: [id] });
    await first.call("cat", "claim_task");
    await first.call("cat", "update_task", { id, action: "block", reason: "no bulb" });
    await first.call("ann", "send_message", { to: "bob", content: "hello" });
    await first.clock.advance(hours(3));
    expect(first.phone.notices).toEqual([
      `Stuck on the switchboard:\n${id} "Fix the lamp" has been blocked ("no bulb") for 1 h.\nbob has gone cold with 1 unread message.`,
    ]);
    first.board.close();

    const { call, phone } = openBoard({ kept: first.kept });
    expect(await call("owner", "sweep_board")).toMatchObject({
      cold: ["ann", "bob", "cat"],
      stuck: { length: 2 },
    });
    expect(phone.notices).toEqual([]);
  });

  it("leaves the owner in peace when nothing is wrong", async () => {
    const { clock, phone, call } = openBoard();
    await call("ann", "broadcast", { content: "chatter" });
    await clock.advance(hours(3));
    expect(phone.notices).toEqual([]);
  });
});

describe("a notice to the owner", () => {
  it("is kept in their inbox, and pushed again if it did not arrive", async () => {
    const { board, clock, phone, unread } = openBoard();
    phone.reachable = false;
    await board.notify("The alarm did not play.");
    expect(unread("owner")).toEqual(["The alarm did not play."]);
    phone.reachable = true;
    await clock.advance(hours(1));
    expect(phone.notices).toEqual(["The alarm did not play."]);
  });

  it("cannot be used by an agent to flood a phone", async () => {
    const { call, phone } = openBoard();
    const { id } = (await call("ann", "create_task", { title: "x" })).task;
    await call("bob", "claim_task");
    for (let holds = 0; holds < 30; holds += 1)
      await call("bob", "update_task", { id, action: "hold", reason: "look at me" });
    expect(phone.notices).toHaveLength(10);
  });
});
