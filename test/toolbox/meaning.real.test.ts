import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { minutes, OWNER } from "@homie/core";
import { expect, it } from "vitest";
import { startTestBridge } from "#test/support/test-bridge.js";
import { waitFor } from "#test/support/wait-for.js";
import { SEARCH_HOME } from "./search-home.js";

// Beside the real Home Assistant, so that the model is downloaded once.
const cacheDir = join(process.env.HOMIE_TEST_CACHE ?? join(homedir(), ".cache", "homie-test"), "models");

const modelProcesses = () =>
  execFileSync("ps", ["-A", "-o", "ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => Number.parseInt(line, 10) === process.pid && line.includes("model/child"));

async function startIndexed() {
  const started = await startTestBridge({
    home: SEARCH_HOME,
    env: { HOMIE_SEARCH: "semantic", HOMIE_CACHE_DIR: cacheDir },
  });
  const { toolbox } = started.bridge;
  await started.clock.advance(1000);
  // Indexing gives way to cues by timers of no length, which a fake clock fires only when asked.
  const isIndexed = () => started.clock.advance(0).then(() => toolbox.searchState !== "indexing");
  await waitFor("the index", isIndexed, 150_000);
  // The fake clock stands still meanwhile, so a slow machine runs into no limit.
  const find = async (query: string) => {
    const { data } = await toolbox.call(
      "find_tools",
      { query },
      { caller: OWNER, meta: {}, signal: new AbortController().signal },
    );
    expect(data.note).toBeUndefined();
    return (data.tools as { entity_id?: string }[])[0]?.entity_id;
  };
  return { ...started, find };
}

it("finds by meaning, sleeps when idle, and starts from its cache", async () => {
  const first = await startIndexed();
  expect(first.bridge.toolbox.searchState).toBe("semantic");
  expect(await first.find("time to practise my Chopin on the keyboard")).toBe("switch.plug_4");
  expect(await first.find("this place is an absolute glacier")).toMatch(/^climate\.|plug_3/);
  expect(await first.find(`lamp ${"q z ".repeat(240)}`)).toMatch(/^light\./);
  expect(modelProcesses()).toHaveLength(1);
  await first.clock.advance(minutes(3));
  await waitFor("the model to be let go", () => modelProcesses().length === 0);
  await first.bridge.close();

  const second = await startIndexed();
  expect(await second.find("desk lamp")).toBe("light.study_desk");
  expect(modelProcesses()).toEqual([]);
  await second.bridge.close();

  writeFileSync(join(cacheDir, "all-MiniLM-L6-v2", "vectors-1.bin"), "damaged");
  expect(await (await startIndexed()).find("this place is an absolute glacier")).toMatch(/^climate\.|plug_3/);
});
