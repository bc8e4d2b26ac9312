import { type Caller, OWNER, type Tool } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { EntityFilters } from "../catalogue.js";
import type { ToolContext } from "../context.js";
import { pacer } from "../pace.js";
import { Meaning, type SearchState } from "./meaning.js";
import { readRequest } from "./request.js";
import { type Scored, Scorer, type Sense } from "./score.js";
import { byScore, isMatch, selectBest } from "./select.js";
import { readVocabulary, servesWholeHome } from "./vocabulary.js";
import { WordIndex } from "./word-index.js";

const [BETTER, MUCH_BETTER] = [1.05, 1.4];

export interface SearchOptions extends EntityFilters {
  caller: Caller;
  limit: number;
  /** The other tools that may be found, by name. */
  toolNames: ReadonlySet<string>;
}

export interface SearchResult {
  /** Best first: an entity, or the name of another tool. */
  found: (Entity | string)[];
  /** A better match than any of those, which exposure hides. */
  hidden?: Entity;
  /** A much better match than any of those, which the filters left out. */
  excluded?: Entity;
  /** Why the model had no say, if the words left room for doubt. */
  wordsAlone?: string;
}

/** Finds entities and tools by their words at once, and by meaning where words leave doubt. */
export class Search {
  readonly #meaning: Meaning | undefined;
  #index: Promise<WordIndex> | undefined;
  #indexed: { layoutVersion: number; tools: readonly Tool[] } | undefined;

  constructor(
    private readonly context: ToolContext,
    /** The same array, until a tool changes. */
    private readonly tools: () => readonly Tool[],
  ) {
    if (context.settings.search === "semantic") this.#meaning = new Meaning(context);
  }

  get state(): SearchState {
    return this.#meaning?.state ?? "words";
  }

  /** Keeps the vectors up to date. With words alone, nothing is indexed before the first query. */
  async prepare(): Promise<void> {
    if (this.#meaning) await this.#freshIndex();
  }

  async find(query: string, options: SearchOptions): Promise<SearchResult> {
    const { caller, limit } = options;
    const admits = (entity: Entity): boolean => options.inRoom(entity) && options.inCategory(entity);
    const { policy } = this.context;
    const index = await this.#freshIndex();
    const isOffered = ({ entity, entry }: Scored): boolean =>
      entity ? admits(entity) && policy.canSee(entity, caller) : options.toolNames.has(entry.id);

    let matches = this.#rank(query, index);
    const isSettled = matches.find(isOffered)?.isCertain === true;
    const sense = isSettled ? undefined : await this.#meaning?.sense(query);
    if (sense) matches = this.#rank(query, index, sense);

    const best = selectBest(matches.filter(isOffered), limit);
    const better = (margin: number, fits: (entity: Entity) => boolean): Scored | undefined =>
      matches.find(({ entity, score }) => score > margin * (best[0]?.score ?? 0) && entity && fits(entity));
    const outside = better(MUCH_BETTER, (entity) => !admits(entity) && policy.canSee(entity, caller));
    // Crumbs in the kitchen need the vacuum, in whichever room it is docked.
    const servesRoom =
      outside?.entity && options.inCategory(outside.entity) && servesWholeHome(outside.entry.classification);
    if (servesRoom) best.unshift(outside);
    return {
      found: best.slice(0, limit).map(({ entity, entry }) => entity ?? entry.id),
      hidden: better(BETTER, (entity) => admits(entity) && policy.isHidden(entity, caller))?.entity,
      excluded: servesRoom ? undefined : outside?.entity,
      wordsAlone: sense ? undefined : this.#whyWordsAlone(isSettled),
    };
  }

  close(): void {
    this.#meaning?.close();
  }

  #whyWordsAlone(isSettled: boolean): string | undefined {
    if (this.#meaning?.state === "words") return `its model is unavailable (${this.#meaning.trouble})`;
    if (isSettled) return undefined;
    return this.#meaning ? "its model is still starting" : "HOMIE_SEARCH is set to words";
  }

  #rank(query: string, index: WordIndex, sense?: Sense): Scored[] {
    const { home } = this.context;
    // A tool's name stands for its entity's id.
    const scorer = new Scorer(
      query.trim().replace("__", "."),
      readRequest(query, index, home.rooms),
      index,
      sense,
    );
    const matches: Scored[] = [];
    for (const entry of index.entries.values()) {
      const entity = entry.classification && home.entity(entry.id);
      const match = entry.classification && !entity ? undefined : scorer.score(entry, entity);
      if (match && isMatch(match)) matches.push(match);
    }
    return matches.sort(byScore);
  }

  /** Updates run one after another, and a query waits only for those that it needs. */
  #freshIndex(): Promise<WordIndex> {
    const { home, clock, policy } = this.context;
    const [layoutVersion, tools] = [home.layoutVersion, this.tools()];
    if (this.#index && this.#indexed?.layoutVersion === layoutVersion && this.#indexed.tools === tools)
      return this.#index;
    this.#indexed = { layoutVersion, tools };
    const before =
      this.#index ?? readVocabulary(pacer(clock)).then((vocabulary) => new WordIndex(vocabulary));
    this.#index = before.then(async (index) => {
      const pace = pacer(clock);
      const known: Entity[] = [];
      const visibleIds = new Set(tools.map(({ name }) => name));
      for (const entity of home.entities()) {
        if (!policy.isDenied(entity)) known.push(entity);
        if (policy.canSee(entity, OWNER)) visibleIds.add(entity.id);
        await pace();
      }
      await index.update(known, tools, pace);
      // Most of a large home is hidden. Those entities are found by their words and their kind alone.
      if (home.loaded)
        this.#meaning?.index([...index.entries.values()].filter(({ id }) => visibleIds.has(id)));
      return index;
    });
    return this.#index;
  }
}
