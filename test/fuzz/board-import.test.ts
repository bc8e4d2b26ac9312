import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openBoard } from "#test/switchboard/test-board.js";
import { expectPlainWords, runs } from "./fuzz.js";
import { mutated, mutatedData } from "./generators.js";

async function rowsOfEveryKind(): Promise<string[]> {
  const { call, board, logDir } = openBoard();
  await call("ann", "set_group", { name: "crew", members: ["bob"] });
  const { message } = await call("ann", "send_message", { to: "bob", content: "private" });
  await call("bob", "react", { id: message.id, emoji: "👍" });
  await call("bob", "ack_messages", { ids: [message.id] });
  const { task } = await call("ann", "create_task", { title: "Dim", assignee: "bob" });
  await call("ann", "create_task", { title: "Then", dependsOn: [task.id] });
  await call("bob", "claim_task", { id: task.id });
  await call("bob", "save_note", { content: "amber" });
  await call("bob", "append_transcript", { transcriptId: "t", kind: "reply", content: "amber" });
  board.close();
  return readFileSync(join(logDir, "switchboard.jsonl"), "utf8").trimEnd().split("\n");
}

const READS = ["list_agents", "read_messages", "list_tasks", "who_talks", "list_channels", "sweep_board"];

test("a damaged log is imported row by row, once, and leaves a board that works", async () => {
  const rows = await rowsOfEveryKind();
  const row = fc.nat(rows.length - 1).map((at) => rows[at]!);
  const damaged = fc.oneof(
    row,
    mutated(row, 1),
    mutatedData(
      row.map((text): unknown => JSON.parse(text)),
      1,
    ).map((data) => JSON.stringify(data)),
  );
  const property = fc.asyncProperty(fc.array(damaged, { minLength: 10, maxLength: 20 }), async (lines) => {
    const { call, board, clock } = openBoard({ seats: ["dan"] });
    const jsonl = lines.join("\n");
    const { imported, skipped, problems } = await call("owner", "import_log", { jsonl });
    expect(imported + skipped + problems.length).toBe(jsonl.split("\n").filter((line) => line.trim()).length);
    for (const { message } of problems) expectPlainWords(message, jsonl);
    // A row may come before the one that it needs, which the second import makes good.
    await call("owner", "import_log", { jsonl });
    expect((await call("owner", "import_log", { jsonl })).imported).toBe(0);
    for (const read of READS) await call("owner", read);
    await call("dan", "send_message", { to: "owner", content: "still here" });
    expect((await call("owner", "search_memory", { q: "still" })).results).toHaveLength(1);
    await clock.advance(1000);
    board.close();
  });
  await fc.assert(property, { ...runs(30), endOnFailure: true });
});
