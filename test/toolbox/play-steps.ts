import { expect } from "vitest";
import type { TestClient } from "#test/support/mcp-client.js";
import { READS, STEPS } from "./every-kind.js";

export const OPEN_POLICY = "policy: {expose: everything, approvals: false}";

type ReadState = (id: string) => Promise<{ state: string; attributes: Record<string, unknown> }>;

/** Runs every step and read through `call_tool`, and gives the number of checks made. */
export async function playSteps(mcp: TestClient, readState: ReadState): Promise<number> {
  let count = 0;
  for (const [name, steps] of Object.entries(STEPS)) {
    for (const [action, args = {}, seen = {}, status = "done"] of steps) {
      const { data, text } = await mcp.call("call_tool", { name, arguments: { action, ...args } });
      const { state, attributes } = await readState(name);
      expect
        .soft(`${data.devices?.[0].status}`, `${name} ${action}: ${text}`)
        .toMatch(new RegExp(`^(${status})$`));
      expect.soft({ ...attributes, state }, `${name} ${action}`).toMatchObject(seen);
      count += 1;
    }
  }
  for (const [name, args, text] of READS) {
    expect.soft((await mcp.call("call_tool", { name, arguments: args })).text).toMatch(text);
    count += 1;
  }
  return count;
}
