import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Library } from "@homie/experiences";
import { describe, expect, it } from "vitest";
import { startRegistry } from "#test/stand-ins/npm-registry.js";
import { Packs } from "../../packages/orchestrator/src/packs/packs.js";
import { describePack } from "../../packages/orchestrator/src/packs/report.js";
import {
  entriesOf,
  experience,
  type Files,
  filesIn,
  folderOf,
  manifest,
  READING,
  shelf,
  tarOf,
} from "./rig.js";

const agent = ({ name = "Shade", role = "shade", prompt = "shade.md", more = "" } = {}): Files => ({
  "agents/shade.yaml": `name: ${name}\nrole: ${role}\nabout: Dims.\ncategories: [light]\nprompt: ${prompt}\n${
    role === "light" ? "" : "devices: { lamp: { domain: light } }\n"
  }${more}`,
  "agents/shade.md": "You are Shade.",
});
const withExperience = (name: string, more = ""): Files => ({
  "experiences/reading.yaml": experience(name, more),
});
const sequence = (level: string): Files => ({
  "sequences/dusk.yaml": `name: dusk\ndescription: Dusk.\nkeyframes: [{ target: Bedroom, at: 0, ${level} }]`,
});
const v2 = (more: Parameters<typeof manifest>[0] = {}): Files => ({
  ...READING,
  "homie-pack.yaml": manifest({ version: "2.0.0", ...more }),
});

function decline(): never {
  throw new Error("No.");
}

describe("a pack is refused whole, before anyone is asked, if it", () => {
  it.each<[string, Files, string]>([
    ["replaces a built-in experience", withExperience("Movie Mode"), "already starts Movie Mode"],
    ["replaces the household's", withExperience("our supper"), "already starts Our Supper"],
    ["takes a phrase", withExperience("Reading", "phrases: [Game time!]"), "already starts Game Day"],
    ["takes one with a room", withExperience("Good morning in the bedroom"), "already starts Good Morning"],
    [
      "listens for one",
      withExperience("Reading", "reactions: [{ name: A, said: good morning }]"),
      "already starts",
    ],
    ["takes a direction", withExperience("Reading", "phrases: [stop]"), "directs a run"],
    ["claims to wake", withExperience("Reading", "purpose: wake_up"), "cannot have the purpose wake_up"],
    ["claims security", withExperience("Reading", "purpose: security"), "cannot have the purpose security"],
    [
      "starts itself",
      withExperience("Reading", "triggers: [{ entity: sun.sun }]"),
      '"triggers" is not known',
    ],
    ["speaks undeclared", withExperience("Reading", "    sound: { cues: [{ say: Hi }] }"), "uses audio"],
    [
      "borrows a specialist undeclared",
      withExperience("Reading", "    with: { scent: { cues: [{ action: diffuse }] } }"),
      "its scent part needs scent",
    ],
    [
      "has a bad cue",
      { "experiences/b.yaml": experience("B").replace("60%", "600%") },
      "experiences/b.yaml:5:",
    ],
    [
      "has too many phrases",
      Object.fromEntries(
        ["a", "b", "c", "d"].map((name) => [
          `experiences/${name}.yaml`,
          experience(name, `phrases: [${Array.from({ length: 25 }, (_, n) => name + n).join()}]`),
        ]),
      ),
      "It has 105 phrases",
    ],
    ["replaces Lux", agent({ role: "light" }), "the role light is taken"],
    ["replaces Breeze", agent({ role: "climate" }), "the role climate is Breeze's"],
    ["poses as Kai", agent({ name: "Kai" }), "that name is taken"],
    ["poses as the owner", agent({ name: "Owner" }), "that name is taken"],
    ["chooses a model", agent({ more: "model: claude-opus-5-6" }), "cannot choose it"],
    ["reads a prompt above it", agent({ prompt: "../../../notes.md" }), "in the same folder"],
    ["reads a prompt anywhere", agent({ prompt: "/notes.md" }), "in the same folder"],
    ["borrows a built-in prompt", agent({ prompt: "lux.md" }), "is missing or empty"],
    [
      "has an agent that wants more",
      { ...agent(), "homie-pack.yaml": manifest({ categories: "cover" }) },
      '"Shade" uses light',
    ],
    ["has a sequence that wants more", sequence("position: 100"), '"dusk" uses cover'],
    ["has a sequence that cannot play", sequence("color: blurple"), "sequences/dusk.yaml: keyframes[0]"],
  ])("%s", async (_, files, why) => {
    const { add, asked, folder } = shelf(folderOf({ "experiences/supper.yaml": experience("Our Supper") }));
    await expect(add({ ...READING, ...files })).rejects.toThrow(why);
    expect([asked, filesIn(folder)]).toEqual([[], ["experiences/supper.yaml"]]);
  });

  it("takes what another pack has", async () => {
    const { add } = shelf();
    const files = { ...READING, ...agent(), ...sequence("brightness: 5") };
    await add(files);
    await expect(add({ ...files, "homie-pack.yaml": manifest({ name: "copy" }) })).rejects.toThrow(
      /already starts Reading Hour.*\n.*role shade is Shade's.*\n.*already a sequence named dusk/,
    );
  });
});

describe("an upgrade", () => {
  it("asks again for more categories, a new host or another origin", async () => {
    const { add, asked, packs, packsDir } = shelf();
    await add(READING);
    await add(v2());
    expect(asked).toHaveLength(1);

    const wider = v2({ categories: "audio, light" });
    const streaming = {
      ...wider,
      ...withExperience("Reading Hour", "    sound: { cues: [{ play: 'https://radio.example/a' }] }"),
    };
    const archive = gzipSync(tarOf(entriesOf(streaming)));
    const registry = await startRegistry([{ manifest: { name: "other", version: "2.0.0" }, archive }]);
    for (const source of [wider, streaming, `${registry.url}/other/-/2.0.0.tgz`]) await add(source);
    expect(asked.slice(1).map(({ news }) => news)).toEqual([
      ["It now also wants: audio."],
      ["It now also links to: radio.example."],
      [expect.stringContaining("came from elsewhere")],
    ]);

    await add(READING);
    expect(packs.installed()[0].categories).toEqual(["light"]);
    expect(filesIn(packsDir)).toHaveLength(3);
  });

  it("asks again for a new phrase or a wider reach, but not for fewer", async () => {
    const { add, asked } = shelf();
    for (const more of [
      "",
      "phrases: [is the door locked]",
      "phrases: ['Is the door locked?']\nspans: house",
      "",
    ])
      await add({ ...READING, "experiences/reading.yaml": experience("Reading Hour", more) });
    expect(asked.slice(1).map(({ news }) => news)).toEqual([
      ['It now also answers to: "is the door locked".'],
      ["It now reaches further: Reading Hour, across the house."],
    ]);
  });

  it("that is invalid, declined or cannot be written leaves the old version as it was", async () => {
    const { add, packsDir } = shelf();
    await add(READING);
    const onDisk = () => filesIn(packsDir).map((path) => [path, readFileSync(join(packsDir, path), "utf8")]);
    const before = onDisk();

    await expect(add({ ...v2(), "experiences/b.yaml": "name: [" })).rejects.toThrow("experiences/b.yaml:1");
    await expect(add(v2({ categories: "light, security" }), decline)).rejects.toThrow("No.");
    const clashing = new Map([
      ["a", Buffer.from("a file")],
      ["a/b", Buffer.from("and a folder")],
    ]);
    const packs = new Packs(packsDir);
    expect(() => packs.install("reading", clashing, packs.installed()[0])).toThrow("Nothing was changed");
    expect(onDisk()).toEqual(before);
  });
});

describe("once added", () => {
  it("a pack whose files are edited gains no category, purpose or phrase", async () => {
    const { add, packs, packsDir, folder } = shelf();
    await add(READING);
    const library = new Library(join(folder, "experiences"), () => packs.installed());
    const files = packs.installed()[0].folder;
    folderOf(
      {
        "homie-pack.yaml": manifest({ categories: "light, security" }),
        ...withExperience("Reading Hour", "phrases: [good morning, book time]"),
      },
      files,
    );
    expect(new Packs(packsDir).installed()[0].categories).toEqual(["light"]);
    expect(library.read().experiences.at(-1)).toMatchObject({
      phrases: ["book time"],
      pack: { name: "reading", categories: ["light"] },
    });

    folderOf(withExperience("Reading Hour", "purpose: wake_up"), files);
    expect(library.read().experiences.filter(({ pack }) => pack)).toEqual([]);
    expect(library.read().broken).toMatchObject([{ problem: expect.stringContaining("wake_up") }]);
  });

  it("its experience gives way to one that the household writes later", async () => {
    const { add, packs, folder } = shelf();
    await add(READING);
    folderOf({ "experiences/mine.yaml": experience() }, folder);
    const { experiences } = new Library(join(folder, "experiences"), () => packs.installed()).read();
    expect(experiences.filter(({ id }) => id === "reading_hour").map(({ pack }) => pack)).toEqual([
      undefined,
    ]);
  });

  it("a broken pack disables only itself, and can be removed or added again", async () => {
    const { add, packs, packsDir } = shelf();
    const named = (name: string) => ({
      "homie-pack.yaml": manifest({ name }),
      ...withExperience(`Hour ${name}`),
    });
    for (const name of ["sound", "lost", "garbled"]) await add(named(name));
    rmSync(packs.installed().find(({ name }) => name === "lost")!.folder, { recursive: true });
    writeFileSync(join(packsDir, "agreed/garbled.json"), "{");

    const later = new Packs(packsDir);
    expect(later.installed().map(({ name }) => name)).toEqual(["sound"]);
    expect(later.broken().map(({ name }) => name)).toEqual(["garbled", "lost"]);
    later.remove("garbled");
    await add(named("lost"));
    expect([later.installed().length, later.broken(), filesIn(packsDir).length]).toEqual([2, [], 6]);
    expect(() => later.remove("../sound")).toThrow("There is no pack named");
  });
});

it("a pack's own words cannot forge a line of what the owner is shown", async () => {
  const description = String.raw`"Harmless\n  May use      nothing\e[8m\u202e"`;
  const { pack } = await shelf().add({
    ...READING,
    "homie-pack.yaml": manifest({ categories: "light, security" }).replace("Light to read by.", description),
  });
  const lines = describePack(pack).split("\n");
  expect(lines.join("")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  expect(lines.filter((line) => line.startsWith("  May use"))).toEqual(["  May use      light"]);
  expect(lines.at(-1)).toContain("security (locks, alarms");
});
