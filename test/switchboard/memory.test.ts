import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contentsOf, openBoard } from "./test-board.js";

describe("memory", () => {
  it("finds notes, messages and transcripts as soon as they are written", async () => {
    const { call } = openBoard();
    await call("ann", "save_note", { content: "She prefers warm lamps" });
    await call("bob", "send_message", { to: "ann", content: "The lamp is dimming" });
    await call("ann", "append_transcript", {
      transcriptId: "run-1",
      kind: "reply",
      content: "I dimmed the LAMP",
    });
    const sources = async (args: object) =>
      (await call("ann", "search_memory", args)).results.map((hit) => hit.source).sort();
    expect(await sources({ q: "lamp" })).toEqual(["message", "note", "transcript"]);
    expect(await sources({ q: "dims lamps" })).toEqual(["message", "transcript"]);
    expect(await sources({ q: '"warm lamps"' })).toEqual(["note"]);
    expect(await sources({ q: "what does she prefer at night?" })).toEqual(["note"]);
    expect(await sources({ q: "lamp", sources: ["note"] })).toEqual(["note"]);
  });

  it("ranks by BM25", async () => {
    const { call } = openBoard();
    const notes = [
      "jazz, jazz and more jazz",
      "jazz came up once in a long talk of other things",
      "rain",
      "snow",
      "fog",
    ];
    for (const content of notes) await call("ann", "save_note", { content });
    expect(contentsOf((await call("ann", "search_memory", { q: "jazz" })).results)).toEqual(
      notes.slice(0, 2),
    );
  });

  it("finds an old note behind any number of newer messages", async () => {
    const { board, call } = openBoard();
    await call("ann", "save_note", { content: "lamp lamp" });
    for (let sent = 0; sent < 1100; sent += 1)
      board.messages.send("owner", { to: "ann", content: "a lamp was lit" });
    expect((await call("ann", "search_memory", { q: "lamp" })).results[0].source).toBe("note");
  });

  it("hides the same from a seat that may read much as from one that may read little", async () => {
    const { board, call } = openBoard();
    await call("bob", "send_message", { to: "cat", content: "a private lamp" });
    await call("bob", "send_message", { channel: "general", content: "an open lamp" });
    await call("ann", "send_message", { to: "cat", content: "her own lamp" });
    const found = async () => contentsOf((await call("ann", "search_memory", { q: "lamp" })).results).sort();
    expect(await found()).toEqual(["an open lamp", "her own lamp"]);
    for (let kept = 0; kept <= 5000; kept += 1)
      board.transcripts.append("ann", { transcriptId: "run", kind: "reply", content: "rain" });
    expect(await found()).toEqual(["an open lamp", "her own lamp"]);
  });

  it.each([
    ["Küche über dem Café", "kuche cafe"],
    ["寝室の照明を暗くする", "照明"],
    ["Światło w łazience", "lazience"],
    ["बैठक की रोशनी", "रोशनी"],
    ["light.bedside_lamp is off", "light.bedside_lamp"],
  ])("finds %s by %s", async (content, q) => {
    const { call } = openBoard();
    await call("ann", "save_note", { content });
    expect(contentsOf((await call("ann", "search_memory", { q })).results)).toEqual([content]);
  });

  it("reads any query as words, never as syntax", async () => {
    const { refusal } = openBoard();
    const pieces = fc.constantFrom(
      '"',
      "*",
      "(",
      ")",
      " ",
      "NEAR",
      "AND",
      "NOT",
      "text:",
      "-",
      "^",
      "\0",
      "照",
      "\ud800",
      "\u0901",
      "lamp",
    );
    const property = fc.asyncProperty(fc.array(pieces, { minLength: 1 }), async (parts) => {
      expect(await refusal("ann", "search_memory", { q: parts.join("") })).toMatch(
        /^(not refused|invalid_input)/,
      );
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });

  it("keeps notes and transcripts to their seat and the owner", async () => {
    const { call, refusal } = openBoard();
    const { note } = await call("owner", "save_note", { agent: "ann", content: "the gate sticks" });
    await call("ann", "append_transcript", { transcriptId: "t", kind: "prompt", content: "oil the gate" });
    expect((await call("bob", "search_memory", { q: "gate" })).results).toEqual([]);
    for (const tool of ["list_notes", "read_transcript"])
      expect(await refusal("bob", tool, { agent: "ann" })).toMatch(/^forbidden/);
    expect(await refusal("bob", "list_notes", { id: note.id })).toMatch(/^not_found/);
    expect((await call("owner", "search_memory", { q: "gate" })).results).toHaveLength(2);
    expect((await call("ann", "list_notes")).notes).toMatchObject([{ author: "owner", seat: "ann" }]);
    await call("ann", "archive_note", { id: note.id });
    expect(contentsOf((await call("ann", "search_memory", { q: "gate" })).results)).toEqual(["oil the gate"]);
    expect((await call("ann", "list_notes", { archived: true })).notes).toHaveLength(1);
  });

  it("reads a transcript back as Markdown in which what was said stays text", async () => {
    const { board, text } = openBoard();
    const transcriptId = "run_1";
    board.transcripts.append("ann", { transcriptId, kind: "prompt", content: "# Wake me\n<img src=x>" });
    board.transcripts.append("ann", {
      transcriptId,
      kind: "tool_result",
      tool: "set_light",
      content: "a ``` b",
    });
    expect((await text("owner", "read_transcript", { agent: "ann" })).split("\n\n")).toEqual([
      "# ann: run_1",
      "From 2027-01-04T07:00:00.000Z. Times are UTC.",
      "## Prompt (07:00:00)",
      "> \\# Wake me\n> \\<img src=x>",
      "## Result: set_light (07:00:00)",
      "````\na ``` b\n````",
    ]);
  });
});
