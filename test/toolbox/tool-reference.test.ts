import { expect, it } from "vitest";
import { startTestBridge } from "#test/support/test-bridge.js";
import { EVERY_KIND } from "./every-kind.js";
import { toolReference } from "./tool-reference.js";

it("docs/tools.md is up to date (run this file with --update if not)", async () => {
  const { bridge } = await startTestBridge({ home: EVERY_KIND });
  await expect(await toolReference(bridge)).toMatchFileSnapshot("../../docs/tools.md");
});
