export interface DiscordStatus {
  /** `limited` works without the message intent. `failed` is not tried again. */
  state: "off" | "connecting" | "connected" | "limited" | "failed";
  /** A sentence or two, with the next step if there is one. */
  detail: string;
}

export const OFF = "Discord is off. Set DISCORD_TOKEN to turn it on.";
export const BAD_TOKEN =
  "Discord refused the token. Reset it on the Bot page of the Developer Portal, copy it into DISCORD_TOKEN, and restart Homie.";
export const NO_INTENT =
  "Discord does not let the bot read channels, so only mentions, direct messages and slash commands work. Turn on the Message Content Intent on the Bot page of the Developer Portal, and restart Homie.";
export const NOBODY_ALLOWED =
  "Nobody is allowed to use the Discord bot yet. Write to it, and it says how to add yourself.";
