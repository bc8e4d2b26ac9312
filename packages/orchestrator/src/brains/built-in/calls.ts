import { type Color, colorToHex, describeColor, seconds, shorten } from "@homie/core";
import { endOf, type LightStep, type ScreenStep, type SoundStep, type Step } from "@homie/experiences";
import type { BoardRow } from "../brain.js";

type Call = [tool: string, input: Record<string, unknown>];

/** In seconds, as tools take them. */
interface Timing {
  delay: number;
  duration: number;
}

// A change this short is made as one observed call.
const LONGEST_TRANSITION_MS = seconds(3);

const LONGEST_CAPTION = 120;

const exactly = (color: Color): string => ("kelvin" in color ? `${color.kelvin}K` : colorToHex(color));

function lightCalls(
  { brightness, color, effect, colors, overMs }: LightStep,
  light: string,
  { delay, duration }: Timing,
): Call[] {
  if (light.startsWith("switch."))
    return [
      ["call_tool", { name: light, arguments: { action: brightness ? "turn_on" : "turn_off", delay } }],
    ];
  if (effect)
    return [
      [
        "play_effect",
        {
          light,
          effect,
          colors: colors?.map(exactly),
          brightness,
          delay,
          duration: overMs ? Math.max(duration, 1) : undefined,
        },
      ],
    ];
  if (delay === 0 && (overMs ?? 0) <= LONGEST_TRANSITION_MS)
    return [["set_light", { light, brightness, color: color && exactly(color), transition: overMs }]];
  return [
    [
      "schedule_transition",
      { light, target_brightness: brightness, target_color: color && exactly(color), delay, duration },
    ],
  ];
}

function soundCalls(
  { play, volume, overMs, effect, say, stop, join, unjoin }: SoundStep,
  speaker: string,
  { delay, duration }: Timing,
): Call[] {
  if (join) return [["group_speakers", { speakers: [speaker, ...join] }]];
  if (unjoin) return [["ungroup_speaker", { speaker }]];
  if (effect) return [["play_sound_effect", { speaker, effect, volume, delay }]];
  if (say) return [["announce", { speaker, message: say, volume, delay }]];
  const startsNow = play !== undefined && delay === 0;
  const setsVolumeFirst = startsNow && !overMs;
  const calls: (Call | false | undefined)[] = [
    startsNow && ["play_playlist", { speaker, playlist: play, volume: setsVolumeFirst ? volume : undefined }],
    volume !== undefined &&
      !setsVolumeFirst && ["schedule_volume_change", { speaker, target_volume: volume, delay, duration }],
    play !== undefined && !startsNow && ["schedule_playlist_switch", { speaker, playlist: play, delay }],
    stop && ["stop_music", { speaker, delay }],
  ];
  return calls.filter((call) => Array.isArray(call));
}

function screenCalls(
  { show, title, text, colors }: ScreenStep,
  screen: string,
  { delay }: Timing,
  board: readonly BoardRow[] | undefined,
): Call[] {
  const tasks = show.includes("board") ? board : undefined;
  if (show.startsWith("camera.")) {
    const caption = shorten([title, text].filter(Boolean).join(": "), LONGEST_CAPTION) || undefined;
    return [["show_on_screen", { screen, content: "image", image: show, title: caption, delay }]];
  }
  if (title ?? text ?? colors ?? tasks)
    return [
      [
        "show_on_screen",
        { screen, content: show, title, text, palette: colors?.map(describeColor), tasks, delay },
      ],
    ];
  return [
    show === "weather" && delay === 0
      ? ["display_weather", { screen }]
      : ["schedule_display_change", { screen, content: show, delay }],
  ];
}

/** The tool calls that put one step on one device, `lateMs` after the time that the step counts from. */
export function callsFor(step: Step, target: string, lateMs: number, board?: readonly BoardRow[]): Call[] {
  const overMs = endOf(step) - step.atMs;
  const delayMs = step.atMs - lateMs;
  const timing = {
    delay: Math.max(0, Math.round(delayMs)) / 1000,
    duration: Math.max(0, Math.round(overMs + Math.min(0, delayMs))) / 1000,
  };
  switch (step.sense) {
    case "light":
      return lightCalls(step, target, timing);
    case "sound":
      return soundCalls(step, target, timing);
    case "screen":
      return screenCalls(step, target, timing, board);
    case "further":
      return [
        [
          "call_tool",
          { name: target, arguments: { ...step.fields, action: step.action, delay: timing.delay } },
        ],
      ];
  }
}
