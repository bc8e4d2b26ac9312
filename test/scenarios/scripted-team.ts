import type { Answer, Script, Turn } from "#test/stand-ins/messages-api.js";

export const BLUE_DAWN = {
  reasons: ["A blue dawn suits a grey day."],
  phases: [
    { name: "blue_hour", start_seconds: 0, scene: "blue hour" },
    { name: "dawn", start_seconds: 240 },
    { name: "day", start_seconds: 480 },
  ],
  light: "From 8% blue, rise to 60% at 3500 K over eight minutes.",
  sound: "Gentle music at 10%, rising to 30% over eight minutes.",
  screen: "Show the clock.",
};

const FIRST_TURNS: Record<string, Answer["calls"]> = {
  kai: [["write_plan", BLUE_DAWN]],
  lux: [
    ["set_light", { light: "Bedroom", brightness: 8, color: "blue" }],
    [
      "schedule_transition",
      { light: "Bedroom", target_brightness: 60, target_color: "3500K", delay: 0, duration: 480 },
    ],
  ],
  melody: [
    ["play_playlist", { speaker: "Bedroom", playlist: "gentle", volume: 10 }],
    ["schedule_volume_change", { speaker: "Bedroom", target_volume: 30, delay: 0, duration: 480 }],
  ],
  pixel: [["schedule_display_change", { screen: "Bedroom", content: "clock", delay: 0 }]],
};

/** A team whose Good Morning is plainly not the library's. An agent's override answers in its place, unless it gives nothing. */
export const blueDawn =
  (
    overrides: Record<string, (turn: Turn) => Answer | undefined | Promise<Answer | undefined>> = {},
  ): Script =>
  async (turn) =>
    (await overrides[turn.agent]?.(turn)) ??
    (turn.index === 0 ? { calls: FIRST_TURNS[turn.agent] } : { text: "Scheduled." });
