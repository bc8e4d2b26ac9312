import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { installation, servedHouse } from "#test/support/processes.js";
import { tempDir } from "#test/support/temp-dir.js";
import { makeCertificates } from "./certificates.js";
import { HOME } from "./fixtures.js";

/** The house behind TLS, with a certificate from an authority that nothing trusts. */
async function privateHouse() {
  const { env } = await servedHouse(HOME);
  const { authority, ...identity } = makeCertificates();
  const server = createServer(identity, (client) => {
    pipeline(client, connect(Number(new URL(env.HA_URL).port), "127.0.0.1"), client, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const authorityPath = join(tempDir(), "authority.pem");
  writeFileSync(authorityPath, authority);
  const homie = installation({
    ...env,
    HA_URL: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
  });
  return { homie, authorityPath };
}

test("an authority that is not trusted is refused, with the fix", async () => {
  const { homie, authorityPath } = await privateHouse();
  const { code, stderr } = await homie.run("homie-mcp", ["--http"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/not trusted.*HA_CA_FILE/)]);
  const server = await homie.serve("homie-mcp", ["--http"], { HA_CA_FILE: authorityPath });
  server.child.kill("SIGTERM");
  expect((await server.ended).code).toBe(0);
});

test.each(["HA_CA_FILE", "NODE_EXTRA_CA_CERTS"])("%s reaches the detached owner", async (variable) => {
  const { homie, authorityPath } = await privateHouse();
  const mcp = await homie.stdioClient({ env: { [variable]: authorityPath } });
  const { data } = await mcp.call("set_light", { light: "bedroom", brightness: 20 });
  expect(data.devices).toMatchObject([{ status: "done" }]);
});
