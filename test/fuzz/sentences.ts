// The grammars of what people say, for the home in `homeToTalkTo`.
import fc from "fast-check";
import { HOME } from "#test/plain/home.js";
import { screen } from "#test/scenarios/flat.js";
import { phrase, pick } from "./generators.js";

export const homeToTalkTo = {
  ...HOME,
  integrations: ["dash_cast"],
  entities: [...HOME.entities!, screen("bedroom_display", "Bedroom", "Bedroom Display")],
};

const amount = fc.oneof(fc.nat(120), pick("0|five|twenty five|a hundred|half|2.5|1000|-3|99999999999|a"));
const room = pick("kitchen|bedroom|guest bedroom|living room|office|upstairs|attic");
const place = fc.oneof(pick("|here|everywhere"), phrase("in the", room));
const device = phrase(
  "the|all the|my|",
  "lights|desk lamp|counter strip|blinds|thermostat|tower fan|music|telly|coffee machine|garage door|front door|dusty|dinner|irrigation|volume|it",
  place,
);
const length = fc.oneof(phrase(amount, "seconds|minutes|min|hours"), pick("half an hour|an hour and a half"));

const order = fc.oneof(
  phrase("turn on|turn off|toggle|open|close|lock|unlock|pause|start|mute|dim|brighten|run", device),
  phrase("set|turn up|turn down|dim|lower", device, "to|by|", amount, "%|percent|degrees|kelvin|"),
  phrase("make|set|turn", device, "red|warm white|warmer|a bit brighter|louder|to eco"),
  phrase("add|remove", "milk|two eggs and rice|it", "to|from", "the shopping list|groceries"),
  phrase("play", "jazz|rain|Blue in Green", place),
);

export const orders = phrase(
  "|please|hey homie,|if the front door is open,",
  order,
  fc.oneof(pick("|slowly|except the desk lamp"), phrase("in|for|over", length), phrase("and|, then", order)),
);

export const questions = fc.oneof(
  phrase("is|are", device, "on|off|open|locked|playing|above 20 degrees", "?|"),
  phrase(
    "what is|whats",
    "the temperature|the time|the battery|the volume|on my calendar|on the shopping list",
    place,
    "|tomorrow|on friday",
  ),
  phrase("will it rain|whats the weather|when is sunset", "|today|this weekend|next monday"),
  phrase("how many|which", "lights|doors|windows", "are on|are open", place),
);

export const directions = phrase(
  "|please|kai,",
  fc.oneof(
    pick("stop|stop everything|undo|pause|resume|skip ahead|snooze|not the desk lamp|save this as Evening"),
    phrase(
      "|make it|make the music",
      "|a bit|much",
      "cozier|brighter|quieter|warmer",
      "|and dimmer|and louder",
    ),
    phrase("|another", amount, "more|", "minutes|seconds"),
  ),
  place,
);

export const starts = phrase(
  "|start|time for",
  "Good Morning|cozy sunday|game day|movie mode|time machine|wind down|thunderstorm|Living Dungeon: a dark forest",
  "|red and white|to the 1980s|with sky blue",
  place,
);

export const storyLines = phrase(
  "|we enter|there is no sign of|you leave|suddenly",
  "the dark forest|a cave|the tavern|a dragon|the torches|rain|a fireball|thunder",
  "|go out|is slain|do not go out|stops",
  "|and|, but|.",
  "|a storm rages|the crypt|wolves howl|we light a candle",
);

const clock = fc.oneof(
  fc.tuple(fc.nat(25), pick("|:00|:45|.30|:60|30| oh five")).map((parts) => parts.join("")),
  pick("noon|midnight|half past six|quarter to 1|ten to twelve|half seven|six thirty|90 past 3|1.5 past 6"),
);
const time = fc.oneof(
  phrase("at|by|for|finishing by", clock, "|am|pm|o'clock|in the evening"),
  phrase("in", length),
  phrase(length, "before|after", "sunset|dawn"),
  phrase("cron", "45|*/5|*|0-59/0|61", "6|*|6,7", "*|31|L|15W", "*|2", "*|1-5|mon|5#2|8"),
);
const days = fc.oneof(
  pick(
    "|tomorrow|tonight|every day|on weekdays|every fri-mon|next sunday|daily except weekends|on weekends except sat and sun",
  ),
  phrase("on", fc.nat(32), "february|of march|dec", "|2027|2099|2001"),
  pick("on 2027-02-29|on 0000-01-01|on 9999-12-31"),
);
export const timings = phrase(time, days, "||only if someone is home|unless it is dark");

export const scheduling = fc.oneof(
  phrase(
    "wake me|wake me up in the bedroom|Cozy Sunday in the kitchen|turn off the kitchen lights|set an alarm",
    timings,
  ),
  phrase(
    "skip|unskip|pause|resume|delete|cancel",
    "my alarm|all schedules|the weekend alarm",
    "|until|for next week",
    days,
  ),
  phrase("move|change", "my alarm|tomorrow's alarm", "to|by", fc.oneof(clock, length), "|earlier|later"),
  pick("list my schedules|when is my alarm|yes|no|the first one|bedroom|7 am|in the morning"),
);
