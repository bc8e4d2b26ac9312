import { type Caller, foldName, isRecord } from "@homie/core";
import type { Client, Interaction, Message, RESTJSONErrorCodes } from "discord.js";
import type { DiscordConfig } from "./config.js";

// Only its type is imported, as this file is loaded in homes with no bot too.
const UNKNOWN_MEMBER: RESTJSONErrorCodes.UnknownMember = 10_007;

/** Someone whom Homie listens to. */
export interface Person {
  id: string;
  caller: Caller;
  isOwner: boolean;
  room?: string;
}

export const hintFor = (userId: string): string =>
  `Homie listens only to the people in homie.yaml. To add yourself, put ${userId} under discord.users there (or discord.owners, to approve too), and restart Homie.`;

export const userIdOf = (callerName: string): string | undefined => /^discord:(\d+)$/.exec(callerName)?.[1];

/** What is said of someone by their own id outranks their roles, and a household role outranks a guests' one. */
export function personWith(
  config: DiscordConfig,
  userId: string,
  roleIds: readonly string[],
): Person | undefined {
  const name = `discord:${userId}`;
  const isThem = ({ id }: { id: string }): boolean => id === userId;
  const isTheirs = ({ id }: { id: string }): boolean => roleIds.includes(id);
  const named = [...config.owners, ...config.users].filter(isThem);
  const namedGuest = config.guests.find(isThem);
  const household = [...named, ...(named.length === 0 && namedGuest ? [] : config.roles.filter(isTheirs))];
  if (household.length > 0)
    return {
      id: userId,
      caller: { name, kind: "person", scope: {} },
      isOwner: config.owners.some(isThem),
      room: household.find(({ room }) => room)?.room,
    };
  const guest = namedGuest ?? config.guests.find(isTheirs);
  if (!guest) return undefined;
  const { rooms, categories, room = rooms?.length === 1 ? rooms[0] : undefined } = guest;
  return { id: userId, caller: { name, kind: "client", scope: { rooms, categories } }, isOwner: false, room };
}

/** Asked for each time, so that one which is taken away holds at once. Rejects if Discord cannot say. */
export async function fetchRoles(client: Client, config: DiscordConfig, userId: string): Promise<string[]> {
  const wanted = [...config.roles, ...config.guests].map(({ id }) => id);
  const servers = client.guilds.cache.filter(({ roles }) => roles.cache.hasAny(...wanted));
  const members = await Promise.all(
    servers.map((server) =>
      server.members.fetch({ user: userId, force: true, cache: false }).catch((error: unknown) => {
        if (isRecord(error) && error.code === UNKNOWN_MEMBER) return null;
        throw error;
      }),
    ),
  );
  return members.flatMap((member) => (member ? [...member.roles.cache.keys()] : []));
}

export async function personBehind(
  config: DiscordConfig,
  source: Message | Interaction,
): Promise<Person | undefined> {
  const userId = "author" in source ? source.author.id : source.user.id;
  const roles = source.member?.roles ?? [];
  const person = personWith(config, userId, Array.isArray(roles) ? roles : [...roles.cache.keys()]);
  if (person || source.guildId) return person;
  // A direct message comes with no roles.
  return personWith(config, userId, await fetchRoles(source.client, config, userId));
}

/** Their own default room, else the channel's, unless that is outside their scope. */
export function roomOf({ room, caller }: Person, channelRoom: string | undefined): string | undefined {
  const isTheirs = caller.scope.rooms?.some((name) => foldName(name) === foldName(channelRoom ?? "")) ?? true;
  return room ?? (isTheirs ? channelRoom : undefined);
}
