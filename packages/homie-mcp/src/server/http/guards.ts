import { isIP } from "node:net";
import { hostname as machineName } from "node:os";
import { assertModestJson, attributeConnection, type Caller, HomieError, quote } from "@homie/core";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { isLoopback, withoutBrackets } from "./addresses.js";
import type { Authorized, Guard } from "./context.js";

export const LARGEST_BODY_BYTES = 1024 * 1024;
const HOW_TO_ALLOW = "If it is yours, add it to server.allowed_hosts in homie.yaml.";

const hostnameOf = (host: string): string => withoutBrackets(host.toLowerCase().replace(/:\d+$/, ""));

/** Stops DNS rebinding: a page elsewhere whose name has been pointed at this machine. */
export function checkHost(boundHost: string, allowedHosts: readonly string[]): Guard {
  const onNetwork = !isLoopback(boundHost);
  const ownNames = onNetwork ? [boundHost, machineName(), `${machineName()}.local`] : [];
  const allowed = new Set([...ownNames, ...allowedHosts].map((name) => withoutBrackets(name.toLowerCase())));
  return ({ env }, next) => {
    const host = hostnameOf(env.incoming.headers.host ?? "");
    // Only a name can be rebound, so on the network any numeric address will do.
    if (isLoopback(host) || allowed.has(host) || (onNetwork && isIP(host))) return next();
    throw new HomieError(
      "forbidden_host",
      `Homie does not answer to the name ${quote(host)}. ${HOW_TO_ALLOW}`,
    );
  };
}

export function checkOrigin(allowedHosts: readonly string[]): Guard {
  return ({ env }, next) => {
    const { origin, host } = env.incoming.headers;
    if (origin === undefined) return next();
    const url = URL.parse(origin);
    if (
      url &&
      (url.host === host || isLoopback(withoutBrackets(url.hostname)) || allowedHosts.includes(url.hostname))
    )
      return next();
    throw new HomieError(
      "forbidden_origin",
      `Homie takes no requests from pages at ${quote(origin)}. ${HOW_TO_ALLOW}`,
    );
  };
}

/** Refuses a body that is too large, too deep or too full. Routes must then read it with `req.text` or `req.json`. */
export function limitBody(largestBytes = LARGEST_BODY_BYTES): Guard {
  const tooLarge = (): never => {
    throw new HomieError("too_large", `The body is too large: the limit is ${largestBytes} bytes.`);
  };
  // Counting costs a stream for each request, so it is kept for bodies of no declared length.
  const counting = bodyLimit({ maxSize: largestBytes, onError: tooLarge });
  return async (context, next) => {
    const { headers } = context.env.incoming;
    const declared = Number(headers["content-length"] ?? 0);
    const inspect = async (): Promise<void> => {
      const text = await context.req.text().catch(() => {
        throw new HomieError("invalid_input", "The body was cut off.");
      });
      assertModestJson(text, "The body");
      await next();
    };
    if (headers["transfer-encoding"]) return counting(context, inspect);
    if (declared > largestBytes) tooLarge();
    return declared > 0 ? inspect() : next();
  };
}

export function requireToken(verify: (secret: string) => Caller | undefined): MiddlewareHandler<Authorized> {
  return (context, next) => {
    const secret = /^Bearer +(.+)$/i.exec(context.env.incoming.headers.authorization ?? "")?.[1];
    const caller = secret === undefined ? undefined : verify(secret);
    if (secret === undefined || !caller) {
      context.header("WWW-Authenticate", `Bearer realm="homie"${secret ? ', error="invalid_token"' : ""}`);
      const cause = secret
        ? "Homie does not know this token, or it was revoked."
        : 'This needs the header "Authorization: Bearer TOKEN".';
      throw new HomieError("unauthorized", `${cause} Make a token with "homie token add NAME".`);
    }
    attributeConnection(context.env.incoming.socket, caller.name);
    context.set("caller", caller);
    context.set("secret", secret);
    return next();
  };
}
