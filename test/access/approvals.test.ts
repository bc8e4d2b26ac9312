import { minutes, Tokens } from "@homie/core";
import { CUE_GROUP_META } from "@homie/mcp";
import { describe, expect, it } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { client, FRONT_DOOR, GARAGE_DOOR, PERSON, seat, service, startHome } from "./support.js";

const UNLOCK = ["lock__front_door", { action: "unlock" }] as const;
const UNLOCKED_ONCE = ["lock.front_door unlock"];

describe("a call that needs approval", () => {
  it("reaches Home Assistant neither time when it is made twice", async () => {
    const { call, house, bridge, clock } = await startHome([FRONT_DOOR]);
    const [first, second] = [await call(...UNLOCK), await call(...UNLOCK)];
    expect(first).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^approval_required: .*unlock Front Door.*homie approve/),
    });
    expect(second.data.approval_id).toBe(first.data.approval_id);
    expect(bridge.approvals.waiting()).toMatchObject([
      { actions: ["Front Door (lock.front_door): lock.unlock"] },
    ]);
    await clock.advance(minutes(60));
    expect(house.calls).toEqual([]);
  });

  it("plays when approved, tells a retry what happened, and never plays twice", async () => {
    const { call, approve, bridge, sent } = await startHome([FRONT_DOOR]);
    const { approval_id } = (await call(...UNLOCK)).data;
    expect((await approve()).text).toBe("Done: Front Door.");
    await expect(bridge.approvals.grant(approval_id, "the test")).rejects.toThrow(/already approved/);
    expect(await call(...UNLOCK)).toMatchObject({
      isError: false,
      text: expect.stringMatching(/Front Door is unlocked/),
      data: { already_sent: true },
    });
    expect((await call(...UNLOCK)).text).toMatch(/^approval_required/);
    expect(sent()).toEqual(UNLOCKED_ONCE);
  });

  it("is a new request once the door has been locked again", async () => {
    const { call, approve, house, clock } = await startHome([FRONT_DOOR]);
    await call(...UNLOCK);
    await approve();
    house.byHand("lock.front_door", { state: "locked" });
    await clock.advance(1000);
    expect((await call(...UNLOCK)).text).toMatch(/^approval_required/);
  });

  it("holds for one caller and one delay, which counts from the approval", async () => {
    const { call, as, approve, bridge, clock, sent } = await startHome([FRONT_DOOR]);
    await call("lock__front_door", { action: "unlock", delay: 60 });
    await clock.advance(minutes(5));
    expect(bridge.approvals.waiting()[0]?.actions[0]).toMatch(/, after 1 min$/);
    await approve();
    expect((await call(...UNLOCK)).text).toMatch(/^approval_required/);
    expect((await (await as(client()))("lock__front_door", { action: "unlock", delay: 60 })).text).toMatch(
      /^approval_required/,
    );
    await clock.advance(59_000);
    expect(sent()).toEqual([]);
    await clock.advance(1000);
    expect(sent()).toEqual(UNLOCKED_ONCE);
  });

  it.each(["advance", "jump"] as const)("expires when the clock does an %s of ten minutes", async (move) => {
    const { call, bridge, clock, sent } = await startHome([FRONT_DOOR]);
    const events: string[] = [];
    bridge.approvals.events.on(({ type }) => events.push(type));
    const { approval_id } = (await call(...UNLOCK)).data;
    await clock[move](minutes(10));
    await expect(bridge.approvals.grant(approval_id, "the test")).rejects.toThrow(/expired/);
    expect([events, sent()]).toEqual([["approval_requested", "approval_expired"], []]);
  });

  it("tells the caller that it was declined", async () => {
    const { call, bridge, sent } = await startHome([FRONT_DOOR]);
    bridge.approvals.decline((await call(...UNLOCK)).data.approval_id, "the test");
    expect((await call(...UNLOCK)).text).toMatch(/^approval_declined/);
    expect(sent()).toEqual([]);
  });

  it("survives a restart, both while it waits and once it is approved", async () => {
    const first = await startHome([FRONT_DOOR]);
    const { clock, house, store } = first;
    await first.call("lock__front_door", { action: "unlock", delay: 300 });
    await first.bridge.close();
    const second = await startHome([], "", { clock, house, store });
    await second.approve();
    await second.bridge.close();
    const third = await startHome([], "", { clock, house, store });
    await clock.advance(minutes(6));
    expect(third.sent()).toEqual(UNLOCKED_ONCE);
  });

  it("cannot be moved to another time by shifting its cue group", async () => {
    const { write, approve, bridge, clock, sent } = await startHome([FRONT_DOOR]);
    await write("lock.front_door", service("lock.front_door", "unlock"), {
      delayMs: minutes(1),
      meta: { [CUE_GROUP_META]: { id: "g" } },
    });
    await approve();
    bridge.timeline.shiftGroup("g", minutes(30));
    await clock.advance(minutes(40));
    expect(sent()).toEqual([]);
    expect(bridge.timeline.cues({ ended: true })).toMatchObject([{ report: { code: "approval_required" } }]);
  });

  it("is not sent late after an outage", async () => {
    const { write, approve, house, clock, sent } = await startHome([GARAGE_DOOR]);
    await write("cover.garage", { type: "set", to: { position: 100 } }, { delayMs: minutes(1) });
    await approve();
    house.restart({ downMs: minutes(3) });
    await clock.advance(minutes(20));
    expect(sent()).toEqual([]);
  });

  it("is not retried when the door does not answer", async () => {
    const { call, approve, house, clock } = await startHome([GARAGE_DOOR]);
    house.failCalls("cover.garage");
    await call("cover__garage", { action: "open", delay: 5 });
    await approve();
    await clock.advance(minutes(5));
    expect(house.calls).toHaveLength(1);
  });

  it("does not play if its token was revoked while it waited", async () => {
    const { as, approve, store, clock, sent } = await startHome([FRONT_DOOR]);
    const tokens = new Tokens(store, clock, "owner-token");
    tokens.issue(client());
    await (await as(client()))(...UNLOCK);
    tokens.revoke("desktop");
    expect((await approve()).text).toMatch(/^revoked/);
    expect(sent()).toEqual([]);
  });

  it("tells the person whom a seat acts for", async () => {
    const { as, bridge } = await startHome([FRONT_DOOR]);
    await (await as({ name: "kai", kind: "seat", scope: {}, actsFor: "desktop" }))(...UNLOCK);
    expect(bridge.approvals.waiting()).toMatchObject([{ caller: { name: "kai for desktop" } }]);
  });

  it("cannot flood the person", async () => {
    const { call, bridge } = await startHome([FRONT_DOOR]);
    for (let delay = 1; delay <= 20; delay++) await call("lock__front_door", { action: "unlock", delay });
    expect((await call(...UNLOCK)).text).toMatch(/^too_many/);
    expect(bridge.approvals.waiting()).toHaveLength(20);
  });

  it("goes unasked with approvals off, unless a rule guards it", async () => {
    const back = { ...FRONT_DOOR, entity_id: "lock.back", name: "Back" };
    const { call, sent } = await startHome(
      [FRONT_DOOR, back],
      "policy: {approvals: false, guard: {entities: [lock.back]}}",
    );
    await call(...UNLOCK);
    expect((await call("lock__back", { action: "unlock" })).text).toMatch(/^approval_required/);
    expect(sent()).toEqual(UNLOCKED_ONCE);
  });
});

describe.each(["2025", "2026"] as const)("elicitation, in protocol %s", (era) => {
  it("shows a person the exact call, and plays it once on a yes", async () => {
    const rig = await startHome([FRONT_DOOR]);
    const asked: string[] = [];
    const { call } = await connectClient(rig, {
      era,
      caller: PERSON,
      confirm: (question) => asked.push(question) === 1,
    });
    expect((await call(...UNLOCK)).text).toBe("Done: Front Door.");
    expect((await call(...UNLOCK)).text).toMatch(/^approval_declined/);
    expect(asked[0]).toContain("Front Door (lock.front_door): lock.unlock");
    expect(rig.sent()).toEqual(UNLOCKED_ONCE);
    expect(rig.bridge.audit.read({ limit: 9 }).map((entry) => entry.outcome)).toEqual([
      "approved",
      "done",
      "declined",
    ]);
  });

  it("never asks a seat, a client or the owner's token", async () => {
    const rig = await startHome([FRONT_DOOR]);
    for (const caller of [seat(), client(), undefined]) {
      const { call } = await connectClient(rig, { era, caller, confirm: () => true });
      expect((await call(...UNLOCK)).text).toMatch(/^approval_required/);
    }
    expect(rig.sent()).toEqual([]);
  });

  it("settles the same call that waits at a terminal", async () => {
    const rig = await startHome([FRONT_DOOR]);
    await (await rig.as(PERSON))(...UNLOCK);
    await (await connectClient(rig, { era, caller: PERSON, confirm: () => true })).call(...UNLOCK);
    expect([rig.bridge.approvals.waiting(), rig.sent()]).toEqual([[], UNLOCKED_ONCE]);
  });
});
