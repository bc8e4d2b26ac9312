import { newSecret, seconds } from "@homie/core";
import {
  bindingFor,
  type FoundOwner,
  findOwner,
  isLoopback,
  isWildcard,
  listen,
  MAIN_SETTING,
} from "@homie/mcp";
import { Hono } from "hono";
import type { HomieConfig } from "../../config.js";
import type { HomieSettings } from "../../settings.js";
import { demoStateDir } from "../setting.js";
import { type Finding, ok, problem, warning } from "./finding.js";

const ANSWER_LIMIT_MS = seconds(4);
// Homie answers this for any link that it did not issue.
const UNKNOWN_LINK = { path: "/media/doctor/check.wav", answer: "There is no such sound." };

export async function checkPort(
  settings: HomieSettings,
  { voice }: HomieConfig,
  owner: FoundOwner | undefined,
): Promise<Finding[]> {
  if (owner?.trouble)
    return [
      problem(
        `Homie is running at ${owner.url} (pid ${owner.pid}), but cut off from Home Assistant (${owner.trouble}). If you have changed HA_URL or HA_TOKEN, restart it.`,
      ),
    ];
  if (owner) return [ok(`Homie is running at ${owner.url} (pid ${owner.pid}).`)];
  const demo = await findOwner({ ...settings, stateDir: demoStateDir(settings) });
  if (demo && new URL(demo.url).port === String(settings.port))
    return [warning(`The demo (pid ${demo.pid}) has port ${settings.port}. Quit it before "homie start".`)];
  await (await listen(new Hono(), settings, MAIN_SETTING)).close();
  if (voice.wyoming)
    await (await listen(new Hono(), voice, "voice.port or voice.host in homie.yaml")).close();
  return [ok(`Homie is not running. Its port, ${settings.port}, is free.`)];
}

const answers = (publicUrl: string, expected: string): Promise<boolean> =>
  fetch(publicUrl + UNKNOWN_LINK.path, { signal: AbortSignal.timeout(ANSWER_LIMIT_MS), redirect: "manual" })
    .then(async (response) => (await response.text()) === expected)
    .catch(() => false);

/** Listens as Homie would, and sees whether the address leads there. */
async function leadsHere(
  publicUrl: string,
  settings: HomieSettings,
  { server }: HomieConfig,
): Promise<boolean> {
  const proof = newSecret();
  const binding = server.public_listen ?? bindingFor(publicUrl);
  const isMain = binding.port === settings.port && isWildcard(settings.host);
  const setting = server.public_listen
    ? "server.public_listen in homie.yaml"
    : "the port in HOMIE_PUBLIC_URL";
  const app: Parameters<typeof listen>[0] = new Hono();
  app.get("*", (context) => context.text(proof));
  const listener = await listen(app, isMain ? settings : binding, setting);
  return answers(publicUrl, proof).finally(() => listener.close());
}

export async function checkPublicUrl(
  settings: HomieSettings,
  config: HomieConfig,
  owner: FoundOwner | undefined,
): Promise<Finding[]> {
  const { publicUrl, host } = settings;
  if (!publicUrl)
    return [
      isLoopback(host)
        ? warning(
            'HOMIE_PUBLIC_URL is not set, so speakers and screens cannot fetch Homie\'s own sounds and pages. Run "homie init" to work it out.',
          )
        : ok("HOMIE_PUBLIC_URL is not set, so speakers and screens use Homie's own address."),
    ];
  const reached = await (owner
    ? answers(publicUrl, UNKNOWN_LINK.answer)
    : leadsHere(publicUrl, settings, config));
  if (!reached)
    return [
      problem(
        `${publicUrl} does not lead to Homie. If this machine's address has changed, run "homie init"${owner ? "; if HOMIE_PUBLIC_URL has, restart Homie" : ""}.`,
      ),
    ];
  return [
    isLoopback(new URL(publicUrl).hostname.replace(/^\[|\]$/g, ""))
      ? warning(
          `Only this machine can reach ${publicUrl}, and no speaker or screen can. Run "homie init" to work out its address on your network.`,
        )
      : ok(`${publicUrl} leads to Homie from this machine. "homie init" can try it from a speaker.`),
  ];
}
