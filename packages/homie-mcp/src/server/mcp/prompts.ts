import { listOf, quote } from "@homie/core";
import {
  type GetPromptResult,
  type Prompt,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";

interface Template extends Prompt {
  /** A person's words arrive already quoted. */
  write(this: void, given: Readonly<Record<string, string | undefined>>): string;
}

const room = { name: "room", description: "A room of the home", required: true };
const REPORT = "Then tell me what each device was seen to do, and name any that failed or is still pending.";

const TEMPLATES: readonly Template[] = [
  {
    name: "check_home",
    title: "Check the home",
    description: "What is on, open, unlocked or offline. Changes nothing.",
    arguments: [{ ...room, required: false }],
    write: (given) =>
      `Check ${given.room ? `the room ${given.room}` : "my home"} with get_home, get_state and list_cues, and change nothing. ` +
      "Tell me briefly what is on, open, unlocked or unavailable, and what is scheduled.",
  },
  {
    name: "set_mood",
    title: "Set a mood",
    description: "Light and music for one room.",
    arguments: [room, { name: "mood", description: "Such as: dinner, reading, a party", required: true }],
    write: (given) =>
      `Set the mood ${given.mood} in the room ${given.room}. Read what the room has with get_state. ` +
      "Fade its lights with set_light and, if it has a speaker, start quiet music with play_playlist. " +
      `Touch no other room. ${REPORT}`,
  },
  {
    name: "wake_me",
    title: "Wake me gently",
    description: "A sunrise that ends at a set time.",
    arguments: [room, { name: "time", description: "When to be awake, such as 7:00", required: true }],
    write: (given) =>
      `Wake me in the room ${given.room} at ${given.time}. Take the home's time from get_home. ` +
      "With schedule_transition, fade from dim warm orange to bright white over the ten minutes before then. " +
      "Check with list_cues, and tell me when it starts and how to cancel it.",
  },
  {
    name: "wind_down",
    title: "Wind down",
    description: "Dim a room slowly, then switch it off.",
    arguments: [room, { name: "duration", description: "How long, such as 20 minutes", required: false }],
    write: (given) =>
      `Wind down the room ${given.room} over ${given.duration ?? "20 minutes"}. Read it with get_state. ` +
      "Fade only the lights that are on, through warm orange to off, with schedule_transition, " +
      `and fade any music out with schedule_volume_change. ${REPORT}`,
  },
];

export const PROMPTS: Prompt[] = TEMPLATES.map(({ write: _write, ...prompt }) => prompt);

function refuse(message: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

export function getPrompt(name: string, args: Readonly<Record<string, string>>): GetPromptResult {
  const template =
    TEMPLATES.find((known) => known.name === name) ??
    refuse(
      `There is no prompt named ${quote(name)}. Prompts: ${listOf(PROMPTS.map((known) => known.name))}.`,
    );
  const given: Record<string, string> = {};
  for (const argument of template.arguments ?? []) {
    const value = args[argument.name]?.trim();
    if (value) given[argument.name] = quote(value);
    else if (argument.required) refuse(`The prompt ${name} needs ${argument.name}.`);
  }
  return {
    description: template.description,
    messages: [{ role: "user", content: { type: "text", text: template.write(given) } }],
  };
}
