import { expect, test } from "vitest";
import { type Load, visit } from "./subject.js";

export function questionsContract(load: Load) {
  test("a forecast is dated, and only of the kinds that the entity has", async () => {
    const forecast = [{ condition: "rainy", temperature: 9, templow: 4 }];
    const { ask, refusal } = await visit(load, {
      entities: [{ entity_id: "weather.home", state: "cloudy", forecast }],
    });
    expect(await ask("weather.get_forecasts", "weather.home", { type: "daily" })).toEqual({
      forecast: [{ ...forecast[0], datetime: expect.stringMatching(/T12:00:00\+00:00$/) }],
    });
    expect((await ask("weather.get_forecasts", "weather.home", { type: "hourly" })).forecast).toHaveLength(
      24,
    );
    expect(
      await refusal(
        "weather.get_forecasts",
        "weather.home",
        { type: "twice_daily" },
        { return_response: true },
      ),
    ).toBe("service_validation_error");
  });

  test("a calendar gives local times, bare dates for a whole day, and what is under way", async () => {
    const events = [
      { summary: "Holiday", start: "2030-07-01" },
      { summary: "Dentist", start: "2030-07-01T09:00", end: "2030-07-01T10:00", location: "High Street" },
      { summary: "Breakfast", start: "07:00", end: "07:30" },
      { summary: "Dinner", start: "19:00" },
    ];
    const { ask, refusal } = await visit(load, {
      time_zone: "Europe/Berlin",
      entities: [{ entity_id: "calendar.family", events }],
    });
    const span = { start_date_time: "2030-07-01 09:30:00", duration: { hours: 12 } };
    expect((await ask("calendar.get_events", "calendar.family", span)).events).toEqual([
      { summary: "Holiday", start: "2030-07-01", end: "2030-07-02" },
      {
        summary: "Dentist",
        start: "2030-07-01T09:00:00+02:00",
        end: "2030-07-01T10:00:00+02:00",
        location: "High Street",
      },
      { summary: "Dinner", start: "2030-07-01T19:00:00+02:00", end: "2030-07-01T20:00:00+02:00" },
    ]);
    expect(await refusal("calendar.get_events", "calendar.family", {}, { return_response: true })).toBe(
      "invalid_format",
    );
  });

  test("a to-do list counts what is left, and finds items by their words", async () => {
    const id = "todo.shopping";
    const { ask, call, refusal, state } = await visit(load, {
      entities: [{ entity_id: id, items: ["Milk", "Tea"] }],
    });
    await call("todo.add_item", id, { item: "Eggs" });
    await call("todo.update_item", id, { item: "Milk", status: "completed" });
    await call("todo.remove_item", id, { item: "Tea" });
    expect((await state(id)).state).toBe("1");
    expect((await ask("todo.get_items", id)).items).toEqual([
      { summary: "Milk", uid: expect.any(String), status: "completed" },
      { summary: "Eggs", uid: expect.any(String), status: "needs_action" },
    ]);
    expect(await refusal("todo.remove_item", id, { item: "Caviar" })).toBe("service_validation_error");
  });

  test("a player's library is browsed a level at a time, and searched", async () => {
    const entity_id = "media_player.radio";
    const entities = [
      { entity_id, playlists: ["Dinner Jazz", "Rain"] },
      { entity_id: "media_player.bare", attributes: { supported_features: 0 } },
    ];
    const { client, ask } = await visit(load, { entities });
    const root = await client.command({ type: "media_player/browse_media", entity_id });
    expect(root.children).toMatchObject([{ title: "Playlists", can_expand: true, can_play: false }]);
    expect(root.children[0].children).toBeUndefined();
    const { media_content_id, media_content_type } = root.children[0];
    const jazz = {
      title: "Dinner Jazz",
      media_class: "playlist",
      media_content_id: "library://playlist/dinner_jazz",
      can_play: true,
    };
    const folder = await ask("media_player.browse_media", entity_id, {
      media_content_id,
      media_content_type,
    });
    expect(folder.children).toMatchObject([jazz, { title: "Rain" }]);
    expect(
      await client.command({ type: "media_player/search_media", entity_id, search_query: "jazz" }),
    ).toMatchObject({ result: [jazz] });
    expect(await ask("media_player.search_media", entity_id, { search_query: "polka" })).toMatchObject({
      result: [],
    });
    expect(
      (await client.send({ type: "media_player/browse_media", entity_id: "media_player.bare" })).error.code,
    ).toBe("not_supported");
  });

  test("history starts with the state at its start, and leaves out an entity that has none", async () => {
    const id = "sensor.kiln";
    const { client, subject } = await visit(load, { entities: [{ entity_id: id, state: "20" }] });
    await subject.wait(20);
    const startMs = subject.now();
    for (const change of [{ state: "21" }, { attributes: { door: "open" } }, { state: "22" }]) {
      await subject.wait(5);
      await subject.byHand(id, change);
    }
    const read = (options: object) => () =>
      client.command({
        type: "history/history_during_period",
        start_time: new Date(startMs).toISOString(),
        entity_ids: [id, "sensor.missing"],
        ...options,
      });
    const lu = expect.any(Number);
    const patiently = { timeout: 20_000 };
    await expect.poll(read({ minimal_response: true, no_attributes: true }), patiently).toEqual({
      [id]: [
        { s: "20", lu: expect.closeTo(startMs / 1000, 2) },
        { s: "21", lu },
        { s: "22", lu },
      ],
    });
    await expect.poll(read({ significant_changes_only: false }), patiently).toMatchObject({
      [id]: [
        { s: "20" },
        { s: "21" },
        { s: "21", a: { door: "open" } },
        { s: "22", a: { friendly_name: "Kiln" } },
      ],
    });
  });
}
