import { type Caller, minutes } from "@homie/core";
import { describe, expect, test } from "vitest";
import { connectClient, httpClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { addProbe, ERAS, EXPOSE_ALL, HOME, raw } from "./fixtures.js";

const PERSON: Caller = { name: "phone", kind: "person", scope: {} };

describe.each(ERAS)("asking the person at a %s client", (era) => {
  test("brings each answer to the one waiting call", async () => {
    const { url, tokens, bridge } = await serveTestBridge({ home: HOME });
    const { calls } = addProbe(bridge);
    const mcp = await httpClient(`${url}/mcp`, tokens.issue(PERSON), {
      era,
      confirm: (text) => text === "Tea?",
    });
    expect((await mcp.call("probe", { ask: ["Tea?", "Coffee?"] })).data.answers).toEqual([true, false]);
    expect(calls).toHaveLength(1);
  });

  test("unlocks a door on yes, and not on no", async () => {
    const started = await startTestBridge({ home: HOME, config: EXPOSE_ALL });
    const replies = [false, true];
    const mcp = await connectClient(started, {
      era,
      caller: PERSON,
      confirm: () => replies.shift() === true,
    });
    expect((await mcp.call("lock__front_door", { action: "unlock" })).isError).toBe(true);
    expect(started.house.calls).toEqual([]);
    await mcp.call("lock__front_door", { action: "unlock" });
    await started.clock.advance(10_000);
    expect(started.house.state("lock.front_door").state).toBe("unlocked");
  });

  test("is not offered on any other token, or to a client that cannot ask", async () => {
    const started = await startTestBridge({ home: HOME });
    addProbe(started.bridge);
    for (const kind of ["owner", "client", "seat"] as const) {
      const mcp = await connectClient(started, { era, caller: { ...PERSON, kind }, confirm: () => true });
      expect((await mcp.call("probe")).data.canAsk).toBe(false);
    }
    expect((await (await connectClient(started, { era, caller: PERSON })).call("probe")).data.canAsk).toBe(
      false,
    );
  });
});

describe("a 2026 answer", () => {
  const YES = { approval: { action: "accept", content: { approve: true } } };

  async function asked() {
    const served = await serveTestBridge({ home: HOME });
    const { answers } = addProbe(served.bridge);
    const own = served.tokens.issue(PERSON);
    async function call(params: object, token = own) {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": { name: "by hand", version: "1" },
        "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
      };
      const headers = {
        "mcp-protocol-version": "2026-07-28",
        "mcp-method": "tools/call",
        "mcp-name": "probe",
      };
      const all = { name: "probe", arguments: { ask: ["Open?"] }, _meta, ...params };
      const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params: all };
      return (await raw(`${served.url}/mcp`, { token, headers, body })).json.result;
    }
    const { requestState } = await call({});
    return { ...served, answers, call, answer: { requestState, inputResponses: YES } };
  }

  test("counts once, for the same token, tool and arguments", async () => {
    const { call, answer, answers, tokens } = await asked();
    const misfits = [
      await call({ ...answer, arguments: { ask: ["Open all?"] } }),
      await call({ ...answer, requestState: "made-up" }),
      await call(answer, tokens.issue({ ...PERSON, name: "tablet" })),
    ];
    expect(misfits.map((result) => result.structuredContent.error.code)).toEqual(
      Array(3).fill("approval_expired"),
    );
    expect(answers).toEqual([]);
    expect((await call(answer)).structuredContent.answers).toEqual([true]);
    expect((await call(answer)).isError).toBe(true);
    expect(answers).toEqual([true]);
  });

  test("cannot come before its question", async () => {
    const { call, answers } = await asked();
    expect((await call({ inputResponses: YES })).resultType).toBe("input_required");
    expect(answers).toEqual([]);
  });

  test("is a no when the form comes back unticked", async () => {
    const { call, answer, answers } = await asked();
    await call({
      ...answer,
      inputResponses: { approval: { action: "accept", content: { approve: false } } },
    });
    expect(answers).toEqual([false]);
  });

  test("is a no after five minutes", async () => {
    const { call, answer, answers, clock } = await asked();
    await clock.advance(minutes(5));
    expect((await call(answer)).isError).toBe(true);
    expect(answers).toEqual([false]);
  });
});
