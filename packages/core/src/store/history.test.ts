import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";
import { RotatingLog } from "../rotating-log.js";
import { Store } from "../store.js";

function setUp(most?: { fileBytes: number; files: number }) {
  const store = new Store(":memory:");
  store.migrate("notes", ["CREATE TABLE notes (at INTEGER, body TEXT)"]);
  store.history.rule("notes", (beforeMs) => store.history.retire("notes", "at < ?", beforeMs));
  const log = new RotatingLog(tempDir(), "history", most);
  return {
    store,
    log,
    add: (at: number, body: string | null) => store.run("INSERT INTO notes VALUES (?, ?)", at, body),
    logged: () =>
      log
        .files()
        .flatMap((path) => readFileSync(path, "utf8").trimEnd().split("\n"))
        .map((line) => JSON.parse(line).row),
  };
}

it("moves old rows to the log, with stored JSON as JSON and text as text", () => {
  const { store, log, add, logged } = setUp();
  for (const [at, body] of ['{\n"a": [1]}', '[not "JSON"\n', "12", null, "young"].entries()) add(at, body);
  store.history.expire(4);
  store.history.moveTo(log);
  expect(logged().map(({ body }) => body)).toEqual([{ a: [1] }, '[not "JSON"\n', "12", null]);
  expect(store.all("SELECT body FROM notes UNION ALL SELECT body FROM retired_rows")).toEqual([
    { body: "young" },
  ]);
});

it("keeps them while the log cannot be written, and writes each once after a torn write", () => {
  const { store, log, add, logged } = setUp();
  for (const at of [1, 2, 3]) add(at, "x");
  store.history.expire(9);
  mkdirSync(log.path);
  expect(() => store.history.moveTo(log)).toThrow("EISDIR");
  rmSync(log.path, { recursive: true });
  appendFileSync(log.path, '{"id":1,"table":"notes","row":{"at":1,"body":"x"}}\n{"id":2,"tab');
  store.history.moveTo(log);
  expect(logged().map(({ at }) => at)).toEqual([1, 2, 3]);
});

it("keeps only the newest files of the log", () => {
  const { store, log, add, logged } = setUp({ fileBytes: 1, files: 3 });
  for (const at of [1, 2, 3, 4, 5]) {
    add(at, "x");
    store.history.expire(9);
    store.history.moveTo(log);
  }
  expect(log.files().map((path) => basename(path))).toEqual([
    "history-000003.jsonl",
    "history-000004.jsonl",
    "history.jsonl",
  ]);
  expect(logged().map(({ at }) => at)).toEqual([3, 4, 5]);
});
