import type { HomeFile } from "@homie/simulator";
import { expect, test } from "vitest";
import { type Load, visit } from "./subject.js";

const HOME: HomeFile = {
  areas: [
    { id: "den", name: "Games Room", floor: "Ground Floor", aliases: ["Snug"], labels: ["Quiet Zone"] },
  ],
  devices: [
    { id: "strip", name: "Strip", area: "den", manufacturer: "Acme", model: "S4" },
    { id: "socket", name: "Socket", parent: "strip" },
  ],
  entities: [
    { entity_id: "light.lamp", area: "den", aliases: [null, "Glow"], labels: ["Quiet Zone"] },
    { entity_id: "light.bulb", profile: "hue" },
    { entity_id: "switch.socket", name: "Socket", device: "socket" },
    {
      entity_id: "switch.strip_led",
      name: "Strip LED",
      device: "strip",
      entity_category: "config",
      hidden: true,
    },
    { entity_id: "lock.door" },
    { entity_id: "media_player.old", registry: false },
  ],
};

const where = (rows: Record<string, unknown>[], key: string, value: unknown) =>
  rows.find((row) => row[key] === value)!;

export function registriesContract(load: Load) {
  test("areas, floors and labels", async () => {
    const { client } = await visit(load, HOME);
    const list = (kind: string) => client.command({ type: `config/${kind}_registry/list` });
    expect(await list("area")).toMatchObject([
      {
        area_id: "den",
        name: "Games Room",
        floor_id: "ground_floor",
        aliases: ["Snug"],
        labels: ["quiet_zone"],
      },
    ]);
    expect(await list("floor")).toMatchObject([
      { floor_id: "ground_floor", name: "Ground Floor", aliases: [], level: null },
    ]);
    expect(await list("label")).toMatchObject([{ label_id: "quiet_zone", name: "Quiet Zone" }]);
  });

  test("a child device has a parent and no maker; a lamp is reached through its bridge", async () => {
    const devices = await (await visit(load, HOME)).client.command({ type: "config/device_registry/list" });
    const [strip, socket, bulb, bridge] = ["Strip", "Socket", "Bulb", "Hue Bridge"].map((name) =>
      where(devices, "name", name),
    );
    expect(strip).toMatchObject({
      area_id: "den",
      manufacturer: "Acme",
      model: "S4",
      parent_device_id: null,
      name_by_user: null,
    });
    expect(socket).toMatchObject({ area_id: null, parent_device_id: strip.id });
    expect(socket).not.toHaveProperty("manufacturer");
    expect(bulb).toMatchObject({
      manufacturer: "Signify Netherlands B.V.",
      via_device_id: bridge.id,
      config_entry_id: bridge.config_entry_id,
    });
  });

  test("entities are listed without aliases, and got with them", async () => {
    const { client } = await visit(load, HOME);
    const listed = await client.command({ type: "config/entity_registry/list" });
    expect(where(listed, "entity_id", "light.lamp")).not.toHaveProperty("aliases");
    expect(where(listed, "entity_id", "media_player.old")).toBeUndefined();
    expect(where(listed, "entity_id", "switch.strip_led")).toMatchObject({
      original_name: "LED",
      name: null,
      area_id: null,
      device_id: expect.any(String),
      config_entry_id: expect.any(String),
      entity_category: "config",
      hidden_by: "user",
      disabled_by: null,
      options: { conversation: { should_expose: false } },
    });
    const ids = ["light.lamp", "light.bulb", "media_player.old"];
    expect(
      await client.command({ type: "config/entity_registry/get_entries", entity_ids: ids }),
    ).toMatchObject({
      "light.lamp": { aliases: [null, "Glow"], area_id: "den", labels: ["quiet_zone"] },
      "light.bulb": { aliases: [null], platform: "hue" },
      "media_player.old": null,
    });
    expect(
      (await client.send({ type: "config/entity_registry/get", entity_id: "media_player.old" })).error.code,
    ).toBe("not_found");
  });

  test("the list for display leaves out what is not set, even the name", async () => {
    const { client } = await visit(load, HOME);
    const { entities, entity_categories } = await client.command({
      type: "config/entity_registry/list_for_display",
    });
    expect(entity_categories).toEqual({ 0: "config", 1: "diagnostic" });
    expect(where(entities, "ei", "light.lamp")).toMatchObject({
      pl: "simulated",
      ai: "den",
      lb: ["quiet_zone"],
      en: "Lamp",
    });
    expect(where(entities, "ei", "switch.strip_led")).toMatchObject({
      di: expect.any(String),
      ec: 0,
      hb: true,
      en: "LED",
    });
    for (const key of ["en", "ai", "ec", "hb"])
      expect(where(entities, "ei", "switch.socket")).not.toHaveProperty(key);
  });

  test("an unexposed entity is absent from the list; exposing it changes its registry entry", async () => {
    const { client } = await visit(load, HOME);
    const exposed = async () =>
      (await client.command({ type: "homeassistant/expose_entity/list" })).exposed_entities;
    expect(await exposed()).toMatchObject({
      "light.lamp": { conversation: true },
      "media_player.old": { conversation: true },
    });
    expect((await exposed())["lock.door"]).toBeUndefined();
    const updates = await client.subscribe({
      type: "subscribe_events",
      event_type: "entity_registry_updated",
    });
    const order = {
      assistants: ["conversation"],
      entity_ids: ["lock.door", "light.lamp"],
      should_expose: true,
    };
    expect(await client.command({ type: "homeassistant/expose_entity", ...order })).toEqual({
      changed_entity_ids: ["lock.door"],
    });
    expect((await exposed())["lock.door"]).toEqual({ conversation: true });
    expect((await updates.first()).data).toEqual({
      action: "update",
      entity_id: "lock.door",
      changes: { options: { conversation: { should_expose: false } } },
    });
  });

  test("left to itself, it exposes no weather, calendar, lock or script", async () => {
    const things = (domains: string) =>
      domains.split(" ").map((domain) => ({ entity_id: `${domain}.thing` }));
    const classed = (entity_id: string, device_class: string) => ({
      entity_id,
      attributes: { device_class },
    });
    const shown = [
      ...things("light media_player switch fan cover climate scene humidifier todo vacuum water_heater"),
      classed("sensor.warmth", "temperature"),
      classed("binary_sensor.movement", "motion"),
    ];
    const hidden = [
      ...things("weather calendar lock script valve button sensor alarm_control_panel"),
      classed("sensor.charge", "battery"),
      { entity_id: "light.hidden", hidden: true },
    ];
    const { client } = await visit(load, { entities: [...shown, ...hidden] });
    const { exposed_entities: exposed } = await client.command({ type: "homeassistant/expose_entity/list" });
    expect([...shown, ...hidden].filter(({ entity_id: id }) => id in exposed)).toEqual(shown);
  });
}
