import { HomieError, messageOf } from "@homie/core";
import { findOwner, readConfig, redactor } from "@homie/mcp";
import { type HomieConfig, homieConfig } from "../../config.js";
import type { HomieSettings } from "../../settings.js";
import { checkDiscord } from "../../ways-in/discord/check.js";
import { currentSettings } from "../setting.js";
import { bold, dim, type JsonFlag, plain, print, tint } from "../terminal.js";
import { checkClaude } from "./claude.js";
import { checkExperiences } from "./experiences.js";
import { checkFiles, checkStateFolder } from "./files.js";
import { type Finding, ok, problem } from "./finding.js";
import { checkHome, checkNames, checkRights } from "./home.js";
import { checkPort, checkPublicUrl } from "./listening.js";
import { checkSearch } from "./search.js";
import { visitHome } from "./visit.js";

/** In the order that they are printed. The keys are `check` in the JSON. */
const TITLES = {
  settings: "Settings",
  files: "Files",
  home_assistant: "Home Assistant",
  token: "Token",
  names: "Names in homie.yaml",
  state: "State folder",
  port: "Port",
  public_url: "Public address",
  search: "Search",
  claude: "Claude",
  discord: "Discord",
  experiences: "Experiences",
};

type Check = keyof typeof TITLES;
type Row = Finding & { check: Check };

const CHECKS = Object.keys(TITLES);
const MARKS = {
  ok: tint([70, 170, 90], "✓"),
  warning: tint([220, 160, 30], "!"),
  problem: tint([225, 70, 70], "✗"),
};

const failed = (check: Check, error: unknown): Row[] =>
  messageOf(error)
    .split("\n")
    .map((line) => ({ check, ...problem(line) }));

/** One check that fails does not keep the others from their turn. */
async function run(check: Check, work: () => Finding[] | Promise<Finding[]>): Promise<Row[]> {
  try {
    return (await work()).map((finding) => ({ check, ...finding }));
  } catch (error) {
    return failed(check, error);
  }
}

async function examineHome(settings: HomieSettings, config: HomieConfig): Promise<Row[]> {
  if (!settings.haUrl)
    throw new HomieError("not_configured", 'HA_URL is not set. Run "homie init" to connect your home.');
  return visitHome(settings, config, async (visit) => [
    ...(await run("home_assistant", () => checkHome(visit))),
    ...(await run("token", () => checkRights(visit))),
    ...(await run("names", () => checkNames(visit))),
    ...(await run("experiences", () => checkExperiences(visit))),
  ]);
}

/** A broken file is reported by `checkFiles`, and the other checks go on without it. */
function configIfSound(settings: HomieSettings): HomieConfig | undefined {
  try {
    return readConfig(settings, homieConfig);
  } catch {
    return undefined;
  }
}

async function examine(settings: HomieSettings): Promise<Row[]> {
  const sound = configIfSound(settings);
  const config = sound ?? homieConfig.parse({});
  const owner = await findOwner(settings);
  const port = await run("port", () => checkPort(settings, config, owner));
  const others = await Promise.all([
    run("files", checkFiles),
    examineHome(settings, config).catch((error: unknown) => failed("home_assistant", error)),
    run("state", () => checkStateFolder(settings)),
    run("public_url", () => checkPublicUrl(settings, config, owner)),
    run("search", () => checkSearch(settings, owner)),
    run("claude", () => checkClaude(settings)),
    run("discord", async () =>
      (await checkDiscord(settings, sound?.discord)).map((found) => (found.ok ? ok : problem)(found.text)),
    ),
  ]);
  const redact = redactor(settings, [settings.anthropicKey, settings.discordToken]);
  return [...port, ...others.flat()]
    .map((row) => ({ ...row, text: redact(row.text) }))
    .toSorted((a, b) => CHECKS.indexOf(a.check) - CHECKS.indexOf(b.check));
}

function describe(rows: readonly Row[]): string {
  const lines = rows.flatMap(({ check, status, text }, index) => [
    ...(rows[index - 1]?.check === check ? [] : [bold(TITLES[check])]),
    `  ${MARKS[status]} ${status === "ok" ? dim(plain(text)) : plain(text)}`,
  ]);
  const count = (status: Finding["status"]): string => {
    const found = rows.filter((row) => row.status === status).length;
    return `${found || "no"} ${status}${found === 1 ? "" : "s"}`;
  };
  return [...lines, "", `Found ${count("problem")} and ${count("warning")}.`].join("\n");
}

/** Checks every connection, and changes no device. */
export async function doctor(flags: JsonFlag): Promise<void> {
  const findings = await Promise.resolve()
    .then(currentSettings)
    .then(examine, (error: unknown) => failed("settings", error));
  const isWell = findings.every(({ status }) => status !== "problem");
  print(flags, { ok: isWell, findings }, () => describe(findings));
  process.exitCode = isWell ? 0 : 1;
}
