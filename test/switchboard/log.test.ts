import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { seconds } from "@homie/core";
import { describe, expect, it } from "vitest";
import { contentsOf, openBoard } from "./test-board.js";

const readLog = (dir: string): string =>
  readdirSync(dir)
    .sort()
    .map((file) => readFileSync(join(dir, file), "utf8"))
    .join("");
const rowsOf = (jsonl: string) =>
  jsonl
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const sentIn = (jsonl: string): string[] =>
  rowsOf(jsonl).flatMap((row) => (row.type === "message.sent" ? row.message.content : []));

describe("the log", () => {
  it("rotates, keeps every row once, and holds no token", async () => {
    const { call, clock, logDir, secrets } = openBoard({ config: "log_file_mb: 0.002" });
    const contents = Array.from({ length: 30 }, (_, index) => `line\n${index}`);
    for (const content of contents) {
      await call("ann", "send_message", { content });
      await clock.advance(seconds(1));
    }
    expect(readdirSync(logDir).length).toBeGreaterThan(3);
    expect(sentIn(readLog(logDir))).toEqual(contents);
    expect(readLog(logDir)).not.toContain(secrets.ann);
    expect(statSync(join(logDir, "switchboard.jsonl")).mode & 0o077).toBe(0);
  });

  it("mends what a kill leaves: a torn row, and rows written but not marked", async () => {
    const first = openBoard();
    await first.call("ann", "send_message", { content: "before" });
    first.board.close();
    first.kept.store.run("UPDATE board_marks SET value = 0 WHERE key = 'logged'");
    appendFileSync(join(first.logDir, "switchboard.jsonl"), '{"id":99,"at":"20');
    const { call, board, logDir } = openBoard({ kept: first.kept });
    await call("ann", "send_message", { content: "after" });
    board.close();
    expect(sentIn(readLog(logDir))).toEqual(["before", "after"]);
  });

  it("catches up once it can be written again", async () => {
    const { call, clock, logDir } = openBoard();
    await clock.advance(seconds(1));
    const file = join(logDir, "switchboard.jsonl");
    rmSync(file);
    mkdirSync(file);
    await call("ann", "send_message", { content: "kept" });
    await clock.advance(seconds(1));
    rmSync(file, { recursive: true });
    await clock.advance(seconds(30));
    expect(sentIn(readLog(logDir))).toEqual(["kept"]);
  });

  it("imports into another board, whose own rows remain, and does nothing the second time", async () => {
    const old = openBoard();
    await old.call("bob", "subscribe", { channel: "lights" });
    await old.call("ann", "set_group", { name: "crew", members: ["bob"] });
    const { id } = (await old.call("ann", "send_message", { to: "bob", content: "private" })).message;
    await old.call("ann", "send_message", { channel: "lights", content: "followed" });
    await old.call("bob", "react", { id, emoji: "👍" });
    await old.call("bob", "ack_messages", { ids: [id] });
    const { task } = await old.call("ann", "create_task", { title: "Dim", assignee: "bob" });
    await old.call("bob", "claim_task");
    await old.call("bob", "complete_task", { id: task.id });
    await old.call("bob", "save_note", { content: "amber" });
    await old.call("bob", "append_transcript", { transcriptId: "t", kind: "reply", content: "amber" });
    old.board.close();
    const jsonl = readLog(old.logDir);

    const { call, board } = openBoard({ seats: ["dan"] });
    await call("dan", "save_note", { content: "amber was here first" });
    expect((await call("owner", "import_log", { jsonl })).problems).toEqual([]);
    expect(board.history.list("owner")).toEqual(old.board.history.list("owner"));
    expect(board.tasks.queue.list("owner")).toEqual(old.board.tasks.queue.list("owner"));
    expect(board.inbox.peek("bob", "all")).toEqual(old.board.inbox.peek("bob", "all"));
    expect(board.groups.list("ann")).toEqual(old.board.groups.list("ann"));
    expect(contentsOf(board.history.list("cat"))).toEqual(["followed"]);
    expect(board.search.find("owner", "amber")).toHaveLength(3);
    expect((await call("owner", "import_log", { jsonl })).imported).toBe(0);
  });

  it("names the lines that it cannot import, takes the rest, and raises no seat's role", async () => {
    const old = openBoard();
    await old.call("owner", "update_seat", { name: "ann", role: "coordinator" });
    await old.call("ann", "send_message", { content: "good" });
    old.board.close();
    const { call, board } = openBoard();
    const { problems } = await call("owner", "import_log", {
      jsonl: `{oops\n{"type":"note.saved","note":{}}\n${readLog(old.logDir)}`,
    });
    expect(problems).toEqual([
      { line: 1, message: "This is not JSON." },
      { line: 2, message: "note.id is missing." },
    ]);
    expect([contentsOf(board.history.list("owner")), board.seats.get("ann").role]).toEqual([
      ["good"],
      "member",
    ]);
  });
});
