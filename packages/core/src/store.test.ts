import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";
import { Store } from "./store.js";

const STEPS = ["CREATE TABLE notes (text TEXT)", "ALTER TABLE notes ADD COLUMN kind TEXT DEFAULT 'plain'"];

it("migrates an older store whole, and refuses a newer one", () => {
  const path = join(tempDir(), "homie.db");
  const older = new Store(path);
  older.migrate("notes", STEPS.slice(0, 1));
  older.run("INSERT INTO notes VALUES (?)", "kept");
  older.close();

  const store = new Store(path);
  store.migrate("notes", STEPS);
  expect(store.all("SELECT * FROM notes")).toEqual([{ text: "kept", kind: "plain" }]);
  expect(() => store.migrate("notes", STEPS.slice(0, 1))).toThrow(/newer Homie.*Upgrade/);
  store.close();
});

it("rolls back a failed inner transaction alone", () => {
  const store = new Store(":memory:");
  store.migrate("notes", STEPS);
  store.transaction(() => {
    store.run("INSERT INTO notes (text) VALUES ('outer')");
    const failing = () =>
      store.transaction(
        () => store.run("INSERT INTO notes (text) VALUES ('inner')") && store.run("NONSENSE"),
      );
    expect(failing).toThrow("syntax error");
  });
  expect(store.all("SELECT text FROM notes")).toEqual([{ text: "outer" }]);
});

it("leaves a file that is no store as it is", () => {
  const path = join(tempDir(), "homie.db");
  const content = "Not a database. ".repeat(100);
  writeFileSync(path, content);
  expect(() => new Store(path)).toThrow(/Cannot open the store at .*homie\.db/);
  expect(readFileSync(path, "utf8")).toBe(content);
});
