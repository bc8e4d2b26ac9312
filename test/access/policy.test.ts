import { days, parseYaml, silentLogger } from "@homie/core";
import { bridgeConfig, CUE_GROUP_META } from "@homie/mcp";
import { describe, expect, it } from "vitest";
import { client, type Entities, idsOf, seat, service, startHome } from "./support.js";

const HOME: Entities = [
  { entity_id: "light.den", area: "den" },
  { entity_id: "light.cot", name: "Starry Mobile", area: "nursery", labels: ["Private"] },
  { entity_id: "media_player.tv", area: "den", attributes: { device_class: "tv" } },
  { entity_id: "sensor.bed_sleep", name: "Sleep Score", state: "81" },
  { entity_id: "calendar.family" },
  { entity_id: "weather.home" },
  { entity_id: "sun.sun" },
];
const BY_DEFAULT = "light.cot light.den media_player.tv sun.sun weather.home";

describe("what agents see", () => {
  it.each([
    ["", BY_DEFAULT],
    [
      "policy: {expose: everything, deny: {categories: [light, weather]}}",
      "calendar.family media_player.tv sensor.bed_sleep",
    ],
    [
      'policy: {expose: nothing, allow: {entities: ["*_sleep"], rooms: DEN}}',
      "light.den media_player.tv sensor.bed_sleep",
    ],
    [
      "policy: {expose: nothing, allow: {labels: [private], categories: [calendar]}}",
      "calendar.family light.cot",
    ],
    [
      "policy: {expose: nothing}\ncontext: {calendars: [calendar.family]}\nrooms: {Loft: [light.den]}",
      "calendar.family light.den",
    ],
    ["policy: {expose: nothing}\nsound: {speakers: {media_player.tv: {max_volume: 20}}}", ""],
    ["policy: {expose: nothing}\nexperiences: {triggers: [{entity: sensor.bed_sleep}]}", "sensor.bed_sleep"],
    [
      "policy: {deny: {entities: [calendar.family]}, allow: {categories: [calendar]}}\ncontext: {calendars: [calendar.family]}",
      BY_DEFAULT,
    ],
  ])("with %j", async (config, ids) => {
    const { call } = await startHome(HOME, config);
    expect(idsOf((await call("get_state")).data.entities).join(" ")).toBe(ids);
  });

  it.each([
    [{ categories: ["audio"] }, "media_player.tv"],
    [{ categories: ["display"] }, "media_player.tv"],
    [{ categories: ["calendar"] }, ""],
    [{ rooms: ["Den"] }, "light.den media_player.tv sun.sun weather.home"],
    [{ readOnly: true }, BY_DEFAULT],
  ])("narrows to the scope %j", async (scope, ids) => {
    const call = await (await startHome(HOME)).as(seat(scope));
    expect(idsOf((await call("get_state")).data.entities).join(" ")).toBe(ids);
  });

  it("names what is hidden and how to allow it, without its state", async () => {
    const { call } = await startHome(HOME);
    const advice = "policy: {allow: {entities: [calendar.family]}}";
    expect((await call("get_calendar")).text).toContain(advice);
    expect((await call("get_state", { category: "calendar" })).data).toMatchObject({
      hidden: [{ entity_id: "calendar.family" }],
      how_to_allow: expect.stringContaining(advice),
    });
    expect((await call("get_home")).data.hidden).toEqual({ sensor: 1, calendar: 1 });
    for (const tool of ["get_state", "get_history"])
      expect((await call(tool, { name: "sleep" })).text).toMatch(
        /^hidden: Sleep Score \(sensor\.bed_sleep\)(?!.*81)/,
      );
  });

  it.each([
    ["denied", "policy: {deny: {rooms: [nursery]}}", client()],
    ["out of scope", "", client({ rooms: ["den"] })],
  ])("answers of a device that is %s just as if it were not there", async (_why, config, caller) => {
    const pair = { entity_id: "light.pair", area: "den", members: ["light.den"] };
    const withIt = await (
      await startHome([...HOME, { ...pair, members: ["light.den", "light.cot"] }], config)
    ).as(caller);
    const without = await (
      await startHome([...HOME.filter(({ area }) => area !== "nursery"), pair], config)
    ).as(caller);
    const probes: [string, Record<string, unknown>][] = [
      ["get_home", {}],
      ["get_home", { room: "nursery" }],
      ["get_state", {}],
      ["get_state", { category: "light" }],
      ["switch_devices", { state: "on", label: "private" }],
      ...[
        "light.cot",
        "Starry Mobile",
        "Stary Mobile",
        "starry",
        "nursery",
        "nursery lights",
        "mobile light",
      ].flatMap((name): typeof probes => [
        ["get_state", { name }],
        ["get_history", { name }],
        ["set_light", { light: name }],
        ["switch_devices", { state: "on", names: [name] }],
        ["switch_devices", { state: "on", room: "den", except: [name] }],
      ]),
      ["get_state", { name: "pair" }],
    ];
    for (const probe of probes)
      expect(await withIt(...probe), JSON.stringify(probe)).toEqual(await without(...probe));
  });
});

describe("writing", () => {
  it("is refused in a read-only home and on a read-only token", async () => {
    const [shut, open] = [await startHome(HOME, "policy: {read_only: yes}"), await startHome(HOME)];
    expect(await shut.write("light.den", { type: "set", to: {} })).toMatch(/^read_only: .*homie\.yaml/);
    expect(
      await open.write("light.den", { type: "set", to: {} }, { caller: client({ readOnly: true }) }),
    ).toMatch(/^read_only: This token/);
    expect([...shut.sent(), ...open.sent()]).toEqual([]);
  });

  it("keeps to the entities that a scope lists, and their members, while reads do not", async () => {
    const lamps = ["light.a", "light.b", "light.c"].map((entity_id) => ({ entity_id, area: "den" }));
    const { as, sent } = await startHome([
      ...lamps,
      { entity_id: "light.pair", members: ["light.a", "light.b"] },
      { entity_id: "light.all", members: ["light.pair", "light.c"] },
    ]);
    const call = await as(seat({ entities: ["light.pair"] }));
    for (const light of ["light.c", "light.all"])
      expect((await call("set_light", { light })).text).toMatch(/^denied: .*Yours: light\.pair/);
    expect((await call("set_light", { light: "den" })).text).toBe("Done: A, B.");
    expect(sent()).toEqual(["light.a turn_on", "light.b turn_on"]);
    expect((await call("get_state", { room: "den" })).data.total).toBe(3);
  });

  it("gives a cue group's purpose to Homie's own agents, and not to an outside seat or client", async () => {
    const { write, bridge } = await startHome(HOME);
    for (const caller of [{ ...seat(), actsFor: "owner" }, { ...seat(), name: "scout" }, client()])
      await write(
        "light.den",
        { type: "set", to: {} },
        { caller, delayMs: 5000, meta: { [CUE_GROUP_META]: { id: caller.name, purpose: "security" } } },
      );
    expect(bridge.timeline.cues().map((cue) => cue.purpose)).toEqual(["security", undefined, undefined]);
    expect(
      await write(
        "light.den",
        { type: "set", to: {} },
        { meta: { [CUE_GROUP_META]: { id: "g", speed: 0 } } },
      ),
    ).toMatch(/^invalid_input/);
  });
});

describe("homie.yaml", () => {
  it("is warned about, once, where a rule names nothing real", async () => {
    const warnings: string[] = [];
    const logger = { ...silentLogger, warn: (message: string) => void warnings.push(message) };
    const config =
      "policy: {deny: {rooms: [Nursry, den], labels: [Secret, private]}, guard: {entities: [light.deb]}}";
    const { house, clock } = await startHome(HOME, config, { logger });
    house.rename("light.den", "Lamp");
    await clock.advance(5000);
    expect(warnings).toEqual([
      expect.stringMatching(/policy\.deny .* room "Nursry".*Did you mean "Nursery"/),
      expect.stringMatching(/policy\.deny .* label "Secret"/),
      expect.stringMatching(/policy\.guard .* entity "light\.deb"/),
    ]);
  });

  it.each([
    ["policy:\n  deny:\n    room: [Den]", /:3: .*Did you mean "rooms"/],
    ["policy:\n  deny:\n    entities: [Front Door]", /:3: .*entity id/],
    ["policy:\n  deny:\n    categories: [locks]", /:3: .*security/],
    ["policy:\n  deny: [lock.front_door]", /:2: .*entities/],
    ["policy:\n  allow: everything", /:2: .*expose: everything/],
    ["policy:\n  approvals: maybe", /:2: .*true or false/],
  ])("refuses %j", (text, error) => {
    expect(() => parseYaml(text, bridgeConfig, "homie.yaml")).toThrow(error);
  });
});

describe("secrets", () => {
  it("are kept out of states and history", async () => {
    const link = "http://192.168.1.2:4446/screen/SECRETSECRETSECRETSECRETSECRET12";
    const { call } = await startHome(
      [
        {
          entity_id: "camera.door",
          attributes: {
            access_token: "SECRET",
            entity_picture: "/api/camera_proxy/x?token=SECRET",
            source: { url: "rtsp://admin:SECRET@cam/1", password: "SECRET" },
          },
        },
        {
          entity_id: "sensor.page",
          state: link,
          attributes: { media: "http://ha/media/a.mp3?authSig=SECRET" },
        },
        { entity_id: "input_text.wifi", state: "SECRET", attributes: { mode: "password" } },
      ],
      "policy: {expose: everything}",
    );
    for (const name of ["camera.door", "sensor.page", "input_text.wifi"]) {
      const results = [await call("get_state", { name }), await call("get_history", { name })];
      expect(results.map((result) => result.isError)).toEqual([false, false]);
      expect(JSON.stringify(results)).not.toContain("SECRET");
    }
    expect((await call("get_state", { state: "SECRET" })).data.total).toBe(0);
  });

  it("an alarm's code reaches the panel, and no result, log or audit entry", async () => {
    const logged: string[] = [];
    const logger = { ...silentLogger, warn: (message: string) => void logged.push(message) };
    const panel = "alarm_control_panel.home";
    const { write, approve, house, bridge, store } = await startHome(
      [{ entity_id: panel, state: "armed_away", exposed: true }],
      "",
      { logger },
    );
    house.failCalls(panel, { message: "Wrong code 86429753" });
    const seen = [
      await write(panel, service(panel, "alarm_disarm", { code: "86429753" })),
      bridge.approvals.waiting(),
      await approve(),
    ];
    expect(JSON.stringify(house.calls)).toContain("86429753");
    expect(JSON.stringify(seen)).toContain("Wrong code ***");
    expect(
      JSON.stringify([seen, logged, bridge.audit.read({ limit: 99 }), store.all("SELECT * FROM approvals")]),
    ).not.toContain("86429753");
  });
});

describe("the audit log", () => {
  it("has each write and refusal with its caller, and the end of a delayed cue", async () => {
    const { as, bridge, clock } = await startHome(HOME, "policy: {deny: {rooms: [nursery]}}");
    const call = await as(client());
    await call("set_light", { light: "den", brightness: 40 });
    await call("set_light", { light: "starry mobile" });
    await call("switch_devices", { state: "off", names: ["light.den"], delay: 60 });
    await clock.advance(70_000);
    expect(
      bridge.audit.read({ limit: 9 }).map(({ caller, outcome, action }) => `${caller} ${outcome} ${action}`),
    ).toEqual([
      "desktop done Den (light.den): set to brightness 40",
      'desktop refused Asked for "starry mobile": light.cot',
      "desktop scheduled Den (light.den): set to brightness 0, after 1 min",
      "desktop done Den (light.den): set to brightness 0",
    ]);
  });

  it("keeps 90 days, and about 50,000 entries", async () => {
    const { bridge, clock, store } = await startHome([]);
    const fill = (count: number) =>
      store.transaction(() => {
        for (let index = 0; index < count; index++) bridge.audit.record(client(), "x", "done");
        return store.get("SELECT count(*) AS kept FROM audit");
      });
    expect(fill(51_000)).toEqual({ kept: 50_000 });
    clock.jump(days(91));
    await clock.advance(60_000);
    expect(fill(500)).toEqual({ kept: 500 });
  });
});
