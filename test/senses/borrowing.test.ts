import { CUE_GROUP_META } from "@homie/mcp";
import { expect, test } from "vitest";
import { HUB } from "#test/screens/home.js";
import { startScreens } from "#test/screens/rig.js";
import { lamp, litLamp, speaker } from "#test/timeline/stage.js";
import { AGENT, cover, DIFFUSER, den, FAN, LOAN, RANGE, thermostat } from "./devices.js";

const SECOND = { id: "second", borrows: true };
const warm = (temperature: number) => ({ action: "set_temperature", temperature });

async function cooled() {
  const set = await den([thermostat()]);
  await set.act("climate.den", { action: "set_hvac_mode", hvac_mode: "cool" }, LOAN);
  await set.act("climate.den", warm(21), LOAN);
  await set.wait(60);
  return set;
}

const setting = ({ state, shows }: Pick<Awaited<ReturnType<typeof den>>, "state" | "shows">) =>
  `${state("climate.den")} ${String(shows("climate.den").temperature)}`;

test("a stop puts back what was borrowed, and leaves what was not", async () => {
  const set = await den([
    thermostat(),
    FAN,
    cover("blind", "blind"),
    DIFFUSER,
    litLamp("a", 40),
    lamp("b"),
    lamp("kept"),
  ]);
  const { act, call, state, shows, level } = set;
  await act("climate.den", { action: "set_hvac_mode", hvac_mode: "cool" }, LOAN);
  await act("climate.den", warm(21), LOAN);
  await act("fan.den", { action: "set_speed", speed: 50 }, LOAN);
  await act("fan.den", { action: "oscillate", oscillating: true }, LOAN);
  await act("cover.blind", { action: "close" }, LOAN);
  await act(DIFFUSER.entity_id, { action: "diffuse" }, LOAN);
  for (const light of ["light.a", "light.b"])
    await call("set_light", { light, brightness: 100 }, { group: LOAN });
  await call("set_light", { light: "light.kept", brightness: 100 }, { group: { id: LOAN.id } });
  await set.wait(60);
  expect([setting(set), ...["fan.den", "cover.blind", DIFFUSER.entity_id].map(state)]).toEqual([
    "cool 21",
    "on",
    "closed",
    "on",
  ]);

  await set.stop();
  await set.wait(60);
  expect([setting(set), state("fan.den"), state(DIFFUSER.entity_id)]).toEqual(["heat 19", "off", "off"]);
  expect([shows("fan.den").oscillating, shows("cover.blind").current_position]).toEqual([false, 70]);
  expect(["a", "b", "kept"].map((name) => Math.round(level(name)))).toEqual([40, 0, 100]);
});

test("a speaker is silenced before its volume goes back, and a lamp in an effect goes back too", async () => {
  const player = speaker({ state: "idle", attributes: { volume_level: 0.6 }, playlists: ["Dinner Jazz"] });
  const { call, stop, wait, sent, house, level } = await den([player, lamp("a")]);
  await call(
    "play_playlist",
    { speaker: player.entity_id, playlist: "Dinner Jazz", volume: 20 },
    { group: LOAN },
  );
  await call("play_effect", { light: "light.a", effect: "pulse", duration: 60 }, { group: LOAN });
  await wait(20);
  expect([house.physical(player.entity_id).playing, level("a") > 0]).toEqual([true, true]);
  await stop();
  await wait(20);
  expect(house.physical(player.entity_id)).toMatchObject({ playing: false, volume: 60 });
  expect([sent(player.entity_id).at(-1)?.service, level("a")]).toEqual(["volume_set", 0]);
});

test("a range goes back, unless someone has moved it", async () => {
  const { act, stop, wait, shows, house } = await den([thermostat(RANGE, "heat_cool")]);
  const range = () => [shows("climate.den").target_temp_low, shows("climate.den").target_temp_high];
  await act("climate.den", { action: "change_temperature", by: "-2 C" }, LOAN);
  expect(range()).toEqual([17, 22]);
  await stop();
  expect(range()).toEqual([19, 24]);

  await act("climate.den", { action: "change_temperature", by: "-2 C" }, SECOND);
  await wait(60);
  house.byHand("climate.den", { attributes: { target_temp_low: 20 } });
  await wait(1);
  await stop(SECOND.id);
  expect(range()).toEqual([20, 22]);
});

test("a change by hand, or by the owner's own order, is kept", async () => {
  const [byHand, byOrder] = [await cooled(), await cooled()];
  byHand.house.byHand("climate.den", { attributes: { temperature: 23 } });
  await byHand.wait(1);
  await byOrder.act("climate.den", warm(23));
  for (const set of [byHand, byOrder]) await set.stop();
  expect([byHand, byOrder].map(setting)).toEqual(["cool 23", "cool 23"]);
});

test("a mode that the run set does not pass for a hand after a restart", async () => {
  const first = await den([thermostat()]);
  await first.act("climate.den", { action: "set_hvac_mode", hvac_mode: "cool" }, LOAN);
  const set = await first.restart(() => first.clock.jump(3 * 86_400_000));
  await set.stop();
  expect(setting(set)).toBe("heat 19");
});

test.each([
  ["nobody", undefined, "heat 19"],
  ["someone", 23, "cool 23"],
])(
  "stopped while Home Assistant restarts, and touched by %s meanwhile, across a restart of Homie",
  async (_, temperature, expected) => {
    for (const restarts of [false, true]) {
      const first = await cooled();
      first.house.restart({ downMs: 120_000 });
      await first.wait(10);
      await first.stop();
      if (temperature) first.house.byHand("climate.den", { attributes: { temperature } });
      const set = restarts ? await first.restart(() => first.wait(200)) : first;
      await set.wait(200);
      expect(setting(set)).toBe(expected);
    }
  },
);

test("a device that is offline or refuses at the stop is put back later", async () => {
  const [offline, refusing] = [await cooled(), await cooled()];
  offline.house.unplug("climate.den");
  const mend = refusing.house.failCalls("climate.den");
  for (const set of [offline, refusing]) {
    await set.wait(1);
    await set.stop();
    await set.wait(30);
  }
  offline.house.plugIn("climate.den");
  mend();
  for (const set of [offline, refusing]) await set.wait(90);
  expect([offline, refusing].map(setting)).toEqual(["heat 19", "heat 19"]);
});

test.each(["before", "while", "after"])(
  "the first run stops %s the second starts, and in the end all is as it was",
  async (when) => {
    const set = await cooled();
    if (when === "while") set.house.slowCalls("climate.den", 3000);
    if (when !== "after") await set.stop();
    await set.act("climate.den", warm(17), SECOND);
    await set.wait(20);
    if (when === "after") await set.stop();
    await set.wait(20);
    expect(set.shows("climate.den").temperature).toBe(17);
    await set.stop(SECOND.id);
    await set.wait(20);
    expect(setting(set)).toBe("heat 19");
  },
);

test("a run that interrupts another gives a lamp back as that one had it", async () => {
  const { call, stop, wait, level } = await den([lamp("a")]);
  const light = async (brightness: number, group: typeof LOAN) => {
    await call("set_light", { light: "light.a", brightness }, { group, caller: AGENT });
    await wait(5);
  };
  await light(40, LOAN);
  await light(100, SECOND);
  await light(0, SECOND);
  await stop(SECOND.id);
  await wait(5);
  expect(Math.round(level("a"))).toBe(40);
  await stop();
  expect(level("a")).toBe(0);
});

test.each([
  ["goes off again", undefined, "off"],
  [
    "stays on for someone's film",
    { state: "playing", attributes: { app_id: "CA5E8412", app_name: "Netflix" } },
    "playing",
  ],
])("a borrowed screen that was off %s", async (_, change, expected) => {
  const { bridge, house, clock } = await startScreens();
  const call = { caller: AGENT, meta: { [CUE_GROUP_META]: LOAN }, signal: new AbortController().signal };
  await clock.until(bridge.toolbox.call("display_weather", { screen: "bedroom" }, call));
  await clock.advance(20_000);
  expect(house.state(HUB).state).not.toBe("off");
  if (change) house.byHand(HUB, change);
  await clock.advance(1000);
  await clock.until(bridge.timeline.stopGroup(LOAN.id));
  await clock.advance(20_000);
  expect(house.state(HUB).state).toBe(expected);
});

test("a borrowed speaker that was off stays on for someone's own music", async () => {
  const player = speaker({ state: "off", playlists: ["Dinner Jazz"] });
  const { call, stop, wait, house, state } = await den([player]);
  await call("play_playlist", { speaker: player.entity_id, playlist: "Dinner Jazz" }, { group: LOAN });
  await wait(30);
  house.byHand(player.entity_id, { attributes: { media_content_id: "radio://news", media_title: "News" } });
  await wait(30);
  await stop();
  await wait(10);
  expect(state(player.entity_id)).toBe("playing");
});
