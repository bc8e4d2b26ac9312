/** Everything that a word can mean. A language file gives its own phrases for each. */
export const SENSES = {
  grammar: [
    ...[
      "filler",
      "lead",
      "article",
      "all",
      "everywhere",
      "here",
      "it",
      "its",
      "own",
      "and",
      "except",
      "never",
    ],
    ...["link", "on", "to", "by", "at", "in", "for", "over", "little", "lot", "slowly", "weak", "lamps_only"],
  ],
  question: [
    "what",
    "which",
    "count",
    "whether",
    "is",
    "tells",
    "will",
    "filler",
    "any",
    "or",
    "above",
    "below",
  ],
  answer: ["none", "cancel", "filler", "first", "second", "third", "last"],
  verb: [
    ...["set", "on", "off", "toggle", "up", "down", "open", "close", "lock", "unlock", "start", "stop"],
    ...["play", "pause", "next", "previous", "mute", "unmute", "shuffle", "clean", "mow", "dock", "locate"],
    ...["arm", "disarm", "press", "oscillate"],
  ],
  property: [
    ...["brightness", "color", "warmth", "temperature", "setpoint", "volume", "speed", "position", "tilt"],
    ...["humidity", "battery", "power", "energy", "carbon_dioxide", "pressure", "mode", "track"],
  ],
  state: [
    ...["on", "off", "open", "closed", "locked", "unlocked", "playing", "paused", "stopped", "home", "away"],
    ...["docked", "low", "armed", "disarmed", "unavailable"],
  ],
  unit: ["percent", "degree", "kelvin", "second", "minute", "hour"],
  level: ["most", "high", "half", "quarter", "low", "least"],
  topic: ["time", "date", "sunrise", "sunset", "weather", "rain", "snow", "sun", "cloud", "wind", "storm"],
  day: [
    ...["now", "today", "tomorrow", "week", "weekend", "next"],
    ...["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"],
  ],
} as const;

export type Group = keyof typeof SENSES;
export type Key<G extends Group> = (typeof SENSES)[G][number];
export type Sense = { [G in Group]: `${G}.${Key<G>}` }[Group];
export type Verb = Key<"verb">;
export type Property = Key<"property">;
export type State = Key<"state">;
