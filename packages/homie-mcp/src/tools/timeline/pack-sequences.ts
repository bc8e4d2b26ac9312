import {
  type Caller,
  defineTool,
  HomieError,
  isRecord,
  messageOf,
  readYamlFile,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import { z } from "zod";
import type { Category } from "../../devices/categories.js";
import { plainLine } from "../../home/policy/describe.js";
import { CUE_GROUP_META } from "../../timeline/cue.js";
import type { ToolContext } from "../context.js";
import { mayWrite, WRITES } from "./fields.js";
import { type Keyframe, playKeyframes } from "./play-sequence.js";
import { PREFIX, type Saved, sequenceName } from "./saved-sequences.js";
import { checkTemplate, fillIn, inputOf, type Template, template } from "./sequence-template.js";

const MIGRATIONS = ["CREATE TABLE pack_cue_groups (id TEXT PRIMARY KEY, pack TEXT NOT NULL) STRICT"];

const CATEGORY_OF_LEVEL = {
  brightness: "light",
  color: "light",
  effect: "light",
  volume: "audio",
  position: "cover",
  fan_speed: "climate",
  temperature: "climate",
} as const satisfies Partial<Record<keyof Keyframe, Category>>;

const sequenceFile = z.strictObject({ name: z.string().min(1).max(80), ...template.shape });

export interface PackSequence {
  name: string;
  template: Template;
  /** The categories that its keyframes change. */
  needs: string[];
}

export interface SequencesOfPack {
  name: string;
  /** What the owner agreed to. */
  categories: readonly string[];
  sequences: readonly PackSequence[];
}

/** A file that holds what `save_sequence` takes. */
export function readSequenceFile(path: string): PackSequence {
  const { name, ...sequence } = readYamlFile(path, sequenceFile);
  const needs = Object.entries(CATEGORY_OF_LEVEL).flatMap(([level, category]) =>
    sequence.keyframes.some((frame) => level in frame) ? category : [],
  );
  try {
    checkTemplate(sequence);
    return { name: sequenceName(name), template: sequence, needs: [...new Set(needs)] };
  } catch (error) {
    throw new HomieError("invalid_file", `${path}: ${messageOf(error)}`);
  }
}

function heldTo(allowed: readonly string[], caller: Caller): Caller {
  const categories = allowed.filter((category) => caller.scope.categories?.includes(category) ?? true);
  return { ...caller, scope: { ...caller.scope, categories } };
}

/** The sequences that packs bring. Each plays with no more rights than its pack and its caller both have. */
export class PackSequences {
  offered: ReadonlyMap<string, Saved> = new Map();

  constructor(
    private readonly context: ToolContext,
    private readonly onChange: () => void,
  ) {
    context.store.migrate("pack_sequences", MIGRATIONS);
  }

  /** In place of those offered before. Of two with one name, the earlier pack's stays. */
  offer(packs: readonly SequencesOfPack[]): void {
    const entries = packs.flatMap((pack) =>
      pack.sequences.map((sequence) => [sequence.name, this.#saved(pack, sequence)] as const),
    );
    if (entries.length === 0 && this.offered.size === 0) return;
    this.offered = new Map(entries.reverse());
    this.onChange();
  }

  /** Stops what is playing of any other pack. Returns those packs' names. */
  async stopAllBut(packs: readonly string[]): Promise<string[]> {
    const orphans = this.#playing().filter(({ pack }) => !packs.includes(pack));
    await Promise.all(orphans.map(({ id }) => this.context.timeline.stopGroup(id)));
    return [...new Set(orphans.map(({ pack }) => pack))];
  }

  /** Forgets the groups that have ended. */
  #playing(): { id: string; pack: string }[] {
    const { store, timeline } = this.context;
    return store.all<{ id: string; pack: string }>("SELECT * FROM pack_cue_groups").filter(({ id }) => {
      if (timeline.cues({ group: id }).length > 0) return true;
      store.run("DELETE FROM pack_cue_groups WHERE id = ?", id);
      return false;
    });
  }

  async #play(pack: SequencesOfPack, frames: readonly Keyframe[], call: ToolCall): Promise<ToolResult> {
    const caller = heldTo(pack.categories, call.caller);
    const result = await playKeyframes(this.context, frames, { ...call, caller });
    // A group that the caller gave is a run's, and ends with that run.
    if (!isRecord(call.meta[CUE_GROUP_META])) {
      this.#playing();
      this.context.store.run(
        "INSERT INTO pack_cue_groups VALUES (?, ?)",
        String(result.data.group),
        pack.name,
      );
    }
    return result;
  }

  #saved(pack: SequencesOfPack, { name, template: sequence }: PackSequence): Saved {
    const tool = defineTool({
      name: PREFIX + name,
      description: `A sequence from the pack ${pack.name}: ${plainLine(sequence.description)}`,
      annotations: WRITES,
      offeredTo: (caller) => mayWrite(heldTo(pack.categories, caller)),
      input: inputOf(sequence),
      run: (args, call) => this.#play(pack, fillIn(sequence, args), call),
    });
    // No token's name has a colon, so no caller is taken for its author.
    return { author: `pack:${pack.name}`, template: sequence, tool: { ...tool, listed: false } };
  }
}
