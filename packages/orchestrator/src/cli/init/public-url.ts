import { networkInterfaces } from "node:os";
import { codeOf, HomieError, messageOf } from "@homie/core";
import { bindingFor, type Entity, findOwner, listen } from "@homie/mcp";
import { Hono } from "hono";
import { type Finding, problem, warning } from "../doctor/finding.js";
import { visitHome } from "../doctor/visit.js";
import type { Found } from "./connecting.js";
import { ownAddress } from "./own-address.js";
import { choicesOf, entityNamed, type Step } from "./step.js";
import { canChime, chime } from "./trials.js";

const PORTS = [4446, 4447, 4448, 4449];
const QUESTION =
  "Where do speakers and screens reach this machine, for Homie's sounds and pages? Blank skips this.";

async function isFree(host: string, port: number): Promise<boolean> {
  const listener = await listen(new Hono(), { host, port }, "the port").catch(() => undefined);
  await listener?.close();
  return listener !== undefined;
}

async function workOut({ localAddress }: Found): Promise<string | undefined> {
  const host = ownAddress(networkInterfaces(), localAddress);
  if (host) for (const port of PORTS) if (await isFree(host, port)) return `http://${host}:${port}`;
  return undefined;
}

/** The saved address, unless it is a number that this machine no longer has and the person is there to see that. */
async function suggest({ draft, dialogue }: Step, found: Found): Promise<string | undefined> {
  const saved = draft.settings().publicUrl;
  if (!saved) return workOut(found);
  const { hostname, port, protocol } = new URL(saved);
  const own = ownAddress(networkInterfaces(), found.localAddress);
  const hasMoved = protocol === "http:" && /^[\d.]+$/.test(hostname) && bindingFor(saved).host !== hostname;
  if (!hasMoved || !own) return saved;
  dialogue.tell(warning(`HOMIE_PUBLIC_URL is ${saved}, but this machine's address is ${own}.`));
  return dialogue.ask ? `http://${own}:${port || 80}` : saved;
}

function faultOf({ draft }: Step, url: string): string | undefined {
  try {
    draft.settings({ HOMIE_PUBLIC_URL: url });
    if (!draft.config.server.public_listen) bindingFor(url);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function prove({ draft, dialogue }: Step, url: string, speaker: Entity): Promise<Finding> {
  const tryAt = (address: string): Promise<Finding> =>
    visitHome(draft.settings({ HOMIE_PUBLIC_URL: address }), draft.config, (visit) => chime(visit, speaker));
  dialogue.begin(`Playing a quiet chime on ${speaker.name}…`);
  try {
    return await tryAt(url).catch(async (error: unknown) => {
      const isOurs = codeOf(error) === "port_taken" && (await findOwner(draft.settings()));
      if (!isOurs || draft.config.server.public_listen) throw error;
      dialogue.begin("Homie is running and has that port, so another is tried in its place.");
      return tryAt(Object.assign(new URL(url), { port: "0" }).href);
    });
  } catch (error) {
    if (codeOf(error) === "cancelled") throw error;
    return problem(messageOf(error));
  }
}

/** Settles `HOMIE_PUBLIC_URL`, and proves it on a speaker if the person picks one. */
export async function choosePublicUrl(step: Step, found: Found): Promise<void> {
  const { flags, draft, dialogue } = step;
  const { ask } = dialogue;
  const askUrl = (initial: string | undefined): Promise<string> | undefined =>
    ask?.text(QUESTION, initial, (answer) => (answer ? faultOf(step, answer) : undefined));
  const speakers = found.usable.filter(canChime);
  let url =
    flags.publicUrl === false
      ? draft.settings().publicUrl
      : (flags.publicUrl ?? (await suggest(step, found)));
  if (flags.publicUrl === undefined) url = (await askUrl(url)) ?? url;

  for (let isFirst = true; url; isFirst = false) {
    const fault = faultOf(step, url);
    if (fault) throw new HomieError("invalid_input", fault);
    if (flags.publicUrl !== false) draft.set({ HOMIE_PUBLIC_URL: url });
    const name =
      (isFirst ? flags.speaker : undefined) ??
      (speakers.length > 0
        ? await ask?.one(
            "Prove it with a quiet chime? Pick a speaker.",
            choicesOf(speakers),
            "No, play nothing",
          )
        : undefined);
    if (name === undefined) return;
    const finding = await prove(
      step,
      url,
      entityNamed(speakers, name, "usable speaker with a volume control"),
    );
    dialogue.tell(finding);
    if (finding.status === "ok" || !(await ask?.confirm("Try another address or speaker?", true))) return;
    url = await askUrl(url);
  }
  if (flags.speaker)
    throw new HomieError("invalid_input", "There is no public address to prove. Give --public-url.");
  if (flags.publicUrl !== false && !draft.settings().publicUrl)
    dialogue.tell(
      warning(
        'With no HOMIE_PUBLIC_URL, speakers and screens cannot fetch Homie\'s own sounds and pages. Run "homie init" again to set it.',
      ),
    );
}
