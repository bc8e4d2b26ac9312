import { check, quote } from "@homie/core";
import type { EventData } from "@homie/mcp";
import { z } from "zod";
import { LONGEST_REQUEST, type Reply } from "../../request.js";
import { asksToStop } from "../../request-limit.js";
import { cameToNothing } from "../notices.js";
import type { WayIn } from "../way-in.js";
import { Breaker } from "./breaker.js";
import { HOUSE } from "./triggers.js";

const requestData = z.object({
  text: z.string().trim().min(1).max(LONGEST_REQUEST),
  room: z.string().max(200).optional(),
  /** Given back with the reply, so that an automation can wait for its own. */
  id: z.string().max(200).optional(),
});

/** Answers each `homie_request` event with a `homie_reply`. */
export function answerRequestEvents({ desk, bus, ask, tell }: WayIn): void {
  const breaker = new Breaker(desk.bridge.clock, "The homie_request event", tell);

  async function answer(data: EventData): Promise<void> {
    const admitted = breaker.admits();
    const checked = check(requestData, data);
    if (!checked.ok) {
      const reply = `${checked.problems.map(({ message }) => message).join(" ")} Send it like {text: Good Morning, room: Bedroom}.`;
      if (!admitted) return;
      tell(`A homie_request event was refused. ${reply}`);
      const refusal: Reply = { outcome: "refused", code: "invalid_input", reply };
      return bus.fire("homie_reply", { id: requestData.shape.id.safeParse(data.id).data, ...refusal });
    }
    const { text, room, id } = checked.value;
    // A stop button works even in a loop, but gets no reply that could feed one.
    if (!admitted && !asksToStop(text)) return;
    const reply = await ask({ text, room, caller: HOUSE, sender: { id: "homie_request" } });
    if (!admitted) return;
    bus.fire("homie_reply", { id, text, ...reply });
    if (cameToNothing(reply) && id === undefined)
      tell(`A homie_request event said ${quote(text)}, in vain. ${reply.reply}`);
  }

  bus.onEvent("homie_request", (data) => void answer(data));
}
