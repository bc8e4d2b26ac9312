import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { codeOf, HomieError, quote } from "@homie/core";
import { socketAddress } from "../home-assistant/address.js";
import type { Parts } from "../parts.js";

const MOST_REDIRECTS = 3;

/** A URL that someone named, if homie.yaml allows its host. Homie is no open proxy. */
export function allowedUrl({ config }: Parts, text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new HomieError(
      "invalid_url",
      "That is not a plain web address. Give an http or https URL with no password.",
    );
  if (config.screens.allowed_hosts.includes(url.host)) return url;
  throw new HomieError(
    "host_not_allowed",
    `Homie does not fetch from ${quote(url.host)} for a screen. Add it to screens.allowed_hosts in homie.yaml.`,
  );
}

export interface Source {
  url: URL;
  /** It is on Home Assistant itself. */
  atHome?: boolean;
}

/** Where a link that Home Assistant gave leads: a signed path of its own, or a host that must be allowed. */
export function sourceOf(parts: Parts, link: string): Source {
  if (!/^\/[^/\\]/.test(link)) return { url: allowedUrl(parts, link) };
  const base = socketAddress(parts.settings.haUrl ?? "")
    .replace(/^ws/, "http")
    .replace(/(\/api)?\/websocket$/, "");
  return { url: new URL(base + link), atHome: true };
}

async function request(
  { settings }: Parts,
  { url, atHome }: Source,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const { get } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const ca = atHome && settings.haCaFile ? await readFile(settings.haCaFile) : undefined;
  // Home Assistant's links carry their own signature. Only the Supervisor's proxy wants the token as well.
  const proxied = atHome && url.hostname === "supervisor" && /^\/core\/api\/\w+_proxy\//.test(url.pathname);
  const headers = proxied ? { authorization: `Bearer ${settings.haToken}` } : {};
  return new Promise((resolve, reject) => {
    get(url, { ca, headers, signal, agent: false }, resolve).on("error", (error) =>
      reject(
        new HomieError("unreachable", `${url.host} did not answer (${codeOf(error)}). Check that it is up.`),
      ),
    );
  });
}

/** Opens a source. A redirect is followed only to an allowed host. Errors name the host alone: links hold secrets. */
export async function openSource(parts: Parts, first: Source, signal: AbortSignal): Promise<IncomingMessage> {
  let source = first;
  for (let redirects = 0; ; redirects += 1) {
    const response = await request(parts, source, signal);
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return response;
    response.destroy();
    if (!headers.location || redirects === MOST_REDIRECTS)
      throw new HomieError("unreachable", `${source.url.host} answered ${statusCode}. Check the address.`);
    source = { url: allowedUrl(parts, URL.parse(headers.location, source.url.href)?.href ?? "") };
  }
}
