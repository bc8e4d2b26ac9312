import {
  defineTool,
  HomieError,
  SCENES,
  seconds,
  TASK_STATUSES,
  type Tool,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import { z } from "zod";
import { categoryOf } from "../devices/categories.js";
import type { Entity } from "../home/entity.js";
import type { BridgeTool } from "../parts.js";
import type { ToolContext } from "../tools/context.js";
import { compose, type Wish } from "./compose.js";
import { showRequest } from "./screen-cue.js";

const screen = z.string().describe("Room, name or entity id");
const delay = z.number().min(0).describe("Seconds from now");
const location = z.string().optional().describe("One of the home's weather entities, by name");
const style = z.string().optional().describe("full (default) or minimal");
const annotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

const task = z.strictObject({
  title: z.string().min(1).max(200),
  status: z.enum(TASK_STATUSES),
  owner: z.string().max(60).optional(),
});

export function screenTools(context: ToolContext): BridgeTool[] {
  const { targets, writer, clock, config, home, policy } = context;
  const fits = (entity: Entity): boolean =>
    entity.domain === "media_player" &&
    (categoryOf(entity) === "display" || entity.id in config.screens.adapters);

  function show(input: Wish & { screen: string; delay?: number }, call: ToolCall): Promise<ToolResult> {
    const named = home.entity(input.screen);
    if (named?.domain === "media_player" && !fits(named) && policy.canSee(named, call.caller))
      throw new HomieError(
        "unsupported",
        `${named.name} is not known to have a screen. If it has one, show it as a TV in Home Assistant, or name it under screens.adapters in homie.yaml.`,
      );
    const entities = targets.resolve(input.screen, { caller: call.caller, noun: "screen", fits });
    const content = compose(context, input, call.caller);
    return writer.write(
      call,
      entities.map((entity) => showRequest(entity, content, seconds(input.delay ?? 0), clock.now())),
    );
  }

  const offer = (listed: boolean, tool: Tool): BridgeTool => ({ ...tool, category: "display", listed });
  return [
    offer(
      true,
      defineTool({
        name: "display_weather",
        description: "Show the live weather and forecast on a screen now.",
        input: z.strictObject({ screen, location, style }),
        annotations,
        run: (input, call) => show({ ...input, content: "weather" }, call),
      }),
    ),
    offer(
      true,
      defineTool({
        name: "schedule_display_change",
        description:
          "Change what a screen shows, now or later. For your own text, colours or a task board, find show_on_screen.",
        input: z.strictObject({
          screen,
          content: z
            .string()
            .max(2000)
            .describe(`weather, calendar, clock, score, off, an image URL, or a scene: ${SCENES.join(", ")}`),
          delay,
        }),
        annotations,
        run: show,
      }),
    ),
    offer(
      false,
      defineTool({
        name: "show_on_screen",
        description:
          "Compose a TV, tablet or smart display's page from data: up to two cards (a message, a line of a story, a task board, a score, a photo or camera, weather, calendar, clock) over an animated scene in your colours.",
        input: z.strictObject({
          screen,
          content: z
            .string()
            .max(2000)
            .describe(
              `Cards and a scene, such as "story over dungeon" or "board and calendar". Cards: text, story, board, score, image, weather, calendar, clock, a countdown such as "timer 40 s". Scenes: ${SCENES.join(", ")}`,
            ),
          title: z
            .string()
            .max(120)
            .optional()
            .describe("Heads a text, story, timer or board; captions an image"),
          text: z.string().max(600).optional().describe("Plain text, for a text, story or timer card"),
          palette: z.array(z.string()).max(4).optional().describe("Colours: the main one, then an accent"),
          tasks: z.array(task).max(100).optional().describe("For a board"),
          image: z
            .string()
            .max(2000)
            .optional()
            .describe("A URL on an allowed host, or a camera, image or media player's entity id"),
          sensor: z.string().optional().describe("For a score, if not the home's usual sensor"),
          location,
          style,
          delay: delay.optional(),
        }),
        annotations,
        run: show,
      }),
    ),
  ];
}
