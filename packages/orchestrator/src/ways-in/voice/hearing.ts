import type { Utterance } from "@homie/mcp";
import type { Request } from "../../request.js";
import type { WayIn } from "../way-in.js";
import { voiceCaller } from "./config.js";

/** An answer to a question comes in the same conversation, so that is the sender. */
export async function toRequest(
  { desk, bus }: WayIn,
  utterance: Utterance,
  conversationId?: string,
): Promise<Request> {
  const { text, satelliteId, deviceId } = utterance;
  return {
    text,
    caller: voiceCaller(desk.config.voice),
    sender: {
      id: `voice:${conversationId ?? satelliteId ?? deviceId ?? ""}`,
      room: (await bus.roomOf(utterance))?.name,
    },
  };
}
