import type { Interaction, Message } from "discord.js";
import type { Desk } from "../../kai/desk.js";
import type { Kai } from "../../kai/kai.js";
import type { Reply, Request } from "../../request.js";
import { ApprovalMessages } from "./approval-messages.js";
import type { DiscordConfig } from "./config.js";
import { type Person, roomOf } from "./people.js";
import type { Poster } from "./poster.js";
import { RunMessages } from "./run-messages.js";

type Source = Message | Interaction;

/** What messages, commands and buttons share: one way to Kai, and the messages that follow from it. */
export class Bot {
  readonly runs: RunMessages;
  readonly approvals: ApprovalMessages;

  constructor(
    readonly desk: Desk,
    private readonly kai: Kai,
    readonly poster: Poster,
  ) {
    this.runs = new RunMessages(desk, poster);
    this.approvals = new ApprovalMessages(desk, poster);
  }

  /** A thread is chosen with its channel, unless it has an entry of its own. */
  chosenChannel({ channelId, channel }: Source): DiscordConfig["channels"][number] | undefined {
    const { channels } = this.desk.config.discord;
    const parentId = channel?.isThread() ? channel.parentId : undefined;
    return channels.find(({ id }) => id === channelId) ?? channels.find(({ id }) => id === parentId);
  }

  /** A run that this starts gets its message where it was asked for, and so does an approval that it needs. */
  async ask(person: Person, source: Source, asked: Omit<Request, "caller" | "sender">): Promise<Reply> {
    const { bridge, closing } = this.desk;
    const caller = { ...person.caller };
    const sender = { id: caller.name, room: roomOf(person, this.chosenChannel(source)?.room) };
    const isMessage = "author" in source;
    const place = { channel: source.channelId ?? "", replyTo: isMessage ? source.id : undefined };
    const wantsThread = source.guildId !== null && !source.channel?.isThread();
    const reply = await this.runs.during(caller, { ...place, wantsThread }, () =>
      this.kai.handle({ ...asked, caller, sender }),
    );
    closing.throwIfAborted();
    const approval = reply.approval && bridge.approvals.waiting().find(({ id }) => id === reply.approval);
    // A command is private, so what it needs approved is shown to the owners alone.
    if (approval) this.approvals.ask(approval, { user: person.id, place: isMessage ? place : undefined });
    return reply;
  }
}
