import { foldName, listOf } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import { namesOf } from "../home/rooms.js";
import { Recent } from "../recent.js";
import { ANSWER_WITHIN_MS, type Reply, type Request } from "../request.js";

/** Asks a sender which room, and takes that sender's next message as the answer if it names one. */
export class RoomQuestions {
  readonly #asked: Recent<{
    rooms: readonly string[];
    goOn: (room: string, request: Request) => Promise<Reply>;
  }>;

  constructor(private readonly bridge: Bridge) {
    this.#asked = new Recent(bridge.clock, ANSWER_WITHIN_MS);
  }

  ask(
    { sender }: Request,
    question: string,
    rooms: readonly string[],
    goOn: (room: string, request: Request) => Promise<Reply>,
  ): Reply {
    this.#asked.set(sender.id, { rooms, goOn });
    return { outcome: "question", reply: `${question} ${listOf(rooms, 20)}?` };
  }

  async answer(request: Request): Promise<Reply | undefined> {
    const asked = this.#asked.take(request.sender.id);
    if (!asked) return undefined;
    const words = foldName(request.text).replace(/^(in )?(the |my |our )?| please$/g, "");
    const room = this.bridge.policy
      .rooms(request.caller)
      .find((its) => [its.id, ...namesOf(its)].map(foldName).includes(words));
    const partly = asked.rooms.filter((name) => ` ${foldName(name)} `.includes(` ${words} `));
    const name = room?.name ?? (partly.length === 1 ? partly[0] : undefined);
    return name === undefined ? undefined : asked.goOn(name, request);
  }
}
