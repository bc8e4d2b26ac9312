import { createRequire } from "node:module";
import { isatty } from "node:tty";
import type { Logger } from "@homie/core";
import type { Logger as Pino, pino } from "pino";
import type { Settings } from "../settings.js";

const SHORTEST_SECRET = 8;
// Homie's own tokens, Home Assistant's (JWTs), passwords in addresses, and the secret part of a link.
const SECRET_SHAPES =
  /homie_[\w-]{32,}|eyJ[\w-]+\.[\w-]+\.[\w-]+|(?<=:\/\/)[^\s/@"]+:[^\s/@"]+(?=@)|(?<=\/(?:media|screen)\/)[\w-]{20,}/g;

/** Blanks the given secrets, the settings' own, and anything shaped like a token. */
export function redactor(
  settings: Settings,
  secrets: readonly (string | undefined)[] = [],
): (text: string) => string {
  // A very short one, such as the demo's, would blank ordinary words.
  const known = [settings.haToken, settings.ownerToken, ...secrets]
    .flatMap((secret) => (secret && secret.length >= SHORTEST_SECRET ? [secret] : []))
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  return (text) =>
    known
      .reduce((left, secret) => left.replaceAll(secret, "[secret]"), text)
      .replace(SECRET_SHAPES, "[secret]");
}

function forPeople(line: string): string {
  const { level, msg, time: _time, ...details } = JSON.parse(line) as Record<string, unknown>;
  const label = level === "info" ? "" : `${String(level)}: `;
  return `${label}${String(msg)}${Object.keys(details).length ? ` ${JSON.stringify(details)}` : ""}\n`;
}

/** Logs to standard error: plain lines at a terminal, JSON lines anywhere else. */
export function createLogger(settings: Settings, secrets: readonly (string | undefined)[] = []): Logger {
  const redact = redactor(settings, secrets);
  const format = isatty(2) ? forPeople : (line: string) => line;
  let loaded: Pino | undefined;
  // Loaded with the first line, which keeps it out of the time to start.
  const load = (): Pino => {
    // A log on a full disk loses lines. Unheard, its error would end the process.
    process.stderr.on("error", () => {});
    const create = createRequire(import.meta.url)("pino") as typeof pino;
    return create(
      {
        level: settings.logLevel,
        base: null,
        timestamp: create.stdTimeFunctions.isoTime,
        formatters: { level: (level) => ({ level }) },
      },
      { write: (line) => process.stderr.write(redact(format(line))) },
    );
  };
  const at =
    (level: keyof Logger): Logger["info"] =>
    (message, details = {}) => {
      if (level === "debug" && settings.logLevel !== "debug") return;
      loaded ??= load();
      loaded[level](details, "%s", message);
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
