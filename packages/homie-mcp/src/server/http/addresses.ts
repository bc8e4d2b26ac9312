import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { HomieError } from "@homie/core";

export interface Address {
  host: string;
  port: number;
}

export const withoutBrackets = (hostname: string): string => hostname.replace(/^\[|\]$/g, "");
export const isWildcard = (host: string): boolean => host === "0.0.0.0" || host === "::";
export const isLoopback = (host: string): boolean =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));

export const hostAndPort = ({ host, port }: Address): string =>
  `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

/** Where a program on this machine reaches a listener. */
export const localUrl = ({ host, port }: Address): string =>
  `http://${hostAndPort({ host: isWildcard(host) ? "127.0.0.1" : host, port })}`;

const interfaces = (): { address: string; internal: boolean }[] =>
  Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);

/** Where another device would reach a listener, if any can. */
export function networkUrl({ host, port }: Address): string {
  const outward =
    isWildcard(host) && interfaces().find(({ address, internal }) => !internal && isIP(address) === 4);
  return localUrl({ host: outward ? outward.address : host, port });
}

/** The URL's own address if it is this machine's; for a name or a forwarded address, every interface. */
export function bindingFor(publicUrl: string): Address {
  const url = new URL(publicUrl);
  if (url.protocol === "https:") {
    throw new HomieError(
      "not_configured",
      "HOMIE_PUBLIC_URL is an https address, which needs a proxy in front of Homie. Say where the proxy sends requests, in homie.yaml: server: {public_listen: 127.0.0.1:4446}.",
    );
  }
  const named = withoutBrackets(url.hostname);
  const isOwn = isLoopback(named) || interfaces().some(({ address }) => address === named);
  return { host: isOwn ? named : isIP(named) === 6 ? "::" : "0.0.0.0", port: Number(url.port || 80) };
}
