import { HomieError, listOf } from "@homie/core";
import { type Entity, findOwner, redactor } from "@homie/mcp";
import { whyUnwritable } from "../doctor/files.js";
import { type Finding, ok, warning } from "../doctor/finding.js";
import { visitHome } from "../doctor/visit.js";
import { plain } from "../terminal.js";
import { connect } from "./connecting.js";
import { type Dialogue, unattended } from "./dialogue.js";
import { Draft } from "./draft.js";
import { offerExtras } from "./extras.js";
import type { InitFlags } from "./flags.js";
import { choosePublicUrl } from "./public-url.js";
import { allowReading } from "./reading.js";
import { choicesOf, entityNamed, type Step } from "./step.js";
import { canPulse, pulse } from "./trials.js";

const lampNamed = (lamps: readonly Entity[], name: string): Entity =>
  entityNamed(lamps, name, "usable lamp that dims");

async function openDialogue({ json, yes }: InitFlags): Promise<Dialogue> {
  if (json) return unattended(() => {});
  const hasPerson = process.stdin.isTTY && process.stdout.isTTY && !yes;
  return hasPerson ? (await import("./prompts.js")).atTerminal() : unattended(console.log);
}

/** Keeps secrets, and control characters in devices' names, off the terminal, and notes each finding. */
function guarded(dialogue: Dialogue, draft: Draft, findings: Finding[]): Dialogue {
  const clean = (text: string): string => {
    const settings = draft.settings();
    return plain(redactor(settings, [settings.anthropicKey, settings.discordToken])(text));
  };
  return {
    ...dialogue,
    tell({ status, text }) {
      const finding = { status, text: clean(text) };
      findings.push(finding);
      dialogue.tell(finding);
    },
    begin: (text) => dialogue.begin(clean(text)),
    show: (title, lines) => dialogue.show(title, lines.map(clean)),
  };
}

async function offerPulse({ flags, draft, dialogue }: Step, lamps: readonly Entity[]): Promise<void> {
  const question = "To finish, pulse a lamp for four seconds? It is put back afterwards.";
  const name =
    flags.lamp ??
    (lamps.length > 0 ? await dialogue.ask?.one(question, choicesOf(lamps), "No, leave them") : undefined);
  if (name === undefined) return;
  const lamp = lampNamed(lamps, name);
  dialogue.begin(`Watch ${lamp.name}…`);
  dialogue.tell(await visitHome(draft.settings(), draft.config, (visit) => pulse(visit, lamp)));
}

/** Connects a home, and writes `.env` and `homie.yaml` in the current folder. */
export async function init(flags: InitFlags): Promise<void> {
  const obstacle = whyUnwritable(process.cwd());
  if (obstacle)
    throw new HomieError(
      "cannot_write",
      `Cannot save settings here: ${obstacle}. Run "homie init" in another folder.`,
    );
  const draft = new Draft(process.cwd(), process.env);
  const findings: Finding[] = [];
  const dialogue = guarded(await openDialogue(flags), draft, findings);
  const step = { flags, draft, dialogue };

  const found = await connect(step);
  const lamps = found.usable.filter(canPulse);
  // A misspelt lamp should stop a script before anything is written.
  if (flags.lamp !== undefined) lampNamed(lamps, flags.lamp);
  await allowReading(step, found);
  await choosePublicUrl(step, found);
  await offerExtras(step);

  const files = draft.save();
  dialogue.tell(ok(`Saved ${listOf(files)}, for your user alone.`));
  for (const name of draft.overridden())
    dialogue.tell(warning(`${name} is also set in this shell, which wins over .env. Unset it there.`));
  await offerPulse(step, lamps);

  const start = (await findOwner(draft.settings()))
    ? "Restart Homie"
    : 'Run "homie start" here (in a clone, "npm start")';
  dialogue.end(`${start}, then try: homie say "Good Morning"`);
  // A person has seen each problem, and has put it right or chosen to go on.
  const isWell = dialogue.ask !== undefined || findings.every(({ status }) => status !== "problem");
  if (flags.json)
    console.log(
      JSON.stringify(
        { ok: isWell, files, public_url: draft.settings().publicUrl ?? null, findings },
        null,
        2,
      ),
    );
  process.exitCode = isWell ? 0 : 1;
}
