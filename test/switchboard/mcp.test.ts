import { silentLogger } from "@homie/core";
import { Switchboard, switchboardConfig } from "@homie/switchboard";
import { describe, expect, it, onTestFinished } from "vitest";
import { httpClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";

async function serveBoard() {
  const logDir = tempDir();
  const home = { areas: [], entities: [{ entity_id: "light.desk", area: "den" }] };
  const { bridge, house, store, clock, tokens, url, ownerToken } = await serveTestBridge({ home });
  const config = switchboardConfig.parse(undefined);
  const board = new Switchboard({
    store,
    clock,
    tokens,
    logDir,
    config,
    logger: silentLogger,
    notifyOwner: async () => {},
  });
  onTestFinished(() => board.close());
  bridge.toolbox.extend(board.extension);
  const seat = (name: string, era?: "2025" | "2026") =>
    httpClient(`${url}/mcp`, board.seats.add({ name }).token, { era });
  return { board, house, url, ownerToken, seat };
}

describe("outside MCP clients", () => {
  it("hand a task over", async () => {
    const { board, seat } = await serveBoard();
    const [claude, codex] = [await seat("claude", "2026"), await seat("codex", "2025")];
    const parked = codex.call("read_inbox", { wait: 60 });
    await waitFor("codex to listen", () => board.attendance.isListening("codex"));

    const { id } = (
      await claude.call("create_task", { title: "Write the tavern scene", assignee: "codex", priority: "P1" })
    ).data.task;
    expect((await parked).data.messages).toMatchObject([{ from: "claude", kind: "task", taskId: id }]);
    expect((await codex.call("claim_task", { id })).data.task.holder).toBe("codex");
    expect(await claude.call("complete_task", { id })).toMatchObject({
      isError: true,
      text: expect.stringContaining("held by codex"),
    });
    await codex.call("complete_task", { id, result: "A fire, and a stranger by it." });

    const next = await claude.call("list_tasks");
    expect(next.data.tasks).toMatchObject([{ id, status: "done" }]);
    for (const shown of [next.text, JSON.stringify(next.data)])
      expect(shown).toMatch(/New mail:[^]*Done: [^]*a stranger by it/);
    expect((await claude.call("read_inbox")).data.messages.map((mail) => mail.receipt)).toEqual([
      "claimed",
      "done",
    ]);
  });

  it("cannot forge a sender, control an agent or move a device with a plain seat", async () => {
    const { seat, house, board } = await serveBoard();
    const codex = await seat("codex");
    expect(await codex.toolNames()).not.toContain("start_agent");
    expect(
      (await codex.call("start_agent", { agent: "owner" }).catch(() => ({ isError: true }))).isError,
    ).toBe(true);
    expect(
      (await codex.call("set_light", { light: "den", brightness: 50 }).catch(() => ({ isError: true })))
        .isError,
    ).toBe(true);
    expect((await codex.call("send_message", { from: "owner", content: "hello" })).isError).toBe(true);
    expect([house.commands, board.history.list("owner")]).toEqual([[], []]);
  });

  it("stop listening when they hang up", async () => {
    const { board, seat } = await serveBoard();
    const codex = await seat("codex", "2026");
    const parked = codex.call("read_inbox", { wait: 60 }).catch(() => undefined);
    await waitFor("codex to listen", () => board.attendance.isListening("codex"));
    await codex.client.close();
    await parked;
    await waitFor("the wait to end", () => !board.attendance.isListening("codex"));
    board.messages.send("owner", { to: "codex", content: "still there?" });
    expect(board.inbox.peek("codex")).toMatchObject([{ state: "pending" }]);
  });

  it("with the owner's token get the tools only by asking", async () => {
    const { url, ownerToken } = await serveBoard();
    expect(await (await httpClient(`${url}/mcp`, ownerToken)).toolNames()).not.toContain("send_message");
    expect(await (await httpClient(`${url}/mcp?tools=switchboard`, ownerToken)).toolNames()).toContain(
      "send_message",
    );
  });
});
