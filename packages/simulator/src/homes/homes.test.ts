import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeClock } from "#test/support/fake-clock.js";
import { tempDir } from "#test/support/temp-dir.js";
import { demoHome, type HomeFile, House, largeHome, readHomeFile } from "../index.js";

const build = (home: HomeFile) => new House({ home, clock: fakeClock() });

function read(text: string, name = "home.json") {
  const path = join(tempDir(), name);
  writeFileSync(path, text);
  return readHomeFile(path);
}

test("the demo house has 282 entities and one bedroom", () => {
  const house = build(demoHome());
  expect(house.hub.states.all()).toHaveLength(282);
  expect([...house.hub.home.areas.keys()].filter((id) => id.includes("bed"))).toEqual(["bedroom"]);
  expect(house.state("weather.home").state).toBe("cloudy");
  expect(house.state("calendar.family").attributes.start_time).toBe("2027-01-04 09:30:00");
});

test.each([1, 283, 5000])("a large home has exactly %i entities", (count) => {
  expect(build(largeHome(count)).hub.states.all()).toHaveLength(count);
});

test("JSON and YAML read alike", () => {
  const home = { entities: [{ entity_id: "light.a", state: "on", attributes: { "Odd Key": 1 } }] };
  expect(read(JSON.stringify(home))).toEqual(home);
  expect(
    read("entities:\n  - {entity_id: light.a, state: on, attributes: {Odd Key: 1}}", "home.yaml"),
  ).toEqual(home);
});

test.each([
  ["{", "as JSON"],
  ["{}", "no entities"],
  ['{"entities": [{"entity_id": "lamp"}]}', "looks like light.desk_lamp"],
  ['{"entities": [{"entity_id": "light.a", "aera": "den"}]}', "is not known"],
  [
    '{"areas": [{"id": "kitchen"}], "entities": [{"entity_id": "light.a", "area": "kichen"}]}',
    'Did you mean "kitchen"',
  ],
  ['{"time_zone": "Mars", "entities": [{"entity_id": "light.a"}]}', "IANA"],
  ['{"entities": [{"entity_id": "light.a"}, {"entity_id": "light.A"}]}', "Two entities"],
  ['{"entities": [{"entity_id": "light.a", "profile": "ikae"}]}', "no device profile"],
  ['{"entities": [{"entity_id": "switch.a", "profile": "hue"}]}', "is for a light"],
  [
    '{"entities": [{"entity_id": "light.a", "members": ["light.b"]}, {"entity_id": "light.b", "members": ["light.a"]}]}',
    "member of itself",
  ],
  [
    '{"entities": [{"entity_id": "calendar.a", "events": [{"summary": "Tea", "start": "teatime"}]}]}',
    "time of day",
  ],
])("%s is refused", (text, cause) => {
  expect(() => build(read(text))).toThrow(cause);
});

test("what no real entity could report is put right", () => {
  const house = build({
    entities: [
      {
        entity_id: "light.old",
        state: "on",
        attributes: { supported_features: 43, color_temp: 250, min_mireds: 153 },
      },
      { entity_id: "light.gone", state: "unavailable" },
      { entity_id: "sensor.Price per_kW", state: "3" },
      { entity_id: "scene.night", state: "scening" },
      { entity_id: "climate.hall", attributes: { temperature: 70 } },
    ],
  });
  const { attributes } = house.state("light.old");
  expect(attributes).toMatchObject({
    supported_color_modes: ["color_temp"],
    supported_features: 40,
    color_temp_kelvin: 4000,
  });
  expect(attributes).not.toHaveProperty("min_mireds");
  expect(["light.gone", "sensor.price_per_kw", "scene.night"].map((id) => house.state(id).state)).toEqual([
    "unavailable",
    "3",
    "unknown",
  ]);
  expect(house.state("climate.hall").attributes).toMatchObject({ temperature_unit: "°F", max_temp: 95 });
});

test("everything can be exposed, but for an entity that says otherwise", () => {
  const home = { entities: [{ entity_id: "lock.a" }, { entity_id: "lock.b", exposed: false }] };
  const house = new House({ home, clock: fakeClock(), expose: "all" });
  expect(["lock.a", "lock.b"].map((id) => house.entity(id).spec.exposed)).toEqual([true, false]);
});
