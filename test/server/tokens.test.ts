import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "@homie/core";
import { addBridgeCommands, createLogger, openState, readSettings } from "@homie/mcp";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";

function setUp(env: Record<string, string> = {}) {
  const folder = tempDir();
  const settings = readSettings({ HOMIE_STATE_DIR: folder, ...env }, folder);
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  async function token(...args: string[]) {
    const program = new Command();
    addBridgeCommands(program, () => settings);
    await program.parseAsync(["token", ...args], { from: "user" });
    return String(printed.mock.lastCall?.[0]);
  }
  function open(ownerToken = settings.ownerToken) {
    const state = openState({ ...settings, ownerToken }, systemClock);
    onTestFinished(() => state.close());
    return state;
  }
  return { folder, settings, token, open };
}

test("tokens are made, listed and revoked while Homie is not running", async () => {
  const { token, open } = setUp();
  const made = JSON.parse(
    await token("add", "desk", "--read-only", "--category", "lights,climate", "--room", "den", "--json"),
  );
  expect(made.http.mcpServers.homie).toEqual({
    type: "http",
    url: "http://127.0.0.1:4445/mcp",
    headers: { Authorization: `Bearer ${made.token}` },
  });
  const scope = { readOnly: true, categories: ["light", "climate"], rooms: ["den"] };
  expect(open().tokens.verify(made.token)).toEqual({ name: "desk", kind: "client", scope });
  expect(await token("list")).toBe("desk  client; reads light, climate in den");
  expect(() => open(made.token)).toThrow("HOMIE_CLIENT_TOKEN");
  await token("revoke", "desk");
  expect(open().tokens.verify(made.token)).toBeUndefined();
});

test.each([
  [["add", "owner"], "exists"],
  [["add", "a\nb"], "cannot name a token"],
  [["add", "desk", "--room", ""], "cannot be blank"],
  [["add", "desk", "--category", "lite"], "Categories: "],
  [["revoke", "nobody"], "no token named"],
])("token %j is refused", async (args, message) => {
  const { token } = setUp();
  await expect(token(...args)).rejects.toThrow(message);
  expect(JSON.parse(await token("list", "--json"))).toEqual({ tokens: [] });
});

test("the owner's token is made once, for the owner's eyes only", () => {
  const { folder, open } = setUp();
  const path = join(folder, "owner-token");
  expect([open().ownerToken, open().ownerToken]).toEqual(Array(2).fill(readFileSync(path, "utf8").trim()));
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("the log blanks secrets, in messages and in details", () => {
  const { settings, open } = setUp({ HA_TOKEN: 'the "home" secret' });
  const written = vi.spyOn(process.stderr, "write").mockImplementation(() => true);
  const logger = createLogger(settings, ["another-secret"]);
  const link = `http://h/screen/${"s3cret".repeat(5)}`;
  logger.warn(`100%d of ${settings.haToken} at http://me:s3cret@h/`, {
    link,
    nested: ["another-secret", open().ownerToken],
  });
  logger.debug("too fine");
  const log = written.mock.calls.map(([line]) => String(line)).join("");
  expect(log).toContain("100%d of [secret] at http://[secret]@h/");
  expect(log).not.toMatch(/s3cret|another|homie_|too fine/);
});
