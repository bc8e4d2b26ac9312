import { minutes, OWNER, Tokens } from "@homie/core";
import { CUE_GROUP_META } from "@homie/mcp";
import { describe, expect, it } from "vitest";
import type { Change } from "../../packages/homie-mcp/src/timeline/cue.js";
import { client, type Entities, FRONT_DOOR, GARAGE_DOOR, seat, service, startHome } from "./support.js";

const HOME: Entities = [
  FRONT_DOOR,
  GARAGE_DOOR,
  { entity_id: "cover.side_gate", state: "closed" },
  { entity_id: "cover.garage_blind", state: "closed" },
  { entity_id: "cover.inner", members: ["cover.garage"] },
  { entity_id: "cover.outer", members: ["cover.garage_blind", "cover.inner"] },
  {
    entity_id: "valve.main",
    state: "closed",
    exposed: true,
    attributes: { supported_features: 15, current_position: 0 },
  },
  { entity_id: "alarm_control_panel.home", state: "armed_away", exposed: true },
  { entity_id: "light.lamp", area: "den" },
  { entity_id: "light.cot", area: "nursery", exposed: false },
  { entity_id: "light.both", members: ["light.lamp", "light.cot"] },
  { entity_id: "scene.cosy", members: ["light.lamp"] },
  { entity_id: "scene.welcome", scene: { "light.lamp": "on", "lock.front_door": "unlocked" } },
  { entity_id: "scene.airing", members: ["cover.outer"] },
  { entity_id: "scene.night", members: ["light.lamp", "light.cot"] },
  { entity_id: "scene.cloud", platform: "tuya" },
  { entity_id: "script.leave", area: "den", exposed: true },
  { entity_id: "button.buzzer", exposed: true },
  { entity_id: "siren.yard", exposed: true },
];

const called = (id: string, name: string, data?: Record<string, unknown>): [string, Change] => [
  id,
  service(id, name, data),
];
const LAMP_ON: [string, Change] = ["light.lamp", { type: "set", to: { brightness: 50 } }];

describe("whichever way it is asked", () => {
  const guarded: [string, Change][] = [
    called("lock.front_door", "open"),
    called("lock.front_door", "homeassistant.toggle"),
    called("cover.garage", "open_cover"),
    called("cover.garage", "toggle"),
    called("cover.garage", "set_cover_position", { position: 1 }),
    ["cover.garage", { type: "set", to: { position: 40 } }],
    ["cover.garage", { type: "ramp", to: { position: 0 }, from: { position: 100 }, durationMs: 60_000 }],
    called("cover.side_gate", "open_cover"),
    called("cover.outer", "open_cover"),
    called("cover.garage_blind", "open_cover", { entity_id: "cover.garage" }),
    ["cover.garage_blind", service("cover.garage", "open_cover", { entity_id: "cover.garage_blind" })],
    ["valve.main", { type: "ramp", to: { position: 30 }, durationMs: 60_000 }],
    called("valve.main", "open_valve"),
    called("alarm_control_panel.home", "alarm_disarm"),
    called("alarm_control_panel.home", "alarm_arm_home"),
    ...["welcome", "airing", "night", "cloud"].map((scene) => called(`scene.${scene}`, "turn_on")),
    called("script.leave", "turn_on"),
    called("button.buzzer", "press"),
    called("siren.yard", "turn_on"),
    called("light.lamp", "tuya.send_command"),
  ];

  it("opening, and whatever Homie cannot see into, waits for a person", async () => {
    const { write, house, clock, bridge } = await startHome(HOME);
    for (const [id, change] of guarded) {
      expect(await write(id, change), `${id} ${JSON.stringify(change)}`).toMatch(/^approval_required/);
      await clock.advance(minutes(10));
    }
    expect([house.calls, bridge.timeline.cues()]).toEqual([[], []]);
  });

  it("locking, closing, a blind and a scene of lamps go unasked", async () => {
    const { write, bridge, house } = await startHome(HOME);
    const free: [string, Change][] = [
      called("lock.front_door", "lock"),
      called("cover.outer", "close_cover"),
      ["cover.garage", { type: "set", to: { position: 0 } }],
      called("valve.main", "close_valve"),
      called("cover.garage_blind", "open_cover"),
      called("scene.cosy", "turn_on"),
    ];
    for (const [id, change] of free) expect(await write(id, change), id).toMatch(/^(Done|Unchanged|Pending)/);
    expect([bridge.approvals.waiting(), house.state("light.lamp").state]).toEqual([[], "on"]);
  });

  it("the switch behind a lock waits too", async () => {
    const entities = [
      { entity_id: "switch.strike", device: "relay", hidden: true },
      { entity_id: "lock.strike", device: "relay", platform: "switch_as_x" },
    ];
    const { call } = await startHome(
      { devices: [{ id: "relay" }], entities },
      "policy: {expose: everything}",
    );
    expect((await call("switch_devices", { state: "on", names: ["switch.strike"] })).text).toMatch(
      /^approval_required/,
    );
  });

  it("a call cannot leave its device or widen its target", async () => {
    const { write, house } = await startHome(HOME);
    const restart: Change = {
      type: "call",
      call: { domain: "homeassistant", service: "restart" },
      repeatable: false,
      summary: "",
    };
    expect(await write("light.lamp", restart)).toMatch(/^denied/);
    expect(await write(...called("light.lamp", "turn_on", { area_id: "nursery" }))).toMatch(/^denied/);
    expect(await write(...called("light.lamp", "turn_on", { entity_id: "all" }))).toMatch(/^denied/);
    expect(await write(...called("light.lamp", "turn_on", { entity_id: ["light.cot"] }))).toMatch(/^hidden/);
    expect(house.calls).toEqual([]);
  });

  it("the timeline itself sends no opening that the writer has not passed", async () => {
    const { bridge, clock, house } = await startHome(HOME);
    const requests = [
      { entityId: "lock.front_door", change: service("lock.front_door", "unlock"), delayMs: 0 },
    ];
    expect(await clock.until(bridge.timeline.play(requests, { caller: OWNER }))).toMatchObject([
      { code: "approval_required" },
    ]);
    expect(house.calls).toEqual([]);
  });
});

describe("allow", () => {
  it.each([
    ["{allow: {entities: [script.leave]}}", true],
    ['{allow: {entities: ["script.l*"]}}', true],
    ["{allow: {categories: [script]}}", true],
    ["{allow: {rooms: [den]}}", false],
    ['{allow: {entities: ["*"]}}', false],
    ["{expose: everything}", false],
    ["{allow: {entities: [script.leave]}, guard: {rooms: [den]}}", false],
  ])("%s lets a script run unasked: %s", async (policy, runs) => {
    const { write, house } = await startHome(HOME, `policy: ${policy}`);
    await write(...called("script.leave", "turn_on"));
    expect(house.calls).toHaveLength(runs ? 1 : 0);
  });

  it("never waives a lock, alone, in a scene or handed to a script", async () => {
    const { write } = await startHome(
      HOME,
      "policy: {allow: {entities: [lock.front_door, scene.welcome, script.leave]}}",
    );
    const toScript = called("script.leave", "turn_on", { variables: { door: "lock.front_door" } });
    for (const [id, change] of [
      called("lock.front_door", "unlock"),
      called("scene.welcome", "turn_on"),
      toScript,
    ])
      expect(await write(id, change), id).toMatch(/^approval_required/);
  });
});

describe("a group or a scene", () => {
  it("is refused for a denied member, which it does not name", async () => {
    const { write, call, house } = await startHome(
      HOME,
      "policy: {approvals: false, deny: {rooms: [nursery]}}",
    );
    const texts = [
      await write(...called("scene.night", "turn_on")),
      (await call("set_light", { light: "both", brightness: 10 })).text,
      (await call("switch_devices", { state: "on", names: ["both"] })).text,
    ];
    for (const text of texts) expect(text).toMatch(/^denied: (?!.*cot)/i);
    expect(house.calls).toEqual([]);
  });

  it("does not carry a caller outside its scope", async () => {
    const { write } = await startHome(HOME, "policy: {approvals: false}");
    const caller = seat({ categories: ["light", "scene"] });
    expect(await write(...called("scene.welcome", "turn_on"), { caller })).toMatch(/^denied/);
  });

  it("does not cross to a member that the owner left unexposed", async () => {
    const { call, sent } = await startHome(HOME);
    expect((await call("set_light", { light: "both", brightness: 10 })).text).toMatch(
      /^hidden: .*light\.cot/,
    );
    expect(sent()).toEqual([]);
  });

  it("stands for its bulbs when it is exposed in their place", async () => {
    const bulbs = ["light.one", "light.two"];
    const home = [
      ...bulbs.map((entity_id) => ({ entity_id, exposed: false })),
      { entity_id: "light.ceiling", area: "den", members: bulbs },
    ];
    const { call, house } = await startHome(home);
    await call("set_light", { light: "den", brightness: 10 });
    expect(bulbs.map((id) => house.state(id).state)).toEqual(["on", "on"]);
    await call("switch_devices", { state: "off", room: "den" });
    expect(bulbs.map((id) => house.state(id).state)).toEqual(["off", "off"]);
    expect((await call("set_light", { light: "light.one" })).text).toMatch(/^hidden/);
    const guarded = await startHome(home, "policy: {guard: {entities: [light.ceiling]}}");
    expect((await guarded.call("switch_devices", { state: "on", room: "den" })).text).toMatch(
      /^approval_required/,
    );
  });

  it("that a Hue bridge keeps is judged by that bridge's lights in its room", async () => {
    const hue = (entity_id: string, area: string) => ({
      entity_id,
      area,
      platform: "hue",
      config_entry: "bridge",
    });
    const home = [
      hue("scene.relax", "den"),
      hue("light.den", "den"),
      hue("scene.dim", "nursery"),
      hue("light.cot", "nursery"),
    ];
    const { write } = await startHome(home, "policy: {deny: {entities: [light.cot]}}");
    expect(await write(...called("scene.relax", "turn_on"))).toMatch(/^(Done|Pending): Relax/);
    expect(await write(...called("scene.dim", "turn_on"))).toMatch(/^denied/);
  });
});

describe("later", () => {
  it("a restore does not open what the run closed, even with approvals off", async () => {
    const open = {
      ...GARAGE_DOOR,
      state: "open",
      attributes: { ...GARAGE_DOOR.attributes, current_position: 100 },
    };
    const { write, bridge, clock, house } = await startHome(
      [open, { ...FRONT_DOOR, state: "unlocked" }, { entity_id: "light.lamp" }],
      "policy: {approvals: false}",
    );
    const meta = { [CUE_GROUP_META]: { id: "night" } };
    await write("cover.garage", { type: "set", to: { position: 0 } }, { meta });
    await write(...called("lock.front_door", "lock"), { meta });
    await write(...LAMP_ON, { meta });
    await clock.advance(minutes(1));
    await clock.until(bridge.timeline.restoreGroup("night"));
    await clock.advance(minutes(1));
    expect(["cover.garage", "lock.front_door", "light.lamp"].map((id) => house.state(id).state)).toEqual([
      "closed",
      "locked",
      "off",
    ]);
  });

  it.each([
    ["{deny: {rooms: [den]}}", "denied"],
    ["{guard: {rooms: [den]}}", "approval_required"],
    ["{read_only: true}", "read_only"],
    ["{expose: nothing}", "hidden"],
  ])("a waiting cue meets the policy %s that came after it", async (policy, code) => {
    const { write, bridge, clock, house, store } = await startHome(HOME);
    await write(...LAMP_ON, { delayMs: minutes(5) });
    await bridge.close();
    const after = await startHome([], `policy: ${policy}`, { clock, house, store });
    await clock.advance(minutes(10));
    expect(house.calls).toEqual([]);
    expect(after.bridge.audit.read({ limit: 9 })).toContainEqual(
      expect.objectContaining({ outcome: "refused", detail: expect.stringContaining(code) }),
    );
  });

  it("a waiting cue dies with its token, even if the name is given out again", async () => {
    const { write, store, clock, house } = await startHome(HOME);
    const tokens = new Tokens(store, clock, "owner-token");
    tokens.issue(client());
    await write(...LAMP_ON, { delayMs: minutes(5), caller: client() });
    tokens.revoke("desktop");
    tokens.issue(client());
    await clock.advance(minutes(10));
    expect(house.calls).toEqual([]);
    expect(await write(...LAMP_ON, { caller: client() })).toMatch(/^Done/);
  });

  it("a seat's waiting cue is logged under whoever asked, and ends with their token", async () => {
    const { write, clock, store, house, bridge } = await startHome([{ entity_id: LAMP_ON[0] }]);
    const tokens = new Tokens(store, clock, "owner-token");
    tokens.issue(client());
    const caller = { name: "lux", kind: "seat", scope: {}, actsFor: "desktop" } as const;
    await write(...LAMP_ON, { delayMs: minutes(5), caller });
    tokens.revoke("desktop");
    await clock.advance(minutes(10));
    expect(house.calls).toEqual([]);
    const logged = (name: string) => bridge.audit.read({ caller: name, limit: 1 });
    for (const name of ["lux", "Desktop", "lux for desktop"])
      expect(logged(name)).toMatchObject([
        { caller: "lux for desktop", detail: expect.stringContaining("revoked") },
      ]);
    expect(logged("desk")).toEqual([]);
  });

  it("a waiting cue is judged by the members that its group has by then", async () => {
    const { write, clock, house } = await startHome([
      GARAGE_DOOR,
      { entity_id: "cover.blind" },
      { entity_id: "cover.all", members: ["cover.blind"] },
    ]);
    await write(...called("cover.all", "open_cover"), { delayMs: minutes(5) });
    house.remove("cover.all");
    house.add({ entity_id: "cover.all", members: ["cover.blind", "cover.garage"] });
    await clock.advance(minutes(10));
    expect(house.state("cover.garage").state).toBe("closed");
  });
});
