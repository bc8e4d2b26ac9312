import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { demoHome } from "@homie/simulator";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { installation, servedHouse } from "#test/support/processes.js";
import { tempDir } from "#test/support/temp-dir.js";
import { EXPOSE_ALL } from "./fixtures.js";
import { installCheckers, runChecker } from "./mcp-checkers.js";

// The other scenarios call the suite's own example tools, or test features that Homie does not declare.
const BOTH = [
  "tools-list",
  "resources-list",
  "prompts-list",
  "dns-rebinding-protection",
  "server-sse-multiple-streams",
];
const SCENARIOS = {
  2025: ["server-initialize", "ping", ...BOTH],
  2026: ["server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found", ...BOTH],
};
const SPEC_VERSIONS = { 2025: "2025-11-25", 2026: "2026-07-28" };
// Checks inside those scenarios that need the suite's example tools.
const NEED_EXAMPLE_TOOLS = [
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-server-sends-tools-list-changed-on-subscription",
];

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

async function serveDemo() {
  const { env } = await servedHouse(demoHome());
  return installation(env, EXPOSE_ALL).serve();
}

/** The suite cannot send a token, so this adds it and changes nothing else. */
async function withToken({ url, token }: { url: string; token: string }) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
    const options = { method: incoming.method, headers: headers as never, agent: false };
    const onward = request(url + incoming.url, options, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    pipeline(incoming, onward, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
}

beforeAll(installCheckers, 300_000);

test.each([2025, 2026] as const)("the official conformance suite passes for the %i protocol", async (era) => {
  const url = await withToken(await serveDemo());
  const problems = await Promise.all(
    SCENARIOS[era].map(async (scenario) => {
      const folder = tempDir();
      const results = join(folder, "results");
      const args = [
        "server",
        "--url",
        url,
        "--scenario",
        scenario,
        "--spec-version",
        SPEC_VERSIONS[era],
        "-o",
        results,
      ];
      const { stderr } = await runChecker(`conformance-${era}/dist/index.js`, args, folder);
      const checks: Check[] = readdirSync(results).flatMap((run) =>
        JSON.parse(readFileSync(join(results, run, "checks.json"), "utf8")),
      );
      expect(
        checks.map(({ status }) => status),
        `${scenario}: ${stderr}`,
      ).toContain("SUCCESS");
      return checks
        .filter(
          ({ id, status }) => ["FAILURE", "WARNING"].includes(status) && !NEED_EXAMPLE_TOOLS.includes(id),
        )
        .map(({ id, status, errorMessage }) => `${scenario} ${id} ${status}: ${errorMessage}`);
    }),
  );
  expect(problems.flat()).toEqual([]);
});

test("the Inspector's strict check finds every schema portable", async () => {
  const { url, token } = await serveDemo();
  for (const [query, fewest] of [
    ["", 10],
    ["?tools=all", 200],
  ] as const) {
    const args = ["--cli", `${url}/mcp${query}`, "--transport", "http", "--protocol-era", "modern"];
    args.push("--header", `Authorization: Bearer ${token}`, "--method", "tools/list", "--strict");
    const run = await runChecker(
      "@modelcontextprotocol/inspector/clients/launcher/build/index.js",
      args,
      tempDir(),
    );
    expect({ failed: run.failed, stderr: run.stderr }).toEqual({ failed: false, stderr: "" });
    expect(JSON.parse(run.stdout).tools.length).toBeGreaterThan(fewest);
  }
});
