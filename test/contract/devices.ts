import type { EntityFile } from "@homie/simulator";
import { expect, test } from "vitest";
import { type Load, visit } from "./subject.js";

const REFUSED = "service_validation_error";
const MALFORMED = "invalid_format";
const A_TIME = expect.stringMatching(/^\d{4}-/);

/** A service, its data, then the state and attributes that follow, or the code that it is refused with. */
type Step = [service: string, data: object, state: string, attributes?: object];

const range = { attributes: { min: 5, max: 10 } };
const options = { attributes: { options: ["Eco", "Quick", "Hot"] } };
const ON_OFF: Step[] = [
  ["turn_on", {}, "on"],
  ["toggle", {}, "off"],
  ["toggle", {}, "on"],
  ["turn_off", {}, "off"],
];
const NUMBER: Step[] = [
  ["set_value", { value: 7 }, "7.0"],
  ["set_value", { value: 7.5 }, "7.5"],
];
const SELECT: Step[] = [
  ["select_option", { option: "Hot" }, "Hot"],
  ["select_next", {}, "Eco"],
  ["select_last", {}, "Hot"],
  ["select_option", { option: "Cold" }, REFUSED],
];

const DOMAINS: Record<string, [Partial<EntityFile>, Step[]]> = {
  switch: [{}, ON_OFF],
  input_boolean: [{}, ON_OFF],
  siren: [{}, ON_OFF],
  media_player: [
    { attributes: { supported_features: 2 ** 19 - 1 - 64, source_list: ["Radio"] } },
    [
      ["volume_set", { volume_level: 0.15 }, "idle", { volume_level: 0.15 }],
      ["volume_set", { volume_level: 15 }, MALFORMED],
      ["volume_up", {}, "idle", { volume_level: 0.25 }],
      ["volume_mute", { is_volume_muted: true }, "idle", { is_volume_muted: true }],
      [
        "play_media",
        { media_content_id: "rain", media_content_type: "music" },
        "playing",
        { media_content_id: "rain" },
      ],
      ["play_media", { media_content_id: "rain" }, MALFORMED],
      ["shuffle_set", { shuffle: true }, "playing", { shuffle: true }],
      ["repeat_set", { repeat: "all" }, "playing", { repeat: "all" }],
      ["select_source", { source: "Radio" }, "playing", { source: "Radio" }],
      ["media_seek", { seek_position: 9 }, "playing", { media_position: 9 }],
      ["media_next_track", {}, "playing", { media_track: 2 }],
      ["media_pause", {}, "paused"],
      ["media_play_pause", {}, "playing"],
      ["join", { group_members: ["media_player.other"] }, REFUSED],
      ["media_stop", {}, "idle", { media_content_id: undefined }],
      ["turn_off", {}, "off", { volume_level: undefined, source_list: ["Radio"] }],
      ["turn_on", {}, "idle", { volume_level: 0.25 }],
    ],
  ],
  fan: [
    { attributes: { supported_features: 63, percentage_step: 25, preset_modes: ["sleep"] } },
    [
      ["turn_on", { percentage: 40 }, "on", { percentage: 50 }],
      ["increase_speed", {}, "on", { percentage: 75 }],
      ["oscillate", { oscillating: true }, "on", { oscillating: true }],
      ["set_direction", { direction: "reverse" }, "on", { direction: "reverse" }],
      ["set_preset_mode", { preset_mode: "sleep" }, "on", { preset_mode: "sleep" }],
      ["set_preset_mode", { preset_mode: "gale" }, REFUSED],
      ["set_percentage", { percentage: 0 }, "off"],
    ],
  ],
  cover: [
    { attributes: { supported_features: 143 } },
    [
      ["open_cover", {}, "open", { current_position: 100 }],
      ["set_cover_position", { position: 30 }, "open", { current_position: 30 }],
      ["set_cover_position", { position: 130 }, MALFORMED],
      ["set_cover_tilt_position", { tilt_position: 45 }, "open", { current_tilt_position: 45 }],
      ["open_cover_tilt", {}, REFUSED],
      ["stop_cover", {}, "open"],
      ["close_cover", {}, "closed", { current_position: 0 }],
    ],
  ],
  valve: [
    {},
    [
      ["open_valve", {}, "open"],
      ["set_valve_position", { position: 20 }, "open", { current_position: 20 }],
      ["close_valve", {}, "closed"],
    ],
  ],
  climate: [
    { attributes: { supported_features: 409, fan_modes: ["low"], preset_modes: ["away"] } },
    [
      ["turn_on", {}, "heat"],
      ["set_temperature", { temperature: 21.5 }, "heat", { temperature: 21.5 }],
      ["set_temperature", { temperature: 90 }, REFUSED],
      ["set_temperature", { target_temp_low: 18, target_temp_high: 22 }, REFUSED],
      ["set_hvac_mode", { hvac_mode: "cool" }, "cool"],
      ["set_hvac_mode", { hvac_mode: "dry" }, REFUSED],
      ["set_fan_mode", { fan_mode: "low" }, "cool", { fan_mode: "low" }],
      ["set_preset_mode", { preset_mode: "away" }, "cool", { preset_mode: "away" }],
      ["turn_off", {}, "off"],
    ],
  ],
  humidifier: [
    { attributes: { supported_features: 1, available_modes: ["sleep"], max_humidity: 70 } },
    [
      ...ON_OFF,
      ["set_humidity", { humidity: 60 }, "off", { humidity: 60 }],
      ["set_humidity", { humidity: 80 }, REFUSED],
      ["set_mode", { mode: "sleep" }, "off", { mode: "sleep" }],
    ],
  ],
  water_heater: [
    {},
    [
      ["set_temperature", { temperature: 60 }, "eco", { temperature: 60 }],
      ["set_operation_mode", { operation_mode: "off" }, "off"],
    ],
  ],
  vacuum: [
    {},
    [
      ["start", {}, "cleaning"],
      ["pause", {}, "paused"],
      ["stop", {}, "idle"],
      ["clean_spot", {}, REFUSED],
      ["return_to_base", {}, "returning"],
    ],
  ],
  lawn_mower: [
    {},
    [
      ["start_mowing", {}, "mowing"],
      ["pause", {}, "paused"],
      ["dock", {}, "docked"],
    ],
  ],
  lock: [
    {},
    [
      ["unlock", {}, "unlocked"],
      ["open", {}, REFUSED],
      ["lock", {}, "locked"],
    ],
  ],
  alarm_control_panel: [
    { attributes: { code_arm_required: true, code_format: "number" }, options: { code: "1234" } },
    [
      ["alarm_arm_away", {}, REFUSED],
      ["alarm_arm_away", { code: "1234" }, "armed_away"],
      ["alarm_arm_vacation", { code: "1234" }, REFUSED],
      ["alarm_disarm", { code: "9" }, REFUSED],
      ["alarm_disarm", { code: "1234" }, "disarmed"],
    ],
  ],
  button: [{}, [["press", {}, A_TIME]]],
  input_button: [{}, [["press", {}, A_TIME]]],
  number: [range, [...NUMBER, ["set_value", { value: 11 }, REFUSED]]],
  input_number: [range, [...NUMBER, ["increment", {}, "8.5"]]],
  counter: [
    {},
    [
      ["increment", {}, "1"],
      ["reset", {}, "0"],
    ],
  ],
  select: [options, SELECT],
  input_select: [options, SELECT],
  text: [{}, [["set_value", { value: "Back at six" }, "Back at six"]]],
  input_text: [{}, [["set_value", { value: "Back at six" }, "Back at six"]]],
  notify: [
    {},
    [
      ["send_message", { message: "Hello" }, A_TIME],
      ["send_message", {}, MALFORMED],
    ],
  ],
  script: [{}, [["turn_on", { variables: { minutes: 5 } }, "off", { last_triggered: A_TIME }]]],
};

export function devicesContract(load: Load) {
  test.each(Object.entries(DOMAINS))("%s", async (domain, [details, steps]) => {
    const id = `${domain}.thing`;
    const { refusal, state } = await visit(load, { entities: [{ entity_id: id, ...details }] });
    for (const [service, data, outcome, wanted = {}] of steps) {
      const code = await refusal(`${domain}.${service}`, id, data);
      const now = await state(id);
      const attributes = Object.fromEntries(Object.keys(wanted).map((key) => [key, now.attributes[key]]));
      expect([code ?? now.state, attributes], `${service} ${JSON.stringify(data)}`).toEqual([
        outcome,
        wanted,
      ]);
    }
  });

  test("a scene lists its members and sets them", async () => {
    const scene = { "light.lamp": { brightness: 60 }, "lock.door": "unlocked" };
    const entities = [
      { entity_id: "light.lamp" },
      { entity_id: "lock.door" },
      { entity_id: "scene.home", scene },
    ];
    const { call, state } = await visit(load, { entities });
    await call("scene.turn_on", "scene.home");
    expect(await state("scene.home")).toMatchObject({
      state: A_TIME,
      attributes: { entity_id: Object.keys(scene) },
    });
    expect((await state("light.lamp")).attributes.brightness).toBe(60);
    expect((await state("lock.door")).state).toBe("unlocked");
  });

  test("speech reaches the player as an announcement of a media source", async () => {
    const { call, commands } = await visit(load, {
      entities: [{ entity_id: "tts.voice" }, { entity_id: "media_player.radio" }],
    });
    await call("tts.speak", "tts.voice", {
      media_player_entity_id: "media_player.radio",
      message: "Good morning",
    });
    const id = expect.stringMatching(/^media-source:\/\/tts\/tts\.voice\?message=Good\+morning/);
    expect((await commands()).at(-1)).toEqual([
      "media_player.radio",
      "play_media",
      { media_content_id: id, media_content_type: "music", announce: true },
    ]);
  });

  test("a notification needs no entity", async () => {
    const { refusal } = await visit(load, {});
    const note = { message: "Hello", title: "Homie" };
    expect(
      await refusal("persistent_notification.create", undefined, { ...note, notification_id: "a" }),
    ).toBeUndefined();
    expect(
      await refusal("persistent_notification.dismiss", undefined, { notification_id: "a" }),
    ).toBeUndefined();
    expect(await refusal("notify.persistent_notification", undefined, note)).toBeUndefined();
    expect(await refusal("persistent_notification.create", undefined, {})).toBe(MALFORMED);
  });
}
