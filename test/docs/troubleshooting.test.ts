import { messageOf } from "@homie/core";
import { expect, it } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";
import { read, readPage, sourceFiles, tokensOf } from "./manual.js";

const HEADINGS = tokensOf(readPage("docs/troubleshooting.md"), "heading")
  .filter(({ depth }) => depth === 3)
  .map(({ text }) => text);

const fixedParts = (heading: string) => heading.split("…").filter(Boolean);
const literally = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const heads = (heading: string, message: string) =>
  new RegExp(fixedParts(heading).map(literally).join(".+")).test(message);

const home = {
  areas: [{ name: "Den" }, { name: "Study" }, { name: "Attic" }],
  entities: [
    { entity_id: "light.den", area: "Den" },
    { entity_id: "light.study", area: "Study" },
    { entity_id: "media_player.den", area: "Den", playlists: ["Jazz"] },
    { entity_id: "lock.front", exposed: true, state: "locked" },
    { entity_id: "switch.heater", exposed: false },
  ],
};

const READ_ONLY = { config: "policy: { read_only: true }" };

const starting = (options: TestHomieOptions) =>
  startTestHomie({ home, ...options }).then(() => "It started.", messageOf);

async function saying(text: string, options: TestHomieOptions = {}, mishap?: (rig: TestHomie) => unknown) {
  const rig = await startTestHomie({ home, ...options });
  mishap?.(rig);
  await rig.clock.advance(100);
  return (await rig.say(text)).reply;
}

async function calling(tool: string, args: Record<string, unknown>, config?: string) {
  const client = await connectClient(await startTestHomie({ home, config }));
  return (await client.call(tool, args)).text;
}

/** The headings whose messages are put together as Homie runs, and others that are cheap to bring about. */
const MISHAPS: Record<string, () => Promise<string>> = {
  "HA_URL is not set": () => starting({ env: { HA_URL: "" } }),
  "Home Assistant refused the token": () => starting({ env: { HA_TOKEN: "wrong" } }),
  "… is not known. Did you mean …": () => starting({ config: "notfy: notify.phone" }),
  "… has no unit. Write …": () => starting({ config: "timeline: { stale_after: 10 }" }),
  "No experience is called …, so nothing was changed": () => saying("what a day"),
  "Which room is … for": () => saying("Cozy Sunday"),
  "… has nothing to play on in …": () => saying("Cozy Sunday in the attic"),
  "… is hidden from agents": () => saying("turn on the heater"),
  "Nothing is playing here": () => saying("cozier"),
  "That experience does not load": () => saying("Nap", { files: { "experiences/nap.yaml": "name: Nap" } }),
  "… is unavailable": () => saying("turn on the den lights", {}, ({ house }) => house.unplug("light.den")),
  "This needs a person's approval": () => calling("lock__front", { action: "unlock" }),
  "Homie is read-only": () => saying("Cozy Sunday in the den", READ_ONLY),
  "You can look at …, but may not change …": () => saying("turn on the den lights", READ_ONLY),
  "There is no … in …: check the name, or see list_playlists": () =>
    calling("play_playlist", { speaker: "Den", playlist: "Polka Hour" }),
  "The volume is held at …": () =>
    calling(
      "schedule_volume_change",
      { speaker: "Den", target_volume: 90, delay: 0, duration: 0 },
      "sound: { max_volume: 40 }",
    ),
};

it.for(Object.entries(MISHAPS))("Homie really says: %s", async ([heading, bringAbout]) => {
  expect(HEADINGS).toContain(heading);
  const message = await bringAbout();
  expect(heads(heading, message), message).toBe(true);
});

it("every other heading is the text of a message in the source", () => {
  const sources = sourceFiles().map((path) => read(path).replace(/^\s*(\/\/|\/?\*).*$/gm, ""));
  const isInSource = (heading: string) =>
    sources.some((source) => fixedParts(heading).every((part) => source.includes(part.replace(/^: /, ""))));
  expect(HEADINGS.filter((heading) => !(heading in MISHAPS) && !isInSource(heading))).toEqual([]);
});
