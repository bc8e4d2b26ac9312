import { HomieError } from "@homie/core";

/** The WebSocket address behind what people write as `HA_URL`. */
export function socketAddress(haUrl: string): string {
  const text = haUrl.trim();
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (!url || !/^(https?|wss?):$/.test(url.protocol)) {
    throw new HomieError(
      "invalid_url",
      "HA_URL is not a web address. Set it to the one you open Home Assistant at, like http://homeassistant.local:8123.",
    );
  }
  const scheme = /^(https|wss):$/.test(url.protocol) ? "wss" : "ws";
  const base = url.pathname.replace(/\/+$/, "").replace(/(\/api)?(\/websocket)?$/, "");
  // An add-on reaches Home Assistant through the Supervisor's proxy, which has its own path.
  const path = url.hostname === "supervisor" ? "/core/websocket" : `${base}/api/websocket`;
  return `${scheme}://${url.host}${path}`;
}
