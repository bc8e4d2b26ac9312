import { expect, test } from "vitest";
import { type Load, visit } from "./subject.js";

const lamp = (name: string, modes: string[], more = {}) => ({
  entity_id: `light.${name}`,
  attributes: { supported_color_modes: modes, ...more },
});

const HOME = {
  entities: [
    lamp("white", ["color_temp"], { min_color_temp_kelvin: 2700, max_color_temp_kelvin: 5000 }),
    lamp("hs", ["color_temp", "hs"], { supported_features: 32 }),
    lamp("xy", ["xy"]),
    lamp("rgb", ["rgb"], { supported_features: 4, effect_list: ["candle"] }),
    lamp("rgbw", ["rgbw"]),
    lamp("dimmer", ["brightness"]),
    lamp("plain", ["onoff"]),
    { entity_id: "light.pair", members: ["light.hs", "light.dimmer"] },
  ],
};

const ORANGE = { rgb_color: [255, 120, 20] };

/** A lamp, what is sent, what reaches the lamp, and what its state then shows. */
const CONVERSIONS: [string, object, object, object][] = [
  ["white", { color_temp_kelvin: 1800 }, { color_temp_kelvin: 1800 }, { color_mode: "color_temp" }],
  ["white", ORANGE, { color_temp_kelvin: 2700 }, { color_temp_kelvin: 2700, rgb_color: [255, 167, 87] }],
  ["white", { rgb_color: [255, 220, 180] }, { color_temp_kelvin: 3474 }, {}],
  ["white", { transition: 5, effect: "candle", flash: "short" }, {}, {}],
  [
    "hs",
    { ...ORANGE, transition: 2.5 },
    { hs_color: [25.532, 92.157], transition: 2.5 },
    { ...ORANGE, color_mode: "hs", color_temp_kelvin: null, xy_color: [0.617, 0.364] },
  ],
  ["hs", { color_name: "blue" }, { hs_color: [240, 100] }, { rgb_color: [0, 0, 255] }],
  ["xy", ORANGE, { xy_color: [0.617, 0.364] }, { color_mode: "xy", rgb_color: [255, 122, 25] }],
  ["rgb", { color_temp_kelvin: 3000 }, { rgb_color: [255, 177, 110] }, { color_mode: "rgb" }],
  ["rgb", { effect: "candle" }, { effect: "candle" }, { effect: "candle" }],
  ["rgbw", ORANGE, { rgbw_color: [255, 109, 0, 22] }, { color_mode: "rgbw" }],
  [
    "dimmer",
    { ...ORANGE, brightness_pct: 1 },
    { brightness: 3 },
    { brightness: 3, color_mode: "brightness" },
  ],
  ["dimmer", { brightness_pct: 30 }, { brightness: 76 }, {}],
  ["dimmer", { brightness_pct: "50" }, { brightness: 128 }, {}],
  ["dimmer", { brightness_step_pct: 20 }, { brightness: 51 }, {}],
  ["plain", { brightness: 10 }, {}, { color_mode: "onoff" }],
];

export function lightsContract(load: Load) {
  test.each(CONVERSIONS)("the %s lamp is sent %j and gets %j", async (name, sent, received, attributes) => {
    const { call, commands, state } = await visit(load, HOME);
    await call("light.turn_on", `light.${name}`, sent);
    expect(await commands()).toEqual([[`light.${name}`, "turn_on", received]]);
    expect(await state(`light.${name}`)).toMatchObject({ state: "on", attributes });
  });

  test("mireds, a brightness of 500% and two colours at once are refused", async () => {
    const { refusal, commands } = await visit(load, HOME);
    for (const data of [
      { color_temp: 300 },
      { brightness_pct: 500 },
      { ...ORANGE, color_temp_kelvin: 3000 },
      { rgb_color: [1, 2] },
    ])
      expect(await refusal("light.turn_on", "light.hs", data), JSON.stringify(data)).toBe("invalid_format");
    expect(await commands()).toEqual([]);
  });

  test("brightness 0 turns it off; a dark lamp shows no values, and comes back with them", async () => {
    const { call, commands, state } = await visit(load, HOME);
    await call("light.turn_on", "light.hs", { brightness: 77, ...ORANGE });
    await call("light.turn_on", "light.hs", { brightness: 0, transition: 1 });
    expect((await commands()).at(-1)).toEqual(["light.hs", "turn_off", { transition: 1 }]);
    expect(await state("light.hs")).toMatchObject({
      state: "off",
      attributes: { brightness: null, color_mode: null, rgb_color: null },
    });
    await call("light.toggle", "light.hs");
    expect((await state("light.hs")).attributes).toMatchObject({ brightness: 77, ...ORANGE });
  });

  test("a group passes a call on with its context, and shows its members together", async () => {
    const { subject, call, commands, state } = await visit(load, HOME);
    const { context } = await call("light.turn_on", "light.pair", { brightness: 100, transition: 2 });
    expect(new Set(await commands())).toEqual(
      new Set([
        ["light.hs", "turn_on", { brightness: 100, transition: 2 }],
        ["light.dimmer", "turn_on", { brightness: 100 }],
      ]),
    );
    expect((await state("light.dimmer")).context).toEqual(context);
    await subject.byHand("light.dimmer", { attributes: { brightness: 200 } });
    await expect
      .poll(() => state("light.pair"))
      .toMatchObject({
        state: "on",
        attributes: {
          brightness: 150,
          entity_id: ["light.hs", "light.dimmer"],
          supported_color_modes: ["color_temp", "hs"],
          supported_features: 32,
        },
      });
    await subject.unplug("light.hs");
    await subject.byHand("light.dimmer", { state: "off" });
    await expect.poll(() => state("light.pair")).toMatchObject({ state: "off" });
  });
}
