import { HomieError, quote } from "@homie/core";
import { EVERYONE, mentionedNames, parseName, SYSTEM, tidyName } from "../names.js";
import type { Message, Seat } from "../records.js";
import type { Groups } from "../seats/groups.js";
import type { Seats } from "../seats/seats.js";

const DEFAULT_CHANNEL = "general";

export interface Address {
  to?: string;
  channel?: string;
}

export interface Routing extends Address {
  recipients: Seat[];
  mentions: string[];
}

export interface Directory {
  seats: Seats;
  groups: Groups;
}

/** A reply goes where its parent went; to a direct message, back to the other seat. */
export function replyAddress(from: string, parent: Message, { groups }: Directory): Address {
  const isShared = parent.to === undefined || parent.to === EVERYONE || groups.find(parent.to) !== undefined;
  const to = isShared || parent.from === from ? parent.to : parent.from;
  if (to !== SYSTEM) return { to, channel: parent.channel };
  throw new HomieError(
    "invalid_input",
    "Nobody reads replies to the switchboard's own notices. Give `to` a seat.",
  );
}

function tidyAddress({ to, channel }: Address): Address {
  if (to?.trim().startsWith("#") && channel === undefined) return { channel: parseName(to, "channel") };
  const name = to === undefined ? undefined : tidyName(to);
  return {
    to: name === "all" ? EVERYONE : name,
    channel:
      channel === undefined
        ? to === undefined
          ? DEFAULT_CHANNEL
          : undefined
        : parseName(channel, "channel"),
  };
}

/** Who gets a message. A mention raises its priority, but never shows it to a seat outside its address. */
export function route(from: string, address: Address, content: string, directory: Directory): Routing {
  const { to, channel } = tidyAddress(address);
  const recipients = recipientsOf(from, to, directory);
  const named = mentionedNames(content);
  if (named.size > 0) {
    const groups = directory.groups.list(from).filter((group) => named.has(group.name));
    for (const member of groups.flatMap((group) => group.members)) named.add(member);
  }
  const isForAll = named.has(EVERYONE) || named.has("all");
  const mentions = recipients.map((seat) => seat.name).filter((name) => isForAll || named.has(name));
  return { to, channel, recipients, mentions };
}

function recipientsOf(from: string, to: string | undefined, { seats, groups }: Directory): Seat[] {
  const others = (): Seat[] => seats.list(from).filter((seat) => seat.name !== from);
  if (to === undefined || to === EVERYONE) return others();
  const group = groups.find(to) && groups.list(from).find(({ name }) => name === to);
  if (!group) return [seats.get(to, from)];
  const members = others().filter((seat) => group.members.includes(seat.name));
  if (members.length > 0) return members;
  throw new HomieError(
    "not_found",
    `The group ${quote(to)} has nobody else in it. Add members with set_group.`,
  );
}
