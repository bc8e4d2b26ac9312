import type { Writable } from "node:stream";
import type { WebSocket } from "ws";

const MOST_HELD = 25;

/**
 * When many lamps step at once, a system call for each command is much of the work. The first message of a turn
 * still leaves at once; the rest leave in bunches, and all before the turn ends.
 */
export function sendingInBunches(socket: WebSocket): WebSocket {
  const send = socket.send.bind(socket);
  let wire: Writable | undefined;
  let sent = 0;
  socket.once("upgrade", (response) => (wire = response.socket));
  const endTurn = (): void => {
    sent = 0;
    wire?.uncork();
  };
  socket.send = (text: string): void => {
    send(text);
    // The next tick would come only after every waiting promise, which may be a whole team's work.
    if (sent === 0) queueMicrotask(endTurn);
    if (sent % MOST_HELD === 0) {
      wire?.uncork();
      wire?.cork();
    }
    sent += 1;
  };
  return socket;
}
