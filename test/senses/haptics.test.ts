import { silentLogger } from "@homie/core";
import { servesRoom } from "@homie/mcp";
import { expect, test } from "vitest";
import { AGENT, DIFFUSER, den, LOAN, PHONE } from "./devices.js";

const HOME = [
  PHONE,
  { entity_id: "notify.housemate", platform: "mobile_app" },
  { entity_id: "person.alex", state: "home" },
  DIFFUSER,
];
const LISTED = "haptics: {phones: {notify.mobile_app_pixel: {rooms: [Den], person: person.alex}}}";
const buzz = (pattern = "double", text?: string) => ({ action: "vibrate", pattern, text });

test("each pattern has its own channel, a caller's words are never the message, and nothing is called felt", async () => {
  const { act, sent, call } = await den(HOME, LISTED);
  expect((await call("find_tools", { query: "buzz my phone", category: "haptics" })).text).toContain(
    "phone__pixel",
  );
  expect((await act("phone.pixel", buzz("double", "command_dnd"))).text).toMatch(
    /^Pending.*no sign of whether/,
  );
  await act("phone.pixel", buzz("long"));
  const [first, second] = sent(PHONE.entity_id).map(({ data }) => data);
  expect(first).toMatchObject({
    title: "command_dnd",
    message: "From Homie",
    data: { vibrationPattern: "0, 150, 120, 150", channel: expect.stringContaining("double"), ttl: 0 },
  });
  expect(second).toMatchObject({
    data: { vibrationPattern: "0, 900", channel: expect.stringContaining("long") },
  });
});

test("an iPhone is said to play no pattern", async () => {
  const home = { entities: HOME, devices: [{ id: "pixel", manufacturer: "Apple" }] };
  const { act } = await den([], LISTED, { home });
  expect((await act("phone.pixel", buzz())).text).toContain("no pattern");
});

test("a phone that homie.yaml does not list, or that it denies, cannot be buzzed", async () => {
  const listed = await den(HOME, LISTED);
  const denied = await den(HOME, "", { config: `policy: {deny: {categories: [haptics]}}\n${LISTED}` });
  expect((await listed.act("phone.housemate", buzz())).isError).toBe(true);
  expect((await denied.act("phone.pixel", buzz())).isError).toBe(true);
  expect([...listed.house.commands, ...denied.house.commands]).toEqual([]);
});

test("it serves its rooms, and runs leave it alone while its person is away", async () => {
  const { act, bridge, house, wait, sent } = await den(HOME, "", { config: LISTED });
  const serves = (room: string) => servesRoom(bridge.home.entity("phone.pixel")!, room);
  const from = (room: string) => act("phone.pixel", buzz(), LOAN, { ...AGENT, scope: { rooms: [room] } });
  expect([serves("den"), serves("attic")]).toEqual([true, false]);
  expect([(await from("den")).isError, (await from("attic")).isError]).toEqual([undefined, true]);
  house.byHand("person.alex", { state: "not_home" });
  await wait(1);
  expect([serves("den"), (await from("den")).isError]).toEqual([false, true]);
  expect(sent(PHONE.entity_id)).toHaveLength(1);
});

test("quiet hours hold when a cue plays, but for a wake-up, and so does the rate", async () => {
  const { act, wait, clock, sent } = await den(HOME, LISTED);
  clock.jump(15 * 3_600_000 - 30_000);
  await act("phone.pixel", { ...buzz(), delay: 60 }, LOAN);
  await wait(70);
  expect((await act("phone.pixel", buzz())).text).toContain("quiet_hours");
  expect(sent(PHONE.entity_id)).toEqual([]);
  const results: { text: string }[] = [];
  for (let times = 0; times < 7; times++)
    results.push(await act("phone.pixel", buzz(), { id: "alarm", purpose: "wake_up" }));
  expect([sent(PHONE.entity_id).length, results[6]?.text]).toEqual([
    6,
    expect.stringContaining("rate_limit"),
  ]);
});

test("a misspelt phone is told of", async () => {
  const warnings: unknown[] = [];
  const logger = { ...silentLogger, warn: (text: unknown) => void warnings.push(text) };
  const { act } = await den(HOME, "haptics:\n  phones:\n    notify.mobile_app_pixle:\n", { logger });
  expect(warnings).toEqual([expect.stringContaining("mobile_app_pixel")]);
  expect((await act("phone.pixle", buzz())).text).toContain("Check its name");
});
