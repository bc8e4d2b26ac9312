// Turns the add-on's options, and what the Supervisor knows, into Homie's environment. Then runs `homie start`,
// or the command given, such as `doctor`.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ANSWER_LIMIT_MS = 10_000;
const LINKS_PORT = 4446;
const {
  SUPERVISOR_TOKEN: token,
  HOMIE_SUPERVISOR_URL: supervisor = "http://supervisor",
  HOMIE_ADD_ON_OPTIONS: optionsPath = "/data/options.json",
} = process.env;

function readOptions() {
  try {
    return JSON.parse(readFileSync(optionsPath, "utf8"));
  } catch {
    // The parser's message would quote the file, which holds secrets.
    throw new Error(`Cannot read ${optionsPath}. Save the add-on's configuration again.`);
  }
}

async function ask(path) {
  try {
    const response = await fetch(supervisor + path, {
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(ANSWER_LIMIT_MS),
    });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return (await response.json()).data;
  } catch (error) {
    throw new Error(
      `Cannot ask the Supervisor for ${path}: ${(error.cause ?? error).message}. Restart the add-on.`,
    );
  }
}

/** Lamps work without it, so a failure here stops nothing. */
async function findPublicUrl() {
  const network = await ask("/network/info").catch(() => undefined);
  const address = network?.interfaces?.find(({ primary }) => primary)?.ipv4?.address?.[0];
  if (address) return `http://${address.split("/")[0]}:${LINKS_PORT}`;
  console.error("This machine's address is not known. For sounds and screens, set the option public_url.");
  return undefined;
}

async function environment() {
  if (!token)
    throw new Error('SUPERVISOR_TOKEN is not set, so this is not an add-on. Run "homie start" instead.');
  const options = readOptions();
  return {
    HA_URL: `${supervisor}/core`,
    HA_TOKEN: token,
    HOMIE_INGRESS_PORT: (await ask("/addons/self/info")).ingress_port,
    HOMIE_PUBLIC_URL: options.public_url || (await findPublicUrl()),
    HOMIE_HOST: options.listen_on_network && "0.0.0.0",
    HOMIE_PORT: options.port,
    HOMIE_TOKEN: options.owner_token,
    HOMIE_SEARCH: options.search,
    HOMIE_LOG: options.log_level,
    HOMIE_MODEL: options.model,
    ANTHROPIC_API_KEY: options.anthropic_api_key,
    DISCORD_TOKEN: options.discord_token,
  };
}

try {
  for (const [name, value] of Object.entries(await environment()))
    if (value) process.env[name] = String(value);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

const bin = new URL("../../bin/homie.js", import.meta.url);
const command = process.argv.slice(2);
process.argv = [process.execPath, fileURLToPath(bin), ...(command.length > 0 ? command : ["start"])];
await import(bin.href);
