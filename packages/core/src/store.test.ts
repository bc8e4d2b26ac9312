import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";
import { Connection } from "./store/connection.js";
import { inspectStore } from "./store/files.js";
import { STORE_FORMAT } from "./store/format.js";
import { Store } from "./store.js";

const STEPS = ["CREATE TABLE notes (text TEXT)", "ALTER TABLE notes ADD COLUMN kind TEXT DEFAULT 'plain'"];

function open(path = join(tempDir(), "homie.db"), steps = STEPS.slice(0, 1)) {
  const store = new Store(path, { thorough: true });
  onTestFinished(() => store.close());
  store.migrate("notes", steps);
  return store;
}

const add = (store: Store, text: string) => store.run("INSERT INTO notes (text) VALUES (?)", text);
const notesIn = (store: Store) =>
  store.all<{ text: string }>("SELECT text FROM notes").map(({ text }) => text);
const filesBeside = (path: string) =>
  readdirSync(dirname(path)).map((name) => [
    name,
    name.endsWith("-shm") || readFileSync(join(dirname(path), name)),
  ]);

/** A closed store's one file, in a folder of its own. It has one note, and has been through these statements. */
function closedStore(...statements: string[]): string {
  const store = open();
  add(store, "kept");
  for (const sql of statements) store.run(sql);
  store.close();
  const path = join(tempDir(), "homie.db");
  copyFileSync(store.path, path);
  return path;
}

it("rolls back a failed inner transaction alone", () => {
  const store = open(":memory:");
  store.transaction(() => {
    add(store, "outer");
    expect(() => store.transaction(() => add(store, "inner") && store.run("NONSENSE"))).toThrow(
      "syntax error",
    );
  });
  expect(notesIn(store)).toEqual(["outer"]);
});

it("writes back a store that is deleted while its disk is full, with the changes that waited in memory", () => {
  const store = open(join(tempDir(), "a folder? #1 100%", "homie.db"));
  add(store, "saved");
  store.carryOnInMemory();
  store.run("PRAGMA max_page_count = 1");
  const long = "unsaved".repeat(5000);
  add(store, long);
  expect(store.unsaved).toBe(1);
  rmSync(dirname(store.path), { recursive: true });
  expect(store.writeBackIfDeleted()).toBe(store.path);
  expect([notesIn(open(store.path)), store.trouble]).toEqual([["saved", long], undefined]);
});

describe("an older store", () => {
  it("is copied, then migrated, once", () => {
    const path = closedStore(`PRAGMA user_version = ${STORE_FORMAT - 1}`);
    open(path, STEPS).close();
    expect(open(path, STEPS).all("SELECT * FROM notes")).toEqual([{ text: "kept", kind: "plain" }]);

    const backups = join(dirname(path), "backups");
    expect(readdirSync(backups)).toEqual([`homie-format-${STORE_FORMAT - 1}.db`]);
    const copyPath = join(backups, readdirSync(backups)[0]!);
    const copy = new Connection(copyPath);
    expect([copy.value("SELECT * FROM pragma_user_version"), copy.all("SELECT * FROM notes")]).toEqual([
      STORE_FORMAT - 1,
      [{ text: "kept" }],
    ]);
    copy.close();
    expect(statSync(copyPath).mode & 0o077).toBe(0);
  });

  it("is left alone if the copy cannot be made", () => {
    const path = closedStore(`PRAGMA user_version = ${STORE_FORMAT - 1}`);
    writeFileSync(join(dirname(path), "backups"), "a file in the way");
    const before = filesBeside(path);
    expect(() => new Store(path)).toThrow(/needs an upgrade, but the copy/);
    expect(filesBeside(path)).toEqual(before);
  });

  it("keeps nothing of a migration that fails half-way", () => {
    const store = open(closedStore());
    expect(() => store.migrate("notes", [...STEPS, "DELETE FROM notes; NONSENSE"])).toThrow("syntax error");
    expect(store.all("SELECT * FROM notes")).toEqual([{ text: "kept" }]);
    store.migrate("notes", STEPS);
    expect(store.all("SELECT * FROM notes")).toEqual([{ text: "kept", kind: "plain" }]);
  });
});

describe("a store that must not be written to stays the same to the byte", () => {
  function spoiled(spoil: (bytes: Buffer) => Buffer): string {
    const path = closedStore("INSERT INTO notes SELECT hex(zeroblob(20000))");
    writeFileSync(path, spoil(readFileSync(path)));
    return path;
  }

  /** As a newer Homie leaves it when it is killed: its last changes are only in SQLite's log. */
  function newerAndKilled(): string {
    const store = open();
    store.run(`PRAGMA user_version = ${STORE_FORMAT + 1}`);
    const path = join(tempDir(), "homie.db");
    for (const ending of ["", "-wal", "-shm"]) copyFileSync(store.path + ending, path + ending);
    return path;
  }

  const [NEWER, DAMAGED] = [/newer Homie.*left as it is.*Upgrade/, /is damaged: .*homie restore/];
  it.each<[string, () => string, RegExp]>([
    ["a newer format", () => closedStore(`PRAGMA user_version = ${STORE_FORMAT + 1}`), NEWER],
    ["a newer format, after a kill", newerAndKilled, NEWER],
    ["a newer part", () => closedStore("INSERT INTO formats VALUES ('runs', 99)"), NEWER],
    ["text", () => spoiled(() => Buffer.from("Not a database. ".repeat(100))), DAMAGED],
    ["one byte", () => spoiled((bytes) => bytes.subarray(0, 1)), DAMAGED],
    ["one cut short", () => spoiled((bytes) => bytes.subarray(0, bytes.length / 2)), DAMAGED],
    ["a spoiled page", () => spoiled((bytes) => bytes.fill(0xee, 4096 * 6, 4096 * 7)), DAMAGED],
    ["another program's", () => closedStore("DROP TABLE formats"), /not Homie's/],
  ])("%s", (_, make, message) => {
    const path = make();
    const before = filesBeside(path);
    expect(() => new Store(path, { thorough: true })).toThrow(message);
    expect(filesBeside(path)).toEqual(before);
  });
});

it.each(["moved away", "emptied"])("keeps the last changes of a killed Homie's store that was %s", (fate) => {
  const killed = open();
  add(killed, "only in the log");
  const path = join(tempDir(), "homie.db");
  copyFileSync(`${killed.path}-wal`, `${path}-wal`);
  if (fate === "emptied") writeFileSync(path, "");
  expect(inspectStore(path)).toBeUndefined();
  expect(notesIn(open(path))).toEqual([]);

  const kept = join(dirname(path), "backups", "homie-lost.db");
  copyFileSync(killed.path, kept);
  expect(notesIn(open(kept))).toEqual(["only in the log"]);
});

describe("a full disk", () => {
  const BIG = "x".repeat(20_000);
  const fill = (store: Store) => store.run("PRAGMA max_page_count = 1");
  const free = (store: Store) => store.run("PRAGMA max_page_count = 100000");

  function carryingOn(): Store {
    const store = open();
    store.carryOnInMemory();
    add(store, "before");
    fill(store);
    return store;
  }

  it("fails a command in plain words, and keeps none of its transaction", () => {
    const store = open();
    fill(store);
    expect(() => store.transaction(() => add(store, "small") && add(store, BIG))).toThrow(
      /Cannot write the store at .*: its disk is full\. Free some space/,
    );
    expect(notesIn(store)).toEqual([]);
  });

  it("is bridged in memory, from the middle of a transaction, and all is saved in order afterwards", () => {
    const store = carryingOn();
    store.transaction(() => {
      add(store, "first");
      expect(() => store.transaction(() => add(store, BIG) && store.run("NONSENSE"))).toThrow("syntax error");
      store.transaction(() => add(store, BIG));
    });
    expect(() => store.transaction(() => add(store, "undone") && store.run("NONSENSE"))).toThrow(
      "syntax error",
    );
    expect(store.all("DELETE FROM notes WHERE text = 'before' RETURNING text")).toEqual([{ text: "before" }]);
    const { lastId } = add(store, "last");
    expect([store.trouble?.code, store.save().saved]).toEqual(["disk_full", false]);
    expect([notesIn(store), notesIn(open(store.path))]).toEqual([["first", BIG, "last"], ["before"]]);

    free(store);
    expect([store.save(), store.trouble]).toEqual([{ saved: true, conflicts: 0 }, undefined]);
    expect(notesIn(open(store.path))).toEqual(["first", BIG, "last"]);
    expect(open(store.path).get("SELECT text FROM notes WHERE rowid = ?", lastId)).toEqual({ text: "last" });
  });

  it("does not hide what another process gets into the file, and counts a change that contradicts it", () => {
    const store = open();
    store.run("CREATE TABLE names (name TEXT UNIQUE)");
    store.carryOnInMemory();
    fill(store);
    add(store, BIG);
    store.run("INSERT INTO names VALUES ('same')");
    const other = open(store.path);
    add(other, "theirs");
    other.run("INSERT INTO names VALUES ('same')");
    expect(notesIn(store)).toEqual(["theirs", BIG]);
    free(store);
    expect(store.save()).toEqual({ saved: true, conflicts: 1 });
    expect(notesIn(other)).toEqual(["theirs", BIG]);
  });

  it("saves each change at once after it, however long Homie runs on", () => {
    const store = carryingOn();
    add(store, BIG);
    free(store);
    const reader = open(store.path);
    for (let count = 3; count < 100; count++) {
      store.save();
      add(store, "more");
      expect(notesIn(reader)).toHaveLength(count);
    }
  });

  it("takes only so much into memory", () => {
    const store = carryingOn();
    add(store, BIG);
    const megabyte = "x".repeat(1024 * 1024);
    const flood = () =>
      Array.from({ length: 70 }, () => store.run("DELETE FROM notes WHERE text = ?", megabyte));
    expect(flood).toThrow(/disk is full.*64 MB of changes wait in memory/);
    free(store);
    store.save();
    add(store, "after");
    expect(notesIn(open(store.path))).toEqual(["before", BIG, "after"]);
  });
});

describe("a store that is deleted while it is open", () => {
  it.each([[["", "-wal", "-shm"]], [[""]], [["-wal"]], [["-shm"]]])(
    "is written back whole: %j",
    (endings) => {
      const store = open();
      add(store, "before");
      expect(store.writeBackIfDeleted()).toBeUndefined();
      for (const ending of endings) rmSync(store.path + ending);
      add(store, "meanwhile");
      expect(store.writeBackIfDeleted()).toBe(store.path);
      add(store, "after");
      expect(notesIn(open(store.path))).toEqual(["before", "meanwhile", "after"]);
      expect(store.writeBackIfDeleted()).toBeUndefined();
    },
  );

  it("is written back when its side files were deleted and made anew", () => {
    const store = open();
    for (const ending of ["-wal", "-shm"]) {
      rmSync(store.path + ending);
      writeFileSync(store.path + ending, "");
    }
    add(store, "meanwhile");
    expect(store.writeBackIfDeleted()).toBe(store.path);
    expect(notesIn(open(store.path))).toEqual(["meanwhile"]);
  });

  it("does not overwrite one that has taken its place", () => {
    const store = open();
    add(store, "ours");
    rmSync(dirname(store.path), { recursive: true });
    const other = open(store.path);
    add(other, "theirs");
    const rescued = store.writeBackIfDeleted();
    add(store, "ours too");
    store.close();
    expect([notesIn(open(store.path)), notesIn(open(rescued))]).toEqual([["theirs"], ["ours", "ours too"]]);
  });
});
