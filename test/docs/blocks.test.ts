// Every fenced block of the manual is run here, or by commands.real.test.ts, or has a reason in exceptions.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseYaml } from "@homie/core";
import { loadExperience } from "@homie/experiences";
import { homieConfig } from "@homie/orchestrator";
import { readHomeFile } from "@homie/simulator";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { connectClient } from "#test/support/mcp-client.js";
import { tempDir } from "#test/support/temp-dir.js";
import { startTestHomie } from "#test/support/test-homie.js";
import { agentFile } from "../../packages/orchestrator/src/agents/agent-files.js";
import { parseManifest } from "../../packages/orchestrator/src/packs/manifest.js";
import { languageFile } from "../../packages/orchestrator/src/plain/language/language-file.js";
import { isShell } from "./commands.js";
import { BLOCKS_NOT_RUN, whyBlockIsNotRun } from "./exceptions.js";
import { BLOCKS, type Block, fileOf, filesIn, read, sourceFiles } from "./manual.js";

function saved(name: string, text: string): string {
  const path = join(tempDir(), name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** By the file that a block's first line names. One that names none is `homie.yaml`. */
const LOADERS: [RegExp, (text: string, name: string) => unknown][] = [
  [/^homie\.yaml$/, (text, name) => parseYaml(text, homieConfig, name)],
  [/^experiences\//, (text, name) => expect(loadExperience(saved(name, text))).not.toHaveProperty("problem")],
  [/^agents\//, (text, name) => parseYaml(text, agentFile, name)],
  [/^languages\//, (text, name) => parseYaml(text, languageFile, name)],
  [/^homie-pack\.yaml$/, parseManifest],
  [/^my-home\.yaml$/, (text, name) => readHomeFile(saved(name, text))],
];

async function fireActions({ text }: Block) {
  const { house, clock, homie } = await startTestHomie();
  await clock.advance(100);
  for (const { event, event_data } of parse(text).actions) house.fireEvent(event, event_data);
  await clock.advance(3000);
  expect(homie.book.active()).toHaveLength(1);
}

async function loadYaml(block: Block) {
  if (block.text.startsWith("# in a Home Assistant automation")) return fireActions(block);
  const name = fileOf(block) ?? "homie.yaml";
  const load = LOADERS.find(([pattern]) => pattern.test(name))?.[1];
  expect(load, `a loader for ${name}`).toBeDefined();
  load!(block.text, name);
}

/** The tool whose arguments a page's JSON shows. */
const TOOL_OF_PAGE: Record<string, string> = {
  "docs/names.md": "switch_devices",
  "docs/screens.md": "show_on_screen",
  "docs/timeline.md": "save_sequence",
};

async function callTool({ page, text }: Block) {
  expect(TOOL_OF_PAGE, "the tool that this JSON is for").toHaveProperty([page]);
  const client = await connectClient(await startTestHomie());
  expect(await client.call(TOOL_OF_PAGE[page]!, JSON.parse(text))).toMatchObject({ isError: false });
}

const squeezed = (code: string) => code.replace(/\s+/g, " ").trim();

/** A whole module is run. A part must be quoted from the product or from a test. */
async function runTypeScript({ text }: Block) {
  if (/^import .* from "vitest";$/m.test(text)) {
    await import(saved("example.ts", text));
    return;
  }
  const files = [...sourceFiles(), ...filesIn("test", /\.ts$/)];
  const source = files.find((path) => squeezed(read(path)).includes(squeezed(text)));
  expect(source, "the file that it quotes").toBeDefined();
}

async function narrate({ page, text }: Block) {
  expect(page, "the page with a story, or a reason in exceptions.ts").toBe("docs/experiences.md");
  const { say, clock } = await startTestHomie();
  const { run } = await say("Living Dungeon", { room: "Living Room" });
  for (const line of text.split("\n")) {
    await clock.advance(2000);
    expect(await say(line, { room: "Living Room" }), line).toMatchObject({ outcome: "done", run });
  }
}

const RUNNERS: Record<string, (block: Block) => Promise<void>> = {
  yaml: loadYaml,
  json: callTool,
  ts: runTypeScript,
  text: narrate,
};

const isRunWithProcesses = (block: Block) =>
  isShell(block) || (block.page === "docs/mcp-clients.md" && block.language !== "yaml");

it.for(
  BLOCKS.filter((block) => !isRunWithProcesses(block) && !whyBlockIsNotRun(block.name)).map(
    (block) => [block.name, block] as const,
  ),
)("%s", async ([, block]) => {
  expect(RUNNERS, "a way to run it, or a reason in exceptions.ts").toHaveProperty([block.language]);
  await RUNNERS[block.language]!(block);
});

it("every reason for not running a block fits exactly one", () => {
  const fits = (start: string) => BLOCKS.filter(({ name }) => name.startsWith(start)).length;
  expect(Object.keys(BLOCKS_NOT_RUN).filter((start) => fits(start) !== 1)).toEqual([]);
});
