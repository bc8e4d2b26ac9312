import { type Clock, codeOf, HomieError, isRecord, messageOf, seconds, shorten } from "@homie/core";
import { WebSocket } from "ws";
import { sendingInBunches } from "./batching.js";

export interface SocketEvent {
  data?: unknown;
  code?: number;
  message?: string;
  error?: unknown;
}

/** The part of a WebSocket that Homie uses. */
export interface Socket {
  readonly OPEN: number;
  readonly readyState: number;
  send(text: string): void;
  close(): void;
  terminate(): void;
  addEventListener(type: "message" | "close" | "error", listener: (event: SocketEvent) => void): void;
  removeEventListener(type: "message" | "close" | "error", listener: (event: SocketEvent) => void): void;
}

export type OpenSocket = (address: string) => Socket;

/** `authority` is a PEM certificate to trust in place of the public authorities. */
export const webSocketsTrusting =
  (authority?: string): OpenSocket =>
  (address) =>
    sendingInBunches(
      new WebSocket(address, { perMessageDeflate: false, ca: authority }),
    ) as unknown as Socket;

const SIGN_IN_LIMIT_MS = seconds(8);

const REFUSALS: Record<string, string> = {
  400: "Behind a proxy, add the proxy's address to Home Assistant's trusted_proxies.",
  403: "Home Assistant bans an address after failed sign-ins: take this one out of its ip_bans.yaml, and restart it.",
  502: "The proxy in front of Home Assistant cannot reach it. Check that it is running.",
};

/** A good token is refused too if its user is switched off, or may sign in only from the local network. */
function refusedToken(reason: unknown): HomieError {
  const remedy =
    typeof reason === "string" && reason.startsWith("User ")
      ? `: ${shorten(reason, 80)}. Change that user under Settings, People, or set HA_URL to the local address.`
      : ". Make a long-lived access token (your profile, Security tab) and set it as HA_TOKEN.";
  return new HomieError("invalid_token", `Home Assistant refused the token${remedy}`);
}

function unreachable(address: string, error: unknown): HomieError {
  const code = codeOf(error);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new HomieError(
      "untrusted_certificate",
      `The certificate of Home Assistant at ${address} is not trusted (${messageOf(error)}). For a private authority, set HA_CA_FILE to its PEM file.`,
    );
  }
  const status = /^Unexpected server response: (\d+)/.exec(messageOf(error))?.[1];
  const causes: Record<string, string> = {
    ECONNREFUSED: "nothing is listening on that port",
    ENOTFOUND: "that name is not known on this network",
    EAI_AGAIN: "that name could not be looked up",
    EPROTO: "it does not speak HTTPS on that port",
  };
  const cause = status
    ? `the server there answered ${status} and not as Home Assistant does`
    : (causes[code] ?? (error === undefined ? "it closed the connection" : messageOf(error) || code));
  return new HomieError(
    "unreachable",
    `Cannot reach Home Assistant at ${address}: ${cause}. ${REFUSALS[status ?? ""] ?? "Check HA_URL, and that Home Assistant is running."}`,
  );
}

function parse(data: unknown): Record<string, unknown> {
  try {
    const message: unknown = JSON.parse(String(data));
    return isRecord(message) ? message : {};
  } catch {
    return {};
  }
}

interface SignIn {
  address: string;
  token: string;
  clock: Clock;
  openSocket: OpenSocket;
  signal: AbortSignal;
}

/** Opens a socket and signs in. Never hangs; each way to fail has its own code. */
export function signIn({
  address,
  token,
  clock,
  openSocket,
  signal,
}: SignIn): Promise<Socket & { haVersion: string }> {
  return new Promise((resolve, reject) => {
    const socket = openSocket(address);
    const release = (): void => {
      cancelTimer();
      signal.removeEventListener("abort", onClose);
      socket.removeEventListener("message", onMessage);
      socket.removeEventListener("close", onClose);
    };
    const fail = (error: HomieError): void => {
      release();
      reject(error);
      socket.terminate();
    };
    const onClose = (): void => fail(unreachable(address, undefined));
    const onMessage = ({ data }: SocketEvent): void => {
      const message = parse(data);
      if (message.type === "auth_required")
        return socket.send(JSON.stringify({ type: "auth", access_token: token }));
      if (message.type === "auth_ok") {
        release();
        return resolve(Object.assign(socket, { haVersion: String(message.ha_version) }));
      }
      fail(
        message.type === "auth_invalid"
          ? refusedToken(message.message)
          : unreachable(address, new Error("the server there does not speak its protocol")),
      );
    };
    const cancelTimer = clock.after(SIGN_IN_LIMIT_MS, () =>
      fail(
        new HomieError(
          "no_answer",
          `Home Assistant at ${address} did not answer within ${SIGN_IN_LIMIT_MS / 1000} s. Check HA_URL, and that it is not frozen or behind a proxy that drops WebSockets.`,
        ),
      ),
    );
    signal.addEventListener("abort", onClose);
    socket.addEventListener("message", onMessage);
    socket.addEventListener("close", onClose);
    // This one stays for the socket's life: without a listener, one bad frame is an uncaught exception.
    socket.addEventListener("error", ({ error }) => fail(unreachable(address, error)));
  });
}
