import { isRecord, wellFormedJson } from "@homie/core";
import type { HaWebSocket } from "home-assistant-js-websocket";
import type { Socket, SocketEvent } from "./sign-in.js";

const UNSENDABLE = "Invalid JSON in response";

/**
 * In place of an event that it cannot write as JSON, such as one odd attribute of one entity, Home Assistant sends a
 * failed result and goes on. The library would end the subscription at that, and the whole home would seem to stand still.
 */
function withoutLostEvents(frame: string, isSubscription: (id: number) => boolean): string {
  if (!frame.includes(UNSENDABLE)) return frame;
  const isLostEvent = (message: unknown): boolean =>
    isRecord(message) &&
    isRecord(message.error) &&
    message.error.message === UNSENDABLE &&
    isSubscription(Number(message.id));
  return JSON.stringify([JSON.parse(frame) as unknown].flat().filter((message) => !isLostEvent(message)));
}

/** A signed-in socket as the client library should see it. */
export function librarySocket(socket: Socket, isSubscription: (id: number) => boolean): HaWebSocket {
  const mended = {
    OPEN: socket.OPEN,
    get readyState() {
      return socket.readyState;
    },
    send: (text: string) => socket.send(wellFormedJson(text)),
    close: () => socket.close(),
    addEventListener: (type: "message" | "close", listener: (event: SocketEvent) => void) =>
      socket.addEventListener(type, (event) =>
        listener(
          type === "message" ? { data: withoutLostEvents(String(event.data), isSubscription) } : event,
        ),
      ),
  };
  return mended as unknown as HaWebSocket;
}
