import { expect, test } from "vitest";
import { type Load, visit } from "./subject.js";

const HOME = {
  areas: [{ id: "den", floor: "Ground Floor" }],
  entities: [
    { entity_id: "light.lamp", area: "den", labels: ["Night Time"] },
    { entity_id: "light.status", area: "den", entity_category: "config" as const },
    { entity_id: "switch.heater", area: "den" },
    { entity_id: "media_player.radio", area: "den", attributes: { supported_features: 0 } },
    { entity_id: "weather.home", state: "cloudy" },
  ],
};

export function callsContract(load: Load) {
  test("a call on an unavailable or missing entity succeeds, and reaches nothing", async () => {
    const { subject, call, commands, state } = await visit(load, HOME);
    await subject.unplug("light.lamp");
    for (const id of ["light.lamp", "light.missing"])
      expect(await call("light.turn_on", id)).toEqual({
        context: { id: expect.any(String), parent_id: null, user_id: expect.any(String) },
      });
    expect(await commands()).toEqual([]);
    const { state: shown, attributes } = await state("light.lamp");
    expect(shown).toBe("unavailable");
    expect(Object.keys(attributes).sort()).toEqual(
      "friendly_name max_color_temp_kelvin min_color_temp_kelvin supported_color_modes supported_features".split(
        " ",
      ),
    );
  });

  test("each kind of bad call has its own code", async () => {
    const { subject, refusal } = await visit(load, HOME);
    const answered = { return_response: true };
    expect(await refusal("media_player.volume_set", "media_player.radio", { volume_level: 0.2 })).toBe(
      "service_validation_error",
    );
    expect(await refusal("light.explode", "light.lamp")).toBe("not_found");
    expect(await refusal("light.turn_on", undefined)).toBe("invalid_format");
    expect(await refusal("light.turn_on", "Desk lamp")).toBe("invalid_format");
    expect(await refusal("light.turn_on", "light.lamp", {}, answered)).toBe("service_validation_error");
    expect(await refusal("weather.get_forecasts", "weather.home", { type: "daily" })).toBe(
      "service_validation_error",
    );
    await subject.unplug("weather.home");
    expect(await refusal("weather.get_forecasts", "weather.home", { type: "daily" }, answered)).toBe(
      "home_assistant_error",
    );
  });

  test("an area, a floor or a label stands for its able, ordinary entities", async () => {
    const { call, commands } = await visit(load, HOME);
    for (const target of [{ area_id: "den" }, { floor_id: "ground_floor" }, { label_id: "night_time" }])
      await call("light.turn_on", undefined, target);
    await call("media_player.volume_set", undefined, { area_id: "den", volume_level: 0.2 });
    await call("homeassistant.turn_off", "switch.heater");
    const lit = ["light.lamp", "turn_on", {}];
    expect(await commands()).toEqual([lit, lit, lit, ["switch.heater", "turn_off", {}]]);
  });

  test("the state event comes before the result, and none comes if nothing changes", async () => {
    const { client, call } = await visit(load, HOME);
    const changes = await client.subscribe({ type: "subscribe_events", event_type: "state_changed" });
    const from = client.received.length;
    const { context } = await call("light.turn_on", "light.lamp", { brightness: 90 });
    await call("light.turn_on", "light.lamp", { brightness: 90 });
    expect(client.received.slice(from).map(({ type }) => type)).toEqual(["event", "result", "result"]);
    expect(changes.events()).toMatchObject([
      {
        context,
        data: { entity_id: "light.lamp", old_state: { state: "off" }, new_state: { state: "on", context } },
      },
    ]);
  });

  test("an admin hears of each call", async () => {
    const { client, call } = await visit(load, HOME);
    const calls = await client.subscribe({ type: "subscribe_events", event_type: "call_service" });
    const { context } = await call("light.turn_on", "light.lamp", { brightness_pct: 5 });
    expect(await calls.first()).toMatchObject({
      context,
      data: {
        domain: "light",
        service: "turn_on",
        service_data: { brightness_pct: 5, entity_id: ["light.lamp"] },
      },
    });
  });

  test("a change by hand carries the last call's context for five seconds", async () => {
    const { subject, call, state } = await visit(load, HOME);
    const { context } = await call("light.turn_on", "light.lamp");
    await subject.wait(1000);
    await subject.byHand("light.lamp", { attributes: { brightness: 10 } });
    expect((await state("light.lamp")).context).toEqual(context);
    await subject.wait(5000);
    await subject.byHand("light.lamp", { state: "off" });
    const later = (await state("light.lamp")).context;
    expect(later.id).not.toBe(context.id);
    expect(later.user_id).toBeNull();
  });

  test("services are described with their fields, targets and responses", async () => {
    const fields = { minutes: { required: true, selector: { number: { min: 1, max: 60 } } } };
    const entities = [
      { entity_id: "script.water", name: "Water the garden", description: "Runs the sprinkler.", fields },
    ];
    const services = await (await visit(load, { entities })).client.command({ type: "get_services" });
    expect(services.media_player.volume_set).toMatchObject({
      fields: { volume_level: { required: true, selector: { number: { min: 0, max: 1 } } } },
      target: { entity: [{ domain: ["media_player"], supported_features: [4] }] },
    });
    expect(services.weather.get_forecasts.response).toEqual({ optional: false });
    expect(services.weather.get_forecasts.fields.type.selector.select.options.toSorted()).toEqual([
      "daily",
      "hourly",
      "twice_daily",
    ]);
    expect(services.script.water).toMatchObject({
      name: "Water the garden",
      description: "Runs the sprinkler.",
      fields,
    });
    expect(services.persistent_notification.create.target).toBeUndefined();
    expect(services.persistent_notification.create.fields.message.required).toBe(true);
  });
}
