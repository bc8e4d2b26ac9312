import { messageOf } from "@homie/core";
import {
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  type Interaction,
  MessageFlags,
} from "discord.js";
import type { Bot } from "./bot.js";
import { runCommand } from "./commands.js";
import { hintFor, type Person, personBehind } from "./people.js";
import { suggest } from "./suggestions.js";
import { splitText } from "./text.js";

const RUN_ACTIONS = ["stop", "pause", "resume", "cozier"];

async function decide(
  bot: Bot,
  person: Person,
  press: ButtonInteraction,
  id: string,
  approves: boolean,
): Promise<string | undefined> {
  const { approvals, audit } = bot.desk.bridge;
  if (!person.isOwner) {
    audit.record(person.caller, `Answer ${id} on Discord`, "refused", "forbidden");
    return "Only an owner can answer this. Owners are listed under discord.owners in homie.yaml.";
  }
  const by = `${press.user.username} (${person.caller.name})`;
  try {
    if (approves) await approvals.grant(id, by);
    else approvals.decline(id, by);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A button's id says all that it is for, so it still works after a restart. Gives what only the presser is told. */
async function pressButton(bot: Bot, person: Person, press: ButtonInteraction): Promise<string | undefined> {
  const [kind, action = "", id = ""] = press.customId.split(":");
  if (kind === "approval") return decide(bot, person, press, id, action === "approve");
  if (kind !== "run" || !id || !RUN_ACTIONS.includes(action))
    return "That button is from another version of Homie.";
  const { outcome, reply } = await bot.ask(person, press, { intent: "steer", text: action, run: id });
  // The run's message shows the others.
  return outcome === "done" && action !== "cozier" ? undefined : reply;
}

async function tellPrivately(
  bot: Bot,
  asker: ButtonInteraction | ChatInputCommandInteraction,
  text: string,
): Promise<void> {
  for (const [index, content] of splitText(bot.poster.plain(text)).entries()) {
    if (index === 0 && asker.isChatInputCommand())
      await asker.editReply({ content, flags: MessageFlags.SuppressEmbeds });
    else await asker.followUp({ content, flags: MessageFlags.SuppressEmbeds | MessageFlags.Ephemeral });
  }
}

export async function answerInteraction(bot: Bot, interaction: Interaction): Promise<void> {
  const { discord } = bot.desk.config;
  if (interaction.isAutocomplete()) {
    const person = await personBehind(discord, interaction);
    return interaction.respond(
      person ? suggest(bot.desk, person.caller, interaction.options.getFocused(true)) : [],
    );
  }
  if (!interaction.isButton() && !interaction.isChatInputCommand()) return;
  // Discord gives three seconds for this and fifteen minutes for the answer, so it comes before anything else.
  await (interaction.isButton()
    ? interaction.deferUpdate()
    : interaction.deferReply({ flags: MessageFlags.Ephemeral }));
  const person = await personBehind(discord, interaction);
  if (!person) return tellPrivately(bot, interaction, hintFor(interaction.user.id));
  const answer = await (interaction.isButton()
    ? pressButton(bot, person, interaction)
    : runCommand(bot, person, interaction));
  if (answer) await tellPrivately(bot, interaction, answer);
}
