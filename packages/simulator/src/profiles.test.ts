import { expect, test } from "vitest";
import { fakeClock } from "#test/support/fake-clock.js";
import { type EntityFile, House, PROFILE_NAMES, profileNamed } from "./index.js";

const ID = "light.lamp";
const lit = (brightness: number) => ({ state: "on", attributes: { brightness } });

function lampWith(profile?: string, details: Partial<EntityFile> = {}, others: EntityFile[] = []) {
  const clock = fakeClock();
  const house = new House({ home: { entities: [{ entity_id: ID, profile, ...details }, ...others] }, clock });
  const reported: unknown[] = [];
  house.hub.states.onChange(({ new_state: state }) => reported.push(state?.attributes.brightness));
  const call =
    (service: string) =>
    (data = {}) =>
      clock.until(house.automation("light", service, { entity_id: ID, ...data }));
  const percent = () => Math.round(house.physical(ID).brightness ?? Number.NaN);
  return { clock, house, reported, percent, on: call("turn_on"), off: call("turn_off") };
}

test.each(PROFILE_NAMES)("%s names its platform and maker, and obeys in the end", async (name) => {
  const { domain, platform, manufacturer } = profileNamed(name);
  const id = `${domain}.thing`;
  const clock = fakeClock();
  const house = new House({ home: { entities: [{ entity_id: id, profile: name, state: "off" }] }, clock });
  expect([platform, manufacturer]).toEqual([expect.any(String), expect.any(String)]);
  expect(house.hub.home.devices.get("thing")).toMatchObject({ manufacturer });
  await clock.until(house.automation("homeassistant", "turn_on", { entity_id: id }));
  await clock.advance(60_000);
  expect([house.physical(id).on, house.state(id).state === "off", clock.pendingTimers()]).toEqual([
    true,
    false,
    0,
  ]);
});

test.each([
  [undefined, 50],
  ["hue", 50],
  ["wled", 100],
  ["matter", 100],
  ["wiz", 100],
])("half-way through a long fade, %s is at %i percent", async (profile, percent) => {
  const lamp = lampWith(profile);
  await lamp.on({ brightness: 255, transition: 600 });
  await lamp.clock.advance(300_000);
  expect([lamp.percent(), lamp.house.state(ID).attributes.brightness]).toEqual([percent, 255]);
});

test("a hand stops a fade where it is", async () => {
  const { clock, house, on, percent } = lampWith();
  await on({ brightness: 255, transition: 100 });
  await clock.advance(40_000);
  house.byHand(ID, { attributes: { rgb_color: [0, 0, 255] } });
  await clock.advance(60_000);
  expect([percent(), house.physical(ID).color]).toEqual([40, { rgb: [0, 0, 255] }]);
});

test("a Hue bridge lets ten commands a second through, and the rest later", async () => {
  const entities = Array.from({ length: 15 }, (_, n) => ({ entity_id: `light.hue_${n}`, profile: "hue" }));
  const clock = fakeClock();
  const house = new House({ home: { entities }, clock });
  const startMs = clock.now();
  await clock.until(house.automation("light", "turn_on", { entity_id: "all" }));
  expect(house.commands.map(({ at }) => at - startMs)).toEqual([
    ...Array(10).fill(0),
    ...Array(5).fill(1500),
  ]);
  expect(house.overloads.length).toBeGreaterThan(0);
});

test("a Zigbee network refuses a ninth broadcast; a Govee cloud lamp goes away after an eleventh call", async () => {
  const group = lampWith("zigbee_group");
  for (let n = 0; n < 8; n++) await group.on();
  await expect(group.on()).rejects.toThrow("busy");
  const cloud = lampWith("govee_cloud");
  for (let n = 0; n < 11; n++) await cloud.on();
  expect(cloud.house.state(ID).state).toBe("unavailable");
  await cloud.clock.advance(60_000);
  expect(cloud.house.state(ID).state).toBe("on");
});

test.each([
  ["z2m", [200, expect.any(Number), expect.any(Number), 200]],
  ["zha", [200]],
  ["ikea_white", [200]],
  ["lifx", [200]],
  ["polled", [125, 150, 175, 200]],
])("%s reports a fade in its own way", async (profile, levels) => {
  const { clock, on, reported } = lampWith(profile, lit(100));
  await on({ brightness: 200, transition: 40 });
  await clock.advance(30_000);
  expect(reported.includes(200)).toBe(profile === "z2m" || profile === "zha");
  await clock.advance(30_000);
  expect(reported).toEqual(levels);
});

test("ZHA hides a change by hand until the fade would have ended", async () => {
  const { clock, house, on, reported } = lampWith("zha", lit(100));
  await on({ brightness: 200, transition: 10 });
  house.byHand(ID, lit(5));
  await clock.advance(12_000);
  expect(reported).toEqual([200]);
  await clock.advance(250);
  expect(reported).toEqual([200, 5]);
});

test("IKEA jumps in brightness when a colour comes with it, and ignores off while the colour fades", async () => {
  const { clock, house, on, off, percent } = lampWith("ikea", lit(26));
  await on({ brightness: 255, color_temp_kelvin: 4000, transition: 10 });
  expect(percent()).toBe(100);
  await off();
  expect([house.state(ID).state, percent()]).toEqual(["off", 100]);
  await clock.advance(10_000);
  expect(house.state(ID).state).toBe("on");
  await off({ transition: 1 });
  await off({ transition: 1 });
  expect(house.state(ID).state).toBe("on");
});

test.each([
  ["wiz", 3, 10, 26],
  ["wiz_hidden_floor", 3, 10, 3],
  ["govee", 2, 0, null],
  ["tuya_old", 26, 0, null],
])(
  "%s, asked for level %i, shines at %i percent and reports %s",
  async (profile, brightness, shines, reports) => {
    const { clock, house, on, percent } = lampWith(profile, lit(200));
    await on({ brightness });
    await clock.advance(2000);
    expect([percent(), house.state(ID).attributes.brightness]).toEqual([shines, reports]);
  },
);

test("from dark, one lamp starts at its last level and another in its last colour", async () => {
  const flashing = lampWith("last_level");
  await flashing.on({ brightness: 3, transition: 5 });
  expect(flashing.percent()).toBe(100);
  const zha = lampWith("zha");
  await zha.on({ color_temp_kelvin: 6000, transition: 5 });
  expect(zha.house.physical(ID).color).toEqual({ kelvin: 2700 });
});

test("Sengled comes back on after being switched off mid-fade; Zigbee2MQTT forgets its level", async () => {
  const sengled = lampWith("sengled");
  await sengled.on({ brightness: 255, transition: 60 });
  await sengled.off();
  await sengled.clock.advance(10_000);
  expect(sengled.percent()).toBe(100);
  const z2m = lampWith("z2m", lit(200));
  await z2m.off({ transition: 2 });
  await z2m.clock.advance(3000);
  z2m.house.byHand(ID, { state: "on" });
  expect(z2m.house.physical(ID).brightness).toBeLessThan(1);
});

test("a slow lamp's report has lost the call's context", async () => {
  const { clock, house, on } = lampWith("slow");
  const contexts: string[] = [];
  house.hub.bus.listen("*", ({ context }) => contexts.push(context.id));
  await on();
  await clock.advance(7000);
  expect(new Set(contexts).size).toBe(2);
});

test.each([
  ["speaker_reads_low", 0.4, 40, 0.39],
  ["speaker_truncates", 0.29, 28, 0.28],
  ["echo", 0.18, 17, 0.17],
])("%s, set to %d, plays at %i percent and reports %d", async (profile, level, plays, reports) => {
  const clock = fakeClock();
  const id = "media_player.speaker";
  const house = new House({ home: { entities: [{ entity_id: id, profile }] }, clock });
  await house.automation("media_player", "volume_set", { entity_id: id, volume_level: level });
  await clock.advance(1000);
  expect([house.physical(id).volume, house.state(id).attributes.volume_level]).toEqual([plays, reports]);
});

test("Adaptive Lighting takes a lamp over unless it is marked as under manual control", async () => {
  const control = {
    entity_id: "switch.adaptive",
    platform: "adaptive_lighting",
    state: "on",
    options: { lights: [ID] },
  };
  const { clock, house, on, off, percent } = lampWith(undefined, {}, [control]);
  const mark = (manual: boolean) =>
    house.automation("adaptive_lighting", "set_manual_control", { lights: [ID], manual_control: manual });
  await on({ brightness_pct: 5 });
  expect(percent()).toBe(100);
  await off();
  await mark(true);
  await on({ brightness_pct: 5 });
  await clock.advance(200_000);
  expect([percent(), house.state(control.entity_id).attributes.manual_control]).toEqual([5, [ID]]);
  await mark(false);
  expect(percent()).toBe(100);
});
