import type { Caller } from "@homie/core";
import {
  type APIApplicationCommandStringOption,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  type ChatInputCommandInteraction,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from "discord.js";
import type { Desk } from "../../kai/desk.js";
import { LONGEST_REQUEST, type Request } from "../../request.js";
import { titleOf } from "../../runs/summary.js";
import { maySee } from "../../runs/which-run.js";
import type { Bot } from "./bot.js";
import type { Person } from "./people.js";

const option = (
  name: string,
  description: string,
  { required = false, autocomplete = true } = {},
): APIApplicationCommandStringOption => ({
  type: ApplicationCommandOptionType.String,
  name,
  description,
  required,
  max_length: LONGEST_REQUEST,
  ...(autocomplete && { autocomplete }),
});

const ROOM = option("room", "Where, if not in your default room");
const RUN = option("run", "Which run, if several are playing");
const FREE_TEXT = { required: true, autocomplete: false };

interface Command {
  description: string;
  /** The required one holds the request's words. A command with none says its own name. */
  options: APIApplicationCommandStringOption[];
  intent?: Request["intent"];
}

const COMMANDS: Record<string, Command> = {
  play: {
    description: "Start an experience",
    options: [option("experience", "Its name, or an atmosphere in your own words", { required: true }), ROOM],
    intent: "start",
  },
  steer: {
    description: "Change what is playing",
    options: [option("direction", "Such as cozier, pause or skip", { required: true }), RUN],
    intent: "steer",
  },
  narrate: {
    description: "Tell the next line of the story, and the room follows",
    options: [option("line", "What happens next", FREE_TEXT), RUN],
    intent: "narrate",
  },
  stop: { description: "Stop what is playing", options: [RUN], intent: "steer" },
  ask: {
    description: "Ask or tell Homie anything. Only you see the answer",
    options: [option("request", "Such as: dim the kitchen to 30", FREE_TEXT), ROOM],
  },
  status: { description: "See what is playing", options: [] },
};

export const COMMAND_LIST: RESTPutAPIApplicationCommandsJSONBody = Object.entries(COMMANDS).map(
  ([name, { description, options }]) => ({
    name,
    description,
    options,
    // Installed for a user, they would show in servers where the bot cannot write.
    integration_types: [ApplicationIntegrationType.GuildInstall],
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
  }),
);

function status({ bridge, book }: Desk, caller: Caller): string {
  const runs = book.active().filter((run) => maySee(bridge, caller, run));
  const lines = runs.map(
    (run) => `${titleOf(run)}: ${run.state}, in its ${run.phase.replaceAll("_", " ")} phase.`,
  );
  return [bridge.home.trouble?.message, lines.join("\n") || "Nothing is playing."].filter(Boolean).join("\n");
}

export async function runCommand(
  bot: Bot,
  person: Person,
  call: ChatInputCommandInteraction,
): Promise<string> {
  const { commandName, options } = call;
  const command = COMMANDS[commandName];
  if (!command) return "That command is from another version of Homie.";
  if (commandName === "status") return status(bot.desk, person.caller);
  const words = command.options.find(({ required }) => required);
  const { reply, approval } = await bot.ask(person, call, {
    text: words ? options.getString(words.name, true) : commandName,
    intent: command.intent,
    room: options.getString(ROOM.name) ?? undefined,
    run: options.getString(RUN.name) ?? undefined,
  });
  const hasOwners = bot.desk.config.discord.owners.length > 0;
  return approval && hasOwners ? `${reply} The owners have been asked by direct message.` : reply;
}
