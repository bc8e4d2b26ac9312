import { once } from "node:events";
import { appendFileSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { addSwitchboardCommands } from "@homie/switchboard";
import { serve } from "@hono/node-server";
import { Command } from "commander";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { waitFor } from "#test/support/wait-for.js";
import { openBoard } from "./test-board.js";

async function withCommands() {
  const test = openBoard();
  const server = serve({ fetch: test.app.fetch, port: 0, hostname: "127.0.0.1" }) as Server;
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  const output = { text: "" };
  const stdout = vi
    .spyOn(process.stdout, "write")
    .mockImplementation((text) => Boolean((output.text += String(text))));
  onTestFinished(async () => {
    stdout.mockRestore();
    process.exitCode = undefined;
    await stop();
  });

  async function as(seat: string, ...args: string[]) {
    output.text = "";
    const program = new Command().exitOverride();
    addSwitchboardCommands(
      program,
      async () => ({ url, token: test.secrets[seat] ?? "" }),
      async () => ({ board: test.board, url, close() {} }),
    );
    await program.parseAsync(args, { from: "user" });
    return output.text;
  }
  return { ...test, url, stop, server, output, as, homie: (...args: string[]) => as("owner", ...args) };
}

describe("the commands", () => {
  it("add a seat and print its MCP configuration, whether Homie runs or not", async () => {
    const { homie, stop, tokens, url } = await withCommands();
    const { token, mcpConfig } = JSON.parse(await homie("seat", "add", "codex", "--json"));
    expect(mcpConfig.mcpServers.homie).toEqual({
      type: "http",
      url: `${url}/mcp`,
      headers: { Authorization: `Bearer ${token}` },
    });
    expect(tokens.verify(token)?.scope).toEqual({ readOnly: true, categories: [] });
    await stop();
    await expect(homie("board", "who")).rejects.toThrow(/^Homie/);
    expect(await homie("seat", "add", "dm", "--rooms", "den,hall", "--categories", "light")).toMatch(
      /controls light in den, hall[^]*"mcpServers"/,
    );
    await expect(homie("board", "who")).rejects.toThrow(/not running.*homie start/);
  });

  it("send, show a thread between two seats and print who talks to whom", async () => {
    const { homie, as } = await withCommands();
    await as("ann", "board", "send", "Ready? \u001b[2J", "--to", "bob");
    await as("bob", "board", "send", "Yes", "--to", "ann");
    await as("ann", "board", "send", "Go", "--to", "bob");
    await as("cat", "board", "send", "Hello", "--channel", "general");
    const thread = await homie("board", "thread", "ann", "bob");
    expect(thread.split("\n").filter((line) => line.startsWith(" "))).toEqual([
      "    Ready? \ufffd[2J",
      "    Yes",
      "    Go",
    ]);
    expect(await homie("board", "who")).toMatch(/^ann → bob +2 .*\nbob → ann +1 .*\ncat → #general +1 /);
    await expect(homie("board", "send", "Hi", "--to", "bobb")).rejects.toThrow('Did you mean "bob"?');
  });

  it("hand a task over and keep notes", async () => {
    const { homie, as } = await withCommands();
    const { task } = JSON.parse(
      await homie("task", "add", "Oil the gate", "--priority", "p1", "--assignee", "bob", "--json"),
    );
    await expect(as("bob", "task", "done", task.id)).rejects.toThrow('Take it with "homie task claim" first');
    expect(await as("bob", "task", "claim")).toContain(`${task.id} P1 doing`);
    await as("bob", "task", "done", task.id, "Oiled");
    expect(await homie("task", "list", "--status", "done")).toContain("Oil the gate");
    await homie("notes", "add", "Oil is in the shed & 100% full", "--agent", "bob");
    expect(await as("bob", "notes", "search", "shed & oil")).toContain("Oil is in the shed & 100% full");
  });

  it("tail the board through a dropped connection, until the token is revoked", async () => {
    const { as, call, output, server, tokens } = await withCommands();
    await call("ann", "broadcast", { content: "earlier" });
    const tailing = as("bob", "board", "tail").catch((error: unknown) => error);
    await waitFor("the earlier message", () => output.text.includes("earlier"));
    await call("ann", "broadcast", { content: "live" });
    await waitFor("the live message", () => output.text.includes("live"));
    server.closeAllConnections();
    await call("ann", "broadcast", { content: "meanwhile" });
    await waitFor("the missed message", () => output.text.includes("meanwhile"));
    tokens.revoke("bob");
    server.closeAllConnections();
    expect(await tailing).toMatchObject({ code: "unauthorized" });
    expect(output.text.match(/(?<=^ {4}).+/gm)).toEqual(["earlier", "live", "meanwhile"]);
  });

  it("import a folder of logs that is larger than one request", async () => {
    const old = openBoard({ config: "log_file_mb: 0.5" });
    for (let sent = 0; sent < 100; sent += 1)
      await old.call("owner", "broadcast", { content: `${sent} ${'"'.repeat(10_000)}` });
    old.board.close();
    appendFileSync(join(old.logDir, "switchboard.jsonl"), "not a row\n");
    const { homie, board } = await withCommands();
    expect(await homie("board", "import", old.logDir)).toMatch(
      /^Imported 100 rows.*1 could not be read.\nLine \d+: This is not JSON/,
    );
    expect([board.history.list("owner", { limit: 200 }).length, process.exitCode]).toEqual([100, 1]);
  });
});
