import {
  type Caller,
  defineTool,
  didYouMean,
  Emitter,
  HomieError,
  quote,
  type ToolResult,
  toKey,
} from "@homie/core";
import { z } from "zod";
import { plainLine } from "../../home/policy/describe.js";
import type { BridgeTool } from "../../parts.js";
import { LIMITS } from "../../timeline/limits.js";
import type { ToolContext } from "../context.js";
import { mayWrite, WRITES } from "./fields.js";
import { playKeyframes } from "./play-sequence.js";
import { checkTemplate, fillIn, inputOf, type Template, template } from "./sequence-template.js";

const MIGRATIONS = [
  "CREATE TABLE sequences (name TEXT PRIMARY KEY, author TEXT NOT NULL, template TEXT NOT NULL) STRICT",
];
export const PREFIX = "sequence_";
// With the prefix, this makes the longest tool name that every client takes.
const LONGEST_NAME = 31;

export interface Saved {
  author: string;
  template: Template;
  tool: BridgeTool;
}

const maySave = (caller: Caller): boolean => mayWrite(caller) && !caller.scope.devicesOnly;

const keyOf = (name: string): string => toKey(name).replace(new RegExp(`^${PREFIX}`), "");

/** Throws if it cannot be part of a tool's name. */
export function sequenceName(typedName: string): string {
  const name = keyOf(typedName);
  if (/^[a-z0-9_]+$/.test(name) && name.length <= LONGEST_NAME) return name;
  throw new HomieError(
    "invalid_input",
    `A sequence's name becomes a tool's. Use 1 to ${LONGEST_NAME} Latin letters, digits and spaces.`,
  );
}

/** Sequences kept under a name. Each is a tool, which plays with the rights of whoever calls it. */
export class SavedSequences {
  readonly changed = new Emitter<void>();
  readonly #saved = new Map<string, Saved>();

  /** `ofPacks` are offered too, but for any whose name the household has used. */
  constructor(
    private readonly context: ToolContext,
    private readonly ofPacks: () => ReadonlyMap<string, Saved>,
  ) {
    context.store.migrate("sequences", MIGRATIONS);
    for (const row of context.store.all<{ name: string; author: string; template: string }>(
      "SELECT * FROM sequences ORDER BY name",
    ))
      this.#keep(row.name, row.author, JSON.parse(row.template) as Template);
  }

  tools(): BridgeTool[] {
    return [...this.#all().values()].map(({ tool }) => tool);
  }

  save(typedName: string, sequence: Template, caller: Caller): ToolResult {
    const { store, audit } = this.context;
    const name = sequenceName(typedName);
    checkTemplate(sequence);
    this.#checkAuthor(name, caller);
    if (!this.#saved.has(name) && this.#saved.size >= LIMITS.savedSequences)
      throw new HomieError(
        "limit",
        `There are already ${LIMITS.savedSequences} saved sequences, which is the limit. Delete one first.`,
      );
    const verb = this.#saved.has(name) ? "Replaced" : "Saved";
    store.run(
      "INSERT OR REPLACE INTO sequences VALUES (?, ?, ?)",
      name,
      caller.name,
      JSON.stringify(sequence),
    );
    this.#keep(name, caller.name, sequence);
    audit.record(caller, `${verb} the sequence ${name}`, "done");
    this.changed.emit();
    return { text: `${verb}. Play it with the tool ${PREFIX}${name}.`, data: { name, tool: PREFIX + name } };
  }

  delete(typedName: string, caller: Caller): ToolResult {
    const name = this.#known(typedName);
    if (!this.#saved.has(name))
      throw new HomieError(
        "forbidden",
        `The sequence ${name} came with a pack. The owner can remove that with "homie pack remove".`,
      );
    this.#checkAuthor(name, caller);
    this.context.store.run("DELETE FROM sequences WHERE name = ?", name);
    this.#saved.delete(name);
    this.context.audit.record(caller, `Deleted the sequence ${name}`, "done");
    this.changed.emit();
    return { text: `Deleted ${name}.`, data: { name } };
  }

  /** With a name, that one in full. */
  list(typedName?: string): ToolResult {
    const only = typedName === undefined ? undefined : this.#known(typedName);
    const sequences = [...this.#all()]
      .filter(([name]) => name === (only ?? name))
      .map(([name, { author, template: saved }]) => ({
        name,
        tool: PREFIX + name,
        by: author,
        description: saved.description,
        ...(only && saved),
      }));
    const text = sequences.map(({ tool, description }) => `${tool}: ${plainLine(description)}`).join("\n");
    return { text: text || "No sequence has been saved.", data: { sequences, total: sequences.length } };
  }

  #all(): ReadonlyMap<string, Saved> {
    const ofPacks = this.ofPacks();
    return ofPacks.size === 0 ? this.#saved : new Map([...ofPacks, ...this.#saved]);
  }

  #known(typedName: string): string {
    const name = keyOf(typedName);
    if (this.#all().has(name)) return name;
    throw new HomieError(
      "not_found",
      `There is no sequence named ${quote(typedName)}.${didYouMean(name, this.#all().keys())} Use list_sequences to see them.`,
    );
  }

  /** Someone with wider rights may call it later, so only its author or the owner can change what it does. */
  #checkAuthor(name: string, caller: Caller): void {
    const author = this.#all().get(name)?.author ?? caller.name;
    if (author !== caller.name && caller.kind !== "owner")
      throw new HomieError(
        "forbidden",
        `The sequence ${name} was saved by ${quote(author)}. Pick another name, or ask the owner.`,
      );
  }

  #keep(name: string, author: string, sequence: Template): void {
    const tool = defineTool({
      name: PREFIX + name,
      description: `A saved sequence: ${plainLine(sequence.description)}`,
      annotations: WRITES,
      offeredTo: mayWrite,
      input: inputOf(sequence),
      run: (args, call) => playKeyframes(this.context, fillIn(sequence, args), call),
    });
    this.#saved.set(name, { author, template: sequence, tool: { ...tool, listed: false } });
  }
}

export function savingTools(sequences: SavedSequences): BridgeTool[] {
  const name = z.string().min(1).max(80);
  return [
    defineTool({
      name: "save_sequence",
      description:
        "Save keyframes under a name, with parameters such as the room or the length. The sequence becomes a tool, for good.",
      annotations: { ...WRITES, idempotentHint: true },
      offeredTo: maySave,
      input: z.strictObject({ name, ...template.shape }),
      run: ({ name: typed, ...sequence }, { caller }) => sequences.save(typed, sequence, caller),
    }),
    defineTool({
      name: "list_sequences",
      description: "List the saved sequences, or show one's keyframes.",
      annotations: { readOnlyHint: true, openWorldHint: false },
      offeredTo: mayWrite,
      input: z.strictObject({ name: name.optional() }),
      run: (args) => sequences.list(args.name),
    }),
    defineTool({
      name: "delete_sequence",
      description: "Delete a saved sequence, and its tool.",
      annotations: { ...WRITES, destructiveHint: true },
      offeredTo: maySave,
      input: z.strictObject({ name }),
      run: (args, { caller }) => sequences.delete(args.name, caller),
    }),
  ].map((tool) => ({ ...tool, listed: false }));
}
