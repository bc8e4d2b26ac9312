import { hours, minutes } from "@homie/core";
import type { AgentStatus, Cause } from "@homie/switchboard";
import { describe, expect, it } from "vitest";
import { settle } from "#test/support/fake-clock.js";
import { openBoard } from "./test-board.js";

const CONTROL_TOOLS = ["start_agent", "stop_agent", "restart_agent", "send_prompt"];

function withLux() {
  const test = openBoard();
  test.board.seats.ensure({ name: "kai", role: "coordinator" });
  test.board.seats.ensure({ name: "lux", role: "specialist" });
  const lux = { status: "parked" as AgentStatus, calls: [] as string[], causes: [] as Cause[] };
  const attachment = test.board.attach("lux", {
    start(prompt, cause) {
      lux.status = "working";
      lux.calls.push(cause.type === "call" ? `start ${prompt}` : `woken by ${cause.type}`);
      lux.causes.push(cause);
    },
    stop() {
      lux.calls.push("stop");
      lux.status = "parked";
      attachment.parked();
    },
    prompt: (text) => void lux.calls.push(`prompt ${text}`),
    status: () => lux.status,
  });
  async function park(outcome?: "crashed") {
    lux.status = "parked";
    attachment.parked(outcome);
    await settle();
  }
  return { ...test, lux, park };
}

describe("roles", () => {
  it("show the control tools to coordinators only, and refuse what they hide", async () => {
    const { toolsOf, refusal, rest, lux } = withLux();
    expect(toolsOf("kai")).toEqual(expect.arrayContaining(CONTROL_TOOLS));
    const common =
      "list_agents send_message broadcast read_inbox list_tasks create_task claim_task complete_task save_note search_memory";
    expect(toolsOf("ann")).toEqual(expect.arrayContaining(common.split(" ")));
    for (const tool of CONTROL_TOOLS) {
      expect(toolsOf("ann")).not.toContain(tool);
      expect(
        await refusal("ann", tool, { agent: "lux", ...(tool === "send_prompt" && { prompt: "go" }) }),
      ).toMatch(/^forbidden/);
    }
    expect((await rest("ann", "POST /agents/lux/start")).status).toBe(403);
    expect(await refusal("kai", "remove_seat", { name: "ann" })).toMatch(/^forbidden/);
    expect(lux.calls).toEqual([]);
  });

  it("give nothing to a token that is no seat's, though it has a seat's name", async () => {
    const { tokens, secrets, toolsOf, rest } = withLux();
    secrets.kai = tokens.issue({ name: "kai", kind: "client", scope: {} });
    expect(toolsOf("kai")).toEqual([]);
    expect((await rest("kai", "GET /tasks")).status).toBe(403);
    expect((await rest("kai", "GET /events/subscribe")).status).toBe(403);
  });
});

describe("an attached agent", () => {
  it("is started, prompted, restarted and stopped", async () => {
    const { call, refusal, lux } = withLux();
    await call("kai", "start_agent", { agent: "lux", prompt: "sunrise" });
    expect(await refusal("kai", "start_agent", { agent: "lux" })).toMatch(/^conflict.*send_prompt/);
    await call("kai", "send_prompt", { agent: "lux", prompt: "warmer" });
    await call("kai", "restart_agent", { agent: "lux", prompt: "again" });
    await call("kai", "stop_agent", { agent: "lux" });
    await settle();
    expect(lux.calls).toEqual(["start sunrise", "prompt warmer", "stop", "start again", "stop"]);
  });

  it("is woken once for each task or letter, with the asker's scope, and not for chatter", async () => {
    const { call, lux, park } = withLux();
    await call("ann", "send_message", { channel: "general", content: "chatter" });
    await settle();
    expect(lux.calls).toEqual([]);
    await call("ann", "send_message", { to: "lux", content: "unlock the door" });
    await call("kai", "create_task", { assignee: "lux", title: "Sunrise" });
    for (let turns = 0; turns < 4; turns += 1) await park();
    expect(lux.calls).toEqual(["woken by mail", "woken by task"]);
    expect(lux.causes.map(({ from, scope }) => [from, scope])).toEqual([
      ["ann", { readOnly: true, categories: [] }],
      ["kai", {}],
    ]);
  });

  it("consumes its mail by finishing a turn, and not by crashing", async () => {
    const { call, park, unread } = withLux();
    await call("ann", "send_message", { to: "lux", content: "hello" });
    await call("lux", "read_inbox");
    await park("crashed");
    expect((await call("lux", "read_inbox")).messages).toHaveLength(1);
    await park();
    expect(unread("lux")).toEqual([]);
  });

  it("keeps its claim while it works, and gives it up when stopped", async () => {
    const { call, clock, board, lux } = withLux();
    const { id } = (await call("kai", "create_task", { assignee: "lux", title: "Sunrise" })).task;
    await call("lux", "claim_task");
    await clock.advance(hours(1));
    expect(board.tasks.queue.get(id).holder).toBe("lux");
    await call("kai", "stop_agent", { agent: "lux" });
    await settle();
    expect([board.tasks.queue.get(id).status, lux.status]).toEqual(["todo", "parked"]);
    await call("kai", "restart_agent", { agent: "lux" });
    expect(lux.causes.at(-1)).toMatchObject({ type: "task", task: { id } });
  });

  it("that throws when woken does not fail the sender", async () => {
    const { board, call, errors } = openBoard();
    board.attach("bob", {
      start: () => Promise.reject(new Error("no brain")),
      stop() {},
      prompt() {},
      status: () => "parked",
    });
    expect((await call("ann", "send_message", { to: "bob", content: "hi" })).message.to).toBe("bob");
    await settle();
    expect(errors.splice(0)).toEqual([[expect.any(String), { seat: "bob", error: "no brain" }]]);
  });
});

describe("an outside seat", () => {
  it("is woken if it is listening, and otherwise the call is refused", async () => {
    const { call, refusal } = withLux();
    expect(await refusal("kai", "send_prompt", { agent: "ann", prompt: "go" })).toMatch(
      /^not_controllable.*send_message/,
    );
    const waiting = call("ann", "read_inbox", { wait: 60 });
    expect(await refusal("kai", "stop_agent", { agent: "ann" })).toMatch(/^not_controllable/);
    expect((await call("kai", "send_prompt", { agent: "ann", prompt: "go" })).outcome).toBe("woken");
    expect((await waiting).messages).toMatchObject([{ kind: "prompt", from: "kai", content: "go" }]);
  });

  it("is active, then idle, then cold", async () => {
    const { call, clock } = openBoard();
    const presence = async () =>
      (await call("bob", "list_agents")).agents.find((seat) => seat.name === "ann").presence;
    await call("ann", "list_tasks");
    expect(await presence()).toBe("active");
    await clock.advance(minutes(5));
    expect(await presence()).toBe("idle");
    await clock.advance(hours(1));
    expect(await presence()).toBe("cold");
  });
});
