import { HomieError } from "@homie/core";
import type { HomieSettings } from "../../settings.js";
import { checkDiscord } from "../../ways-in/discord/check.js";
import { checkClaude } from "../doctor/claude.js";
import { type Finding, ok, problem, warning } from "../doctor/finding.js";
import type { Step } from "./step.js";

interface Extra {
  variable: string;
  flag: "anthropicKey" | "discordToken";
  offer: string;
  prompt: string;
  /** The first finding says whether the secret works. */
  check(settings: HomieSettings): Promise<Finding[]>;
}

const CLAUDE: Extra = {
  variable: "ANTHROPIC_API_KEY",
  flag: "anthropicKey",
  offer:
    "Plan with Claude? Your requests, and what Homie may see of the home, then go to Anthropic, at your cost.",
  prompt: "Paste an Anthropic API key",
  check: checkClaude,
};

const DISCORD: Extra = {
  variable: "DISCORD_TOKEN",
  flag: "discordToken",
  offer: "Talk to Homie on Discord? You need a bot from https://discord.com/developers/applications.",
  prompt: "Paste the bot's token",
  // With a good token, the rest is put right on Discord's side, later.
  check: async (settings) =>
    (await checkDiscord(settings)).map((found, index) =>
      (found.ok ? ok : index > 0 ? warning : problem)(found.text),
    ),
};

function fromFlag({ flags, draft }: Step, { flag, variable }: Extra): string | undefined {
  const given = flags[flag];
  const secret = given === true ? draft.environment[variable] : given?.trim();
  if (given !== undefined && !secret)
    throw new HomieError("invalid_input", `${variable} is not set. Set it, or give its flag a value.`);
  return secret;
}

/** Saves a secret only if it works. Says whether one does. */
async function offer(step: Step, extra: Extra): Promise<boolean> {
  const { draft, dialogue } = step;
  const { ask } = dialogue;
  let known = draft.environment[extra.variable];
  let secret = fromFlag(step, extra);
  if (!secret && (await ask?.confirm(extra.offer, known !== undefined)) !== true) {
    if (ask && known) dialogue.tell(warning(`${extra.variable} is still set. Remove it to turn this off.`));
    return false;
  }
  for (;;) {
    secret ||=
      (await ask?.secret(
        `${extra.prompt} (Enter ${known ? "keeps the one that you have" : "skips this"})`,
      )) || known;
    if (!secret) return false;
    const findings = await extra.check(draft.settings({ [extra.variable]: secret }));
    const [verdict] = findings;
    if (verdict?.status === "problem" && !ask)
      throw new HomieError("not_configured", `${verdict.text} Nothing was saved.`);
    for (const finding of findings) dialogue.tell(finding);
    if (verdict?.status !== "problem") break;
    [secret, known] = [undefined, undefined];
  }
  draft.set({ [extra.variable]: secret });
  return true;
}

const idFault = (id: string): string | undefined =>
  /^(\d{17,20})?$/.test(id)
    ? undefined
    : "A Discord id has 17 to 20 digits. Turn on Developer Mode, then right-click your name and copy it.";

export async function offerExtras(step: Step): Promise<void> {
  const { flags, draft, dialogue } = step;
  await offer(step, CLAUDE);
  const { owners } = draft.config.discord;
  const needsOwner = (await offer(step, DISCORD)) && owners.length === 0;
  const question =
    "Your Discord user id, so that the bot obeys you (if you leave it blank, the bot tells you it later)";
  const id =
    flags.discordOwner ?? (needsOwner ? await dialogue.ask?.text(question, undefined, idFault) : undefined);
  const fault = id && idFault(id);
  if (fault) throw new HomieError("invalid_input", fault);
  if (id && !owners.some((owner) => owner.id === id))
    draft.change({ path: ["discord", "owners"], items: [id] });
}
