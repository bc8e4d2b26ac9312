// What the manual shows and its tests do not run, each with the reason. An entry that fits nothing fails a test.

const SHAPE = "It is a picture or a pattern, and nothing to run.";

/** By the start of a block's name: its page and first line. */
export const BLOCKS_NOT_RUN: Record<string, string> = {
  "docs/architecture.md: Discord": SHAPE,
  "docs/dashboard.md: Dashboard:":
    "It is output with a secret in it. test/dashboard signs in with the real line.",
  "docs/devices.md: find_tools(": "It sketches two calls. test/toolbox makes them.",
  "docs/discord.md: https://discord.com": "Only Discord can open it.",
  "docs/discord.md: Good Morning in": "It is how Discord would draw the message that test/ways-in reads.",
  "docs/home-assistant.md: template:":
    "test/ways-in/house-and-voice.real.test.ts loads it into Home Assistant.",
  "docs/learning.md: > Movie Mode": "It follows three corrected evenings, which test/learning plays.",
  "docs/packs.md: my-pack/": SHAPE,
  "docs/screens.md: display_weather(": SHAPE,
  "docs/switchboard.md: # Caddyfile": "It is Caddy's, which the tests do not install.",
};

/** A `homie` command among these still has its name, flags and arguments checked. */
export const COMMANDS_NOT_RUN: [RegExp, string][] = [
  [
    /^npm (start|test|run|install|pack)\b/,
    "It installs or builds. test/setup does, and the scripts' names are checked.",
  ],
  [/vitest run|tsx bench/, "It would start tests from within the tests."],
  [/^(sudo|journalctl|docker) /, "It needs root or Docker. docs/untried.md says so."],
  [/^claude /, "It is another maker's program."],
  [/^jq /, "The tests do not install jq."],
  [
    /\bhomie init\b/,
    "It listens on this machine's network address. test/setup/init.test.ts keeps it on loopback.",
  ],
  [/^homie approve$/, "It is a dialogue about one approval. test/access holds it."],
];

export const whyBlockIsNotRun = (name: string) =>
  Object.entries(BLOCKS_NOT_RUN).find(([start]) => name.startsWith(start))?.[1];

export const whyCommandIsNotRun = (line: string) =>
  COMMANDS_NOT_RUN.find(([pattern]) => pattern.test(line))?.[1];
