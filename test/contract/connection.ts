import { expect, test } from "vitest";
import { WireClient } from "../real-home-assistant/wire-client.js";
import { type Load, visit } from "./subject.js";

const HOME = { entities: [{ entity_id: "switch.kettle" }, { entity_id: "switch.toaster" }] };
const text = expect.any(String);

export function connectionContract(load: Load) {
  test("greets with its version, and hangs up on a wrong token", async () => {
    const stranger = new WireClient((await load(HOME)).url);
    expect(await stranger.authenticate("wrong")).toEqual({
      type: "auth_invalid",
      message: "Invalid access token or password",
    });
    await stranger.closed;
    expect(stranger.received[0]).toEqual({ type: "auth_required", ha_version: "2026.12.2" });
  });

  test("answers a ping, and refuses what is malformed", async () => {
    const { client } = await visit(load, HOME);
    expect(await client.send({ type: "ping" })).toEqual({ id: 1, type: "pong" });
    expect((await client.send({ type: "ping", id: 1 })).error.code).toBe("id_reuse");
    expect((await client.send({ type: "no/such/thing" })).error.code).toBe("unknown_command");
    expect((await client.send({ type: "get_states", extra: 1 })).error.code).toBe("invalid_format");
    expect((await client.send({ type: "unsubscribe_events", subscription: 99 })).error.code).toBe(
      "not_found",
    );
  });

  test("puts several messages in a frame only when asked", async () => {
    const { client } = await visit(load, HOME);
    await (await client.subscribe({ type: "subscribe_entities" })).first();
    expect(client.coalescedFrames).toBe(0);
    await client.command({ type: "supported_features", features: { coalesce_messages: 1 } });
    await (await client.subscribe({ type: "subscribe_entities" })).first();
    expect(client.coalescedFrames).toBeGreaterThan(0);
  });

  test("tells the home's settings, and who is signed in", async () => {
    const { client, nonAdmin } = await visit(load, {
      ...HOME,
      time_zone: "America/Chicago",
      unit_system: "us_customary",
    });
    expect(await client.command({ type: "get_config" })).toMatchObject({
      state: "RUNNING",
      time_zone: "America/Chicago",
      unit_system: { temperature: "°F", length: "mi", wind_speed: "mph" },
      language: "en",
      internal_url: null,
      external_url: null,
      components: expect.arrayContaining(["light", "history", "conversation"]),
    });
    expect(await client.command({ type: "auth/current_user" })).toMatchObject({ id: text, is_admin: true });
    expect(await (await nonAdmin()).command({ type: "auth/current_user" })).toMatchObject({
      is_admin: false,
    });
  });

  test("gives whole states", async () => {
    const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+\+00:00$/);
    expect(await (await visit(load, HOME)).state("switch.kettle")).toEqual({
      entity_id: "switch.kettle",
      state: "off",
      attributes: { friendly_name: "Kettle" },
      last_changed: time,
      last_reported: time,
      last_updated: time,
      context: { id: text, parent_id: null, user_id: null },
    });
  });

  test("sends the entities asked for, then only what changes in them", async () => {
    const entities = [
      ...HOME.entities,
      { entity_id: "sensor.oven", state: "20", attributes: { door: "shut" } },
    ];
    const { client, subject, call } = await visit(load, { entities });
    const feed = await client.subscribe({
      type: "subscribe_entities",
      entity_ids: ["switch.kettle", "sensor.oven"],
    });
    await subject.wait(5);
    await call("switch.turn_on", "switch.toaster");
    const { context } = await call("switch.turn_on", "switch.kettle");
    await subject.byHand("sensor.oven", { attributes: { door: "open" } });
    await subject.wait(5);
    await subject.unplug("sensor.oven");
    await client.send({ type: "ping" });
    const time = expect.any(Number);
    expect(feed.events()).toEqual([
      {
        a: {
          "switch.kettle": { s: "off", a: { friendly_name: "Kettle" }, c: text, lc: time },
          "sensor.oven": { s: "20", a: { door: "shut", friendly_name: "Oven" }, c: text, lc: time },
        },
      },
      {
        c: {
          "switch.kettle": { "+": { s: "on", lc: time, c: { id: context.id, user_id: context.user_id } } },
        },
      },
      { c: { "sensor.oven": { "+": { lu: time, c: text, a: { door: "open" } } } } },
      { c: { "sensor.oven": { "+": { s: "unavailable", lc: time, c: text }, "-": { a: ["door"] } } } },
    ]);
  });

  test("carries a fired event to its subscribers until they leave", async () => {
    const { client } = await visit(load, HOME);
    const feed = await client.subscribe({ type: "subscribe_events", event_type: "homie_test" });
    const { context } = await client.command({
      type: "fire_event",
      event_type: "homie_test",
      event_data: { n: 1 },
    });
    await client.command({ type: "unsubscribe_events", subscription: feed.id });
    await client.command({ type: "fire_event", event_type: "homie_test" });
    expect(feed.events()).toEqual([
      { event_type: "homie_test", data: { n: 1 }, origin: "LOCAL", time_fired: text, context },
    ]);
  });

  test("a non-admin reads the home and calls services, and no more", async () => {
    const user = await (await visit(load, HOME)).nonAdmin();
    const codeOf = async (message: object) => (await user.send(message)).error?.code;
    for (const kind of ["entity", "device", "area", "floor", "label"]) {
      expect(await codeOf({ type: `config/${kind}_registry/list` })).toBeUndefined();
      expect(
        await codeOf({ type: "subscribe_events", event_type: `${kind}_registry_updated` }),
      ).toBeUndefined();
    }
    for (const type of [
      "state_changed",
      "service_registered",
      "service_removed",
      "core_config_updated",
      "component_loaded",
    ])
      expect(await codeOf({ type: "subscribe_events", event_type: type })).toBeUndefined();
    const ids = ["switch.kettle"];
    expect(
      await codeOf({ type: "call_service", domain: "switch", service: "toggle", target: { entity_id: ids } }),
    ).toBeUndefined();
    expect(
      await codeOf({
        type: "history/history_during_period",
        start_time: "2026-01-01T00:00:00Z",
        entity_ids: ids,
      }),
    ).toBeUndefined();
    const entry = await user.command({ type: "config/entity_registry/get", entity_id: "switch.kettle" });
    expect(entry.options.conversation).toEqual({ should_expose: true });

    for (const message of [
      { type: "subscribe_events" },
      { type: "subscribe_events", event_type: "call_service" },
      { type: "subscribe_events", event_type: "homeassistant_started" },
      { type: "fire_event", event_type: "homie_test" },
      { type: "subscribe_trigger", trigger: { platform: "conversation", command: "hello" } },
      { type: "homeassistant/expose_entity/list" },
      {
        type: "homeassistant/expose_entity",
        assistants: ["conversation"],
        entity_ids: ids,
        should_expose: false,
      },
    ])
      expect(await codeOf(message), JSON.stringify(message)).toBe("unauthorized");
  });

  test("a subscribed sentence is answered with Done, and its subscriber hears of it", async () => {
    const { client } = await visit(load, HOME);
    const trigger = { platform: "conversation", command: ["good morning [homie]", "homie play {what}"] };
    const feed = await client.subscribe({ type: "subscribe_trigger", trigger });
    for (const sentence of ["Good morning!", "homie play movie night"]) {
      const { response } = await client.command({ type: "conversation/process", text: sentence });
      expect(response).toMatchObject({ response_type: "action_done", speech: { plain: { speech: "Done" } } });
    }
    await feed.first((event) => event.variables.trigger.slots.what);
    expect(feed.events().map((event) => event.variables.trigger)).toMatchObject([
      { platform: "conversation", sentence: "Good morning!", slots: {}, device_id: null, satellite_id: null },
      { sentence: "homie play movie night", slots: { what: "movie night" } },
    ]);
    const punctuated = await client.send({
      type: "subscribe_trigger",
      trigger: { ...trigger, command: "hello?" },
    });
    expect(punctuated.error.code).toBe("invalid_format");
  });
}
