import type { Command } from "commander";
import type { JsonFlag } from "../terminal.js";

export interface InitFlags extends JsonFlag {
  haUrl?: string;
  haToken?: string;
  calendar?: string[];
  person?: string[];
  sensor?: string[];
  sleepSensor?: string;
  scoreSensor?: string;
  publicUrl?: string | false;
  speaker?: string;
  /** `true` takes it from the environment. */
  anthropicKey?: string | true;
  discordToken?: string | true;
  discordOwner?: string;
  lamp?: string;
  yes?: boolean;
}

export function addInitCommand(command: Command): void {
  command
    .option("--ha-url <address>", "Home Assistant's address (default: HA_URL)")
    .option(
      "--ha-token <token>",
      "a long-lived access token (default: HA_TOKEN, which other users cannot see)",
    )
    .option("--calendar <names...>", "calendars that Homie may read")
    .option("--person <names...>", "people whose presence it may read")
    .option("--sensor <names...>", "more sensors that it may read")
    .option("--sleep-sensor <name>", "the sensor that says how you slept")
    .option("--score-sensor <name>", "the sensor with your team's score")
    .option("--public-url <address>", "where speakers and screens reach Homie (default: worked out)")
    .option("--no-public-url", "leave HOMIE_PUBLIC_URL as it is")
    .option("--speaker <name>", "prove the public address with a quiet chime on this speaker")
    .option("--anthropic-key [key]", "plan with Claude; with no value, saves ANTHROPIC_API_KEY")
    .option("--discord-token [token]", "a Discord bot's token; with no value, saves DISCORD_TOKEN")
    .option("--discord-owner <id>", "your Discord user id")
    .option("--lamp <name>", "end by pulsing this lamp")
    .option("-y, --yes", "ask nothing, as when there is no terminal")
    .action(async (flags: InitFlags) => (await import("./init.js")).init(flags));
}
