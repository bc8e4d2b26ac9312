import type { Caller } from "@homie/core";
import { expect, test } from "vitest";
import { AGENT, cover, den, FAN, LOAN, thermostat } from "./devices.js";

const to = (temperature: string) => ({ action: "change_temperature", to: temperature });
const by = (difference: string) => ({ action: "change_temperature", by: difference });
const AMERICAN = { temperature: 66, min_temp: 45, max_temp: 95 };

test.each([
  [{}, to("20 C"), 20],
  [{}, to("68°f"), 20],
  [{}, to("20,5"), 20.5],
  [{}, by("−1.5 °C"), 17.5],
  [AMERICAN, to("20 C"), 68],
  [AMERICAN, by("+2 C"), 70],
  [AMERICAN, to("30 C"), 71],
  [{ temperature: 25 }, by("3 C"), 26],
  [{ temperature: 10 }, to("20 C"), 13],
  [{ temperature: 10 }, by("-2 C"), 10],
])("a run that finds %o and asks %o gets %d, however often it asks", async (found, args, expected) => {
  const { act, shows } = await den([thermostat(found)]);
  for (let times = 0; times < 3; times++) {
    expect((await act("climate.den", args, LOAN)).isError).toBeUndefined();
    expect(shows("climate.den").temperature).toBe(expected);
  }
});

test("every tool is held to the owner's bounds, and says so", async () => {
  const { act, call, wait, shows } = await den(
    [thermostat(), FAN],
    "climate: {largest_step: 2 F, max_fan_speed: 70}",
  );
  const result = await act("climate.den", { action: "set_temperature", temperature: 30 }, LOAN);
  expect(result.text).toMatch(/^Done.*held at 20 °C/);
  await call(
    "ramp_level",
    { target: "climate.den", level: "temperature", to: 8, duration: 60 },
    { group: LOAN, caller: AGENT },
  );
  await act("fan.den", { action: "set_speed", speed: 100, delay: 10 }, LOAN);
  await wait(70);
  expect([shows("climate.den").temperature, shows("fan.den").percentage]).toEqual([18, 50]);
  expect((await act("fan.den", { action: "set_preset_mode", preset_mode: "turbo" }, LOAN)).text).toContain(
    "out_of_bounds",
  );
});

test("the owner is not bound, and an outside agent is held to the range", async () => {
  const { act, shows } = await den([thermostat()]);
  const client: Caller = { name: "desktop", kind: "client", scope: {} };
  for (const caller of [client, { ...AGENT, actsFor: "desktop" }])
    expect((await act("climate.den", to("30 C"), undefined, caller)).text).toMatch(
      /out_of_bounds.*16 to 26 °C/,
    );
  await act("climate.den", to("25 C"), undefined, client);
  expect(shows("climate.den").temperature).toBe(25);
  await act("climate.den", to("30 C"), undefined, AGENT);
  expect(shows("climate.den").temperature).toBe(30);
  await act("climate.den", to("8 C"));
  expect(shows("climate.den").temperature).toBe(8);
});

test("only what keeps out light can be borrowed, in a group too", async () => {
  const ways = [
    ...["door", "gate", "garage", "window"].map((kind) => cover(kind, kind)),
    cover("side"),
    cover("garage_roller", "shutter"),
    cover("pool_cover", "shade"),
  ];
  const blinds = [cover("a", "curtain"), cover("door_blind")];
  const group = { ...cover("all", "blind"), members: ["cover.a", "cover.window"] };
  const { act, house } = await den([...ways, ...blinds, group]);
  for (const { entity_id: id } of [...ways, group])
    expect((await act(id, { action: "close" }, LOAN)).text).toContain("out_of_bounds");
  for (const { entity_id: id } of blinds) await act(id, { action: "close" }, LOAN);
  expect(house.commands.map(({ entityId }) => entityId)).toEqual(["cover.a", "cover.door_blind"]);
});

test("a run leaves a thermostat that is not a room's, and a direct order reaches it", async () => {
  const cooler = { ...thermostat({ temperature: 12, min_temp: 5, max_temp: 18 }), name: "Weinschrank" };
  const { act, house } = await den([cooler]);
  expect((await act("climate.den", to("16 C"), LOAN)).text).toContain("not a room's thermostat");
  expect(house.commands).toEqual([]);
  await act("climate.den", to("16 C"));
  expect(house.state("climate.den").attributes.temperature).toBe(16);
});

test.each([
  [to("warm"), "not a temperature"],
  [to("20 F"), "say C or F"],
  [{ ...to("20"), by: "1" }, "either to"],
])("%o is refused", async (args, words) => {
  const { act, house } = await den([thermostat()]);
  expect((await act("climate.den", args)).text).toContain(words);
  expect(house.commands).toEqual([]);
});

test("bounds that cannot hold are refused in homie.yaml", async () => {
  await expect(den([], "climate: {lowest: 85}")).rejects.toThrow("above its highest");
});
