import { expect, test } from "vitest";
import { callRequest, litLamp, stage } from "./stage.js";

const EFFECTS = ["flicker", "pulse", "breathe", "color_cycle", "lightning", "celebration"];

/** The most times in any second that the brightest lamp of the room rose by a tenth or more. */
function mostFlashes(
  commands: { at: number; entityId: string; service: string; data: Record<string, unknown> }[],
) {
  const levels = new Map<string, number>();
  const rises: number[] = [];
  let [extreme, isRising] = [0, false];
  for (const { at, entityId, service, data } of commands) {
    levels.set(
      entityId,
      service === "turn_off" ? 0 : Number(data.brightness ?? (levels.get(entityId) || 255)),
    );
    const light = Math.max(...levels.values());
    if (isRising ? light > extreme : light < extreme) extreme = light;
    else if (Math.abs(light - extreme) >= 25.5) {
      [extreme, isRising] = [light, !isRising];
      if (isRising) rises.push(at);
    }
  }
  return Math.max(...rises.map((start) => rises.filter((at) => at >= start && at <= start + 1000).length));
}

test.each(EFFECTS)("%s moves the lamps, and returns them to where they were", async (effect) => {
  const { call, wait, house, sent, told } = await stage([
    litLamp("a", 40),
    litLamp("b", 40, { profile: "wiz" }),
  ]);
  const before = ["light.a", "light.b"].map((id) => house.physical(id));
  await call("play_effect", { light: "bedroom", effect, duration: 12 });
  await wait(13);
  expect(Math.min(sent("light.a").length, sent("light.b").length)).toBeGreaterThan(4);
  expect(mostFlashes(house.commands)).toBeLessThanOrEqual(3);
  expect(["light.a", "light.b"].map((id) => house.physical(id))).toEqual(before);
  expect(told("cue_ended")).toHaveLength(2);
});

test("a ramp goes on beneath an effect with a duration", async () => {
  const { call, fade, wait, level } = await stage([litLamp("a", 10)]);
  await fade("light.a", 90, 0, 200);
  await wait(70);
  await call("play_effect", { light: "light.a", effect: "celebration", duration: 10 });
  await wait(30);
  expect(Math.abs(level("a") - 40)).toBeLessThan(1);
});

test("a lamp's own effect plays if it is on the allow-list, and ends with its cue", async () => {
  const { call, play, wait, house, told } = await stage([litLamp("a", 40, { profile: "wled" })]);
  const { data } = await call("play_effect", { light: "light.a", effect: "candle" });
  await wait(60);
  expect(house.state("light.a").attributes.effect).toBe("Candle");
  await call("cancel_cues", { cue_ids: [data.cue_id] });
  await wait(1);
  expect([house.state("light.a").attributes.effect, told("device_released")]).toEqual(["Solid", []]);
  await expect(play([callRequest("light.a", "turn_on", { data: { effect: "Strobe" } })])).rejects.toThrow(
    "may flash",
  );
});

type Stage = Awaited<ReturnType<typeof stage>>;
const beats = Array.from({ length: 100 }, (_, beat) => beat);
const STROBES: Record<string, (set: Stage) => Promise<unknown>> = {
  "a sequence": ({ call }) =>
    call("play_sequence", {
      keyframes: beats.map((beat) => ({ target: "bedroom", at: beat / 20, brightness: beat % 2 ? 100 : 0 })),
    }),
  "lamps that take turns": ({ call }) =>
    call("play_sequence", {
      keyframes: beats.map((beat) => ({
        target: beat % 4 < 2 ? "light.a" : "light.b",
        at: beat / 12,
        brightness: beat % 2 ? 1 : 100,
      })),
    }),
  "rapid direct calls": async ({ call }) => {
    for (const beat of beats.slice(0, 30))
      await call("set_light", { light: "bedroom", brightness: beat % 2 ? 100 : 5 });
  },
  "small steps": async ({ call }) => {
    for (const beat of beats)
      await call("set_light", { light: "light.a", brightness: 50 + 8 * Math.abs((beat % 6) - 3) });
  },
  toggles: ({ play }) =>
    play(
      beats
        .slice(0, 40)
        .map((beat) => callRequest("light.a", "toggle", { delay: beat / 20, repeatable: false })),
    ),
  "a sped-up effect": ({ call }) =>
    call("play_effect", { light: "bedroom", effect: "celebration" }, { group: { id: "run", speed: 60 } }),
};

test.each(Object.keys(STROBES))("%s cannot flash a room more than three times a second", async (route) => {
  const set = await stage([litLamp("a", 1), litLamp("b", 1)]);
  await STROBES[route]!(set);
  await set.wait(15);
  expect(set.house.commands.length).toBeGreaterThan(12);
  expect(mostFlashes(set.house.commands)).toBeLessThanOrEqual(3);
});

test("a lamp's own flash and a screen's changes share the room's three, and another room has its own", async () => {
  const screen = { entity_id: "media_player.tv", area: "bedroom" };
  const { play, call, timeline, clock } = await stage([
    litLamp("a", 50),
    litLamp("b", 50, { area: "hall" }),
    screen,
  ]);
  const startedAt = clock.now();
  await play([callRequest("light.a", "turn_on", { data: { flash: "short" }, repeatable: false })]);
  await clock.advance(100);
  await clock.until(timeline.countFlash("media_player.tv"));
  await clock.until(timeline.countFlash("media_player.tv"));
  await call("set_light", { light: "hall", brightness: 100 });
  expect(clock.now() - startedAt).toBe(100);
  await clock.until(timeline.countFlash("media_player.tv"));
  expect(clock.now() - startedAt).toBeGreaterThan(1000);
});
