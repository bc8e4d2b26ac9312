import { describeColor } from "@homie/core";
import { type Brief, SENSES, type Sense, type Stage } from "../plan.js";
import { devicesFor } from "../planning/stage.js";
import { stepsFor } from "../planning/steps.js";
import { type Look, MOTIF_KINDS, type Motif, motifs } from "./motifs.js";
import { type Mention, readLine } from "./read-line.js";

/** The names of the motifs that hold, oldest first. */
export type Story = readonly string[];

export interface Narration {
  story: Story;
  /** What was found in the line, in words. Empty if nothing was, and then there are no briefs. */
  found: string[];
  briefs: Brief[];
}

const MOST_BEDS = 3;
const CHANGE = "2 s";
const PLAIN: Look = { brightness: 30, color: { kelvin: 2700 } };

const named = (name: string): Motif[] => motifs().filter((motif) => motif.name === name);

function advance(before: readonly Motif[], mentions: readonly Mention[]): Motif[] {
  const arrival = mentions.findLast(({ motif, denied }) => motif.kind === "places" && !denied)?.motif;
  // A new place leaves everything else behind.
  let now = arrival && !before.includes(arrival) ? [arrival] : [...before];
  for (const { motif, denied } of mentions) {
    if (motif.kind === "places" && !denied) continue;
    // A light that was never named can still go out, if nothing else lights the place.
    const wasThere =
      now.includes(motif) ||
      (motif.kind === "lights" && !now.some(({ kind, main }) => kind !== "places" && main));
    const comes = denied ? named((wasThere && motif.leaves) || "") : [motif];
    const goes = [motif.name, ...comes.flatMap((its) => [its.name, ...its.ends])];
    now = [...now.filter(({ name }) => !goes.includes(name)), ...comes];
  }
  return now;
}

function lightCue(look: Look, lamps: Record<string, unknown>): Record<string, unknown> {
  const effect = look.effect === "none" ? undefined : look.effect;
  return {
    ...lamps,
    brightness: look.brightness,
    color: look.color && describeColor(look.color),
    effect,
    over: effect ? undefined : CHANGE,
  };
}

/** What holds now, blended into cues of each sense. */
function blend(holding: readonly Motif[]): Record<Sense, Record<string, unknown>[]> {
  const layers = holding.toSorted((a, b) => MOTIF_KINDS.indexOf(a.kind) - MOTIF_KINDS.indexOf(b.kind));
  const main = layers.reduce<Look>((look, motif) => ({ ...look, ...motif.main }), PLAIN);
  const accent = layers.findLast((motif) => motif.accent)?.accent;
  const beds = [...new Set(layers.flatMap((motif) => motif.bed ?? []))].slice(-MOST_BEDS);
  const play = layers.findLast((motif) => motif.music)?.music ?? beds.join("+");
  const scene = layers.findLast((motif) => motif.scene)?.scene;
  return {
    light: [lightCue(main, {}), ...(accent ? [lightCue(accent, { lamps: "accent", only_one: true })] : [])],
    sound: [{ play: play || "pad" }],
    screen: [{ show: scene ?? "stars" }],
  };
}

/** Follows one line of narration. A sense gets a brief only if the line changes it, or if the story is new. */
export function narrate(line: string, story: Story, stage: Stage): Narration {
  const mentions = readLine(line);
  if (mentions.length === 0) return { story, found: [], briefs: [] };
  const before = story.flatMap(named);
  const now = advance(before, mentions);
  const [was, is] = [blend(before), blend(now)];
  const bursts = mentions.flatMap(({ motif, denied }) => (!denied && motif.burst) || []);
  const burstLight = bursts.findLast((burst) => burst.light)?.light;
  const burstSound = bursts.findLast((burst) => burst.sound)?.sound;
  const once: typeof is = {
    light: burstLight ? [{ at: "100 ms", effect: burstLight, over: "4 s" }] : [],
    sound: burstSound ? [{ effect: burstSound }] : [],
    screen: [],
  };
  const briefs = SENSES.map((sense): Brief => {
    const changed = story.length === 0 || JSON.stringify(was[sense]) !== JSON.stringify(is[sense]);
    const steps = stepsFor(sense, [...(changed ? is[sense] : []), ...once[sense]], stage);
    return {
      sense,
      text: `Follow this line of the story: ${JSON.stringify(line)}`,
      devices: devicesFor(sense, stage).map(({ id }) => id),
      steps,
    };
  });
  return {
    story: now.map((motif) => motif.name),
    found: [
      ...new Set(
        mentions.map(({ motif, denied }) => `${denied ? "no more " : ""}${motif.name.replaceAll("_", " ")}`),
      ),
    ],
    briefs: briefs.filter((brief) => brief.steps.length > 0),
  };
}
