import { type Caller, defineTool, seconds } from "@homie/core";
import { z } from "zod";
import type { Entity } from "../../home/entity.js";
import type { BridgeTool } from "../../parts.js";
import { channelsFor } from "../../timeline/abilities.js";
import type { Channel } from "../../timeline/channels.js";
import type { ToolContext } from "../context.js";
import { mayWrite, requestsFor, roomField, secondsField, WRITES } from "./fields.js";

const CHANNEL_OF = {
  brightness: "brightness",
  volume: "volume",
  position: "position",
  fan_speed: "fanSpeed",
  temperature: "temperature",
} as const;

const NOUNS: Record<Channel, string> = {
  brightness: "light",
  color: "light",
  volume: "speaker",
  position: "cover",
  fanSpeed: "fan",
  temperature: "thermostat",
};

export function devicesWith(
  { targets }: ToolContext,
  channel: Channel,
  text: string,
  caller: Caller,
  room?: string,
): Entity[] {
  const found = targets.choose(text, {
    caller,
    room,
    noun: NOUNS[channel],
    fits: (entity) => channelsFor(entity).includes(channel),
  });
  // A room's blinds and thermostats do not include its stopcock or its boiler.
  const usual = found.entities.filter(({ domain }) => domain !== "valve" && domain !== "water_heater");
  return found.swept && usual.length > 0 ? usual : found.entities;
}

export const rampLevel = (context: ToolContext): BridgeTool => ({
  listed: false,
  ...defineTool({
    name: "ramp_level",
    description:
      "Move a level gradually over time: open or close blinds slowly, ease a fan's speed, a thermostat's temperature, a speaker's volume or a light's brightness. Returns a cue id.",
    annotations: WRITES,
    offeredTo: mayWrite,
    input: z.strictObject({
      target: z.string().describe("Room, name or entity id"),
      level: z.enum(["brightness", "volume", "position", "fan_speed", "temperature"]),
      to: z.number().describe("Percent, or degrees in the home's unit"),
      from: z.number().optional().describe("Where it is then, if absent"),
      duration: secondsField.describe("Seconds"),
      delay: secondsField.optional().describe("Seconds"),
      room: roomField,
    }),
    run({ target, level, to, from, duration, delay, room }, call) {
      const channel = CHANNEL_OF[level];
      const change = {
        type: "ramp",
        to: { [channel]: to },
        from: { [channel]: from },
        durationMs: seconds(duration),
      } as const;
      return context.writer.write(
        call,
        requestsFor(devicesWith(context, channel, target, call.caller, room), change, delay),
      );
    },
  }),
});
