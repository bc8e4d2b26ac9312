import { expect, test } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { LARGEST_BODY_BYTES } from "../../packages/homie-mcp/src/server/http/guards.js";
import { LONGEST_LINE_BYTES } from "../../packages/homie-mcp/src/server/relay/stdio.js";

test("on stdio a deep or large call is refused and the next is served; an endless line ends the connection", async () => {
  const { env } = await servedHouse(flat());
  const { child, output, ended } = installation(env).start("homie-mcp", []);
  child.stdin.on("error", () => child.stdin.destroy());
  let lastId = 0;
  function ask(method: string, params: string): Promise<string | undefined> {
    const id = (lastId += 1);
    child.stdin.write(`{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}\n`);
    const lines = () => output.stdout.split("\n").slice(0, -1);
    return waitFor(method, () => lines().find((line) => JSON.parse(line).id === id));
  }
  const getHome = (room: string) => ask("tools/call", `{"name":"get_home","arguments":{"room":${room}}}`);

  await ask(
    "initialize",
    '{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"a","version":"1"}}',
  );
  expect(await getHome(`${"[".repeat(100_000)}${"]".repeat(100_000)}`)).toContain(
    "too_large: The call is nested too deeply",
  );
  expect(await getHome(`"${"x".repeat(LARGEST_BODY_BYTES * 3)}"`)).toContain("too_large");
  child.stdin.write("not JSON\n");
  expect(await getHome('"Bedroom"')).toContain("Bedside");

  child.stdin.write("x".repeat(LONGEST_LINE_BYTES + 1));
  expect(await ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`over ${LONGEST_LINE_BYTES} bytes`),
  });
});
