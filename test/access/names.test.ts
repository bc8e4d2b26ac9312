import { codeOf, messageOf, OWNER } from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { idsOf, startHome } from "./support.js";

const HOME: HomeFile = {
  areas: [
    { id: "bedroom", name: "Bedroom", floor: "Upstairs" },
    { id: "office", name: "Office", floor: "Upstairs", aliases: ["Study"] },
    { id: "living_room", name: "Living Room" },
    { id: "kuche", name: "Küche" },
    { id: "ke_ting", name: "客厅" },
    { id: "kids_playroom", name: "Kids Playroom" },
    { id: "pantry", name: "Pantry" },
  ],
  entities: [
    { entity_id: "light.left", name: "Left Bedside Lamp", area: "bedroom" },
    { entity_id: "light.right", name: "Right Bedside Lamp", area: "bedroom" },
    {
      entity_id: "light.status",
      name: "Status LED",
      area: "bedroom",
      entity_category: "config",
      exposed: true,
    },
    { entity_id: "light.hue_7", name: "Desk Lamp", area: "office", aliases: [null, "Banker's light"] },
    { entity_id: "light.shelves", name: "Shelves", area: "living_room", aliases: [] },
    { entity_id: "light.cafe", name: "Café Lamp", area: "kuche", aliases: [null] },
    { entity_id: "light.diao", name: "吊灯", area: "ke_ting" },
    { entity_id: "light.rocket", name: "Kids Playroom Rocket", area: "kids_playroom" },
    { entity_id: "light.ru", name: "Ночник" },
    { entity_id: "light.lodz", name: "Łódź" },
    { entity_id: "light.moon", name: "🌙" },
    { entity_id: "light.sun", name: "☀️" },
    { entity_id: "light.te_1", name: "Té" },
    { entity_id: "light.te_2", name: "Te" },
    { entity_id: "switch.ac_1", name: "AC", area: "bedroom" },
    { entity_id: "switch.ac_2", name: "AC", area: "office" },
    { entity_id: "sensor.pressure", name: "Bedroom Pressure", state: "1013", exposed: true },
  ],
};

async function startResolving(home = HOME, config = "") {
  const rig = await startHome(home, config);
  const resolve = (text: string, room?: string) => {
    try {
      const options = { caller: OWNER, noun: "light", fits: ({ domain = "" }) => domain === "light", room };
      return rig.bridge.targets
        .resolve(text, options)
        .map((entity) => entity.id)
        .join(" ");
    } catch (error) {
      return `${codeOf(error)}: ${messageOf(error)}`;
    }
  };
  return { ...rig, resolve };
}

describe("a name", () => {
  it("resolves however it is written", async () => {
    const { resolve } = await startResolving();
    const spellings = {
      "light.hue_7": [
        "DESK LAMP",
        "desk_lamp",
        "desk-lamps",
        "the desklamp",
        "Ｄｅｓｋ　Ｌａｍｐ",
        "bankers light",
        "Banker’s Light",
        " Light.Hue_7 ",
        "hue_7",
        "light__hue_7",
        "study",
        "office desk lamp",
        "desk lamp in the study",
        "desk",
        "desk light",
      ],
      "light.shelves": ["shelf", "living_room", "livingroom", "living", "the living room light"],
      "light.cafe": ["cafe lamp", "Cafe\u0301 Lamp", "KÜCHE", "kuche"],
      "light.diao": ["吊灯", "客厅", "客厅吊灯", "客厅 吊灯"],
      "light.ru": ["НОЧНИК"],
      "light.lodz": ["lodz"],
      "light.moon": ["🌙"],
      "light.sun": ["☀"],
      "light.te_1": ["té"],
      "light.te_2": ["te"],
      "light.left light.right": [
        "Bedroom",
        "bedrooms",
        "bedroom lights",
        "the lights in the bedroom",
        "bedside lamps",
      ],
      "light.left light.right light.hue_7": ["upstairs", "all the upstairs lights"],
      "light.status": ["status led"],
    };
    for (const [ids, texts] of Object.entries(spellings))
      for (const text of texts) expect(resolve(text), text).toBe(ids);
  });

  it("is never guessed", async () => {
    const { resolve } = await startResolving();
    expect(resolve("bedside lamp")).toMatch(/^ambiguous: .*light\.left.*light\.right/);
    expect(resolve("lights")).toMatch(/^ambiguous/);
    expect(resolve("lamp")).toMatch(/^ambiguous/);
    expect(resolve("Desc Lamp")).toMatch(/^unknown_target: .*Did you mean "Desk Lamp"/);
    for (const text of [
      "Guest Bedroom",
      "playroom",
      "shelves room",
      "light.desk",
      "light.desk_lamp",
      "💡",
      "the",
      "attic lights",
    ])
      expect(resolve(text), text).toMatch(/^unknown_target/);
    expect(resolve("Desk Lamp", "Bedroom")).toMatch(
      /^unknown_target: Bedroom has no light called "Desk Lamp"/,
    );
    expect(resolve("pantry")).toMatch(/^unknown_target: Pantry has no light\./);
    expect(resolve("x".repeat(100_000))).toMatch(/^invalid_input/);
  });

  it("does not slip from a denied device to one with a like name", async () => {
    const entities = [
      { entity_id: "light.cot", name: "Night Light" },
      { entity_id: "light.hall", name: "Hall Night Light" },
    ];
    const { resolve } = await startResolving({ entities }, "policy: {deny: {entities: [light.cot]}}");
    expect(resolve("night light")).toMatch(/^unknown_target/);
  });

  it("follows a rename and a move", async () => {
    const { resolve, house, clock } = await startResolving();
    expect(resolve("office")).toBe("light.hue_7");
    house.edit("light.hue_7", { name: "Lantern", area: "pantry" });
    await clock.advance(5000);
    expect([resolve("lantern"), resolve("pantry")]).toEqual(["light.hue_7", "light.hue_7"]);
    expect(resolve("office")).toMatch(/^unknown_target/);
  });

  it("gives devices or a coded error for any text", async () => {
    const { resolve } = await startResolving();
    const answer = /^(light\.|(unknown_target|ambiguous|invalid_input): )/;
    const words = fc.constantFrom(
      "the",
      "all",
      "bedroom",
      "lights",
      "in",
      "constructor",
      "(",
      "light.left",
      ".",
      "客",
    );
    const texts = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.array(words).map((some) => some.join(" ")),
    );
    fc.assert(
      fc.property(texts, (text) => {
        expect(resolve(text)).toMatch(answer);
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});

describe("field cases", () => {
  it("takes a blank room and a number as text, and refuses a call with every target blank", async () => {
    const { call, clock, sent } = await startHome(HOME);
    const blank = await call("switch_devices", {
      state: "on",
      names: [""],
      room: " ",
      floor: "",
      label: "",
      category: "light",
    });
    expect(blank.text).toMatch(/^invalid_input: Nothing was named/);
    expect((await call("set_light", { light: " ", brightness: 5 })).isError).toBe(true);
    expect(sent()).toEqual([]);
    await call("switch_devices", { state: "on", names: "Desk Lamp", room: "", delay: "2" });
    await clock.advance(2000);
    expect(sent()).toEqual(["light.hue_7 turn_on"]);
  });

  it("reads both devices called AC, switches neither, and picks one by its room", async () => {
    const { call, sent } = await startHome(HOME);
    expect(idsOf((await call("get_state", { name: "AC" })).data.entities)).toEqual([
      "switch.ac_1",
      "switch.ac_2",
    ]);
    expect((await call("switch_devices", { state: "on", names: ["AC"] })).text).toMatch(
      /^ambiguous: .*Bedroom.*Office/,
    );
    expect(sent()).toEqual([]);
    await call("switch_devices", { state: "on", names: ["ac"], room: "office" });
    await call("switch_devices", { state: "on", names: ["bedroom AC"] });
    expect(sent()).toEqual(["switch.ac_1 turn_on", "switch.ac_2 turn_on"]);
  });

  it("accepts back every identifier that it prints", async () => {
    const { call } = await startHome(HOME);
    for (const { entity_id, name, room } of (await call("get_state")).data.entities) {
      for (const text of [
        entity_id,
        name,
        `${name} (${entity_id})`,
        `${name} (${entity_id}, ${room ?? "no room"})`,
      ])
        expect(
          idsOf((await call("get_state", { name: text, room: room ?? "" })).data.entities),
          text,
        ).toEqual([entity_id]);
    }
    for (const { id, name } of (await call("get_home")).data.rooms)
      for (const room of [id, name]) expect((await call("get_home", { room })).data.room.id).toBe(id);
  });

  it("lists the real rooms for one that does not exist, and calls nothing", async () => {
    const { call, house } = await startHome(HOME);
    const results = [
      await call("switch_devices", { state: "on", room: "Attic" }),
      await call("set_light", { light: "Attic" }),
    ];
    for (const { text } of results)
      expect(text).toMatch(/^unknown_target: .*"Attic".*Bedroom, Office, Living Room/);
    expect(house.calls).toEqual([]);
  });

  it("offers an unplaced lookalike to a read, marked as having no room", async () => {
    const { call } = await startHome(HOME);
    const { text, data } = await call("get_state", { room: "bedroom", category: "sensor" });
    expect(data.entities).toMatchObject([{ entity_id: "sensor.pressure", room: null }]);
    expect(text).toContain("Bedroom Pressure (sensor.pressure, no room)");
  });

  it("places an entity by its device, its device's parent or its own override, for reads and for policy", async () => {
    const home = {
      areas: [{ id: "den" }, { id: "nursery" }],
      devices: [
        { id: "strip", area: "nursery" },
        { id: "socket", parent: "strip" },
      ],
      entities: [
        { entity_id: "switch.by_device", device: "strip" },
        { entity_id: "switch.by_parent", device: "socket" },
        { entity_id: "switch.overridden", device: "strip", area: "den" },
      ],
    };
    const open = await startHome(home);
    expect(idsOf((await open.call("get_state", { room: "nursery" })).data.entities)).toEqual([
      "switch.by_device",
      "switch.by_parent",
    ]);
    const shut = await startHome(home, "policy: {deny: {rooms: [nursery]}}");
    expect(idsOf((await shut.call("get_state")).data.entities)).toEqual(["switch.overridden"]);
  });
});
