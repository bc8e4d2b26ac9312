import { type Caller, OWNER, type Tool } from "@homie/core";
import { type Entity, isAvailable } from "../../home/entity.js";
import type { EntityFilters } from "../catalogue.js";
import type { ToolContext } from "../context.js";
import { pacer } from "../pace.js";
import { Meaning, type SearchState } from "./meaning.js";
import { type Request, readRequest } from "./request.js";
import { type Doubt, type Scored, Scorer } from "./score.js";
import { byScore, isMatch, selectBest } from "./select.js";
import { readVocabulary, servesWholeHome } from "./vocabulary.js";
import { WordIndex } from "./word-index.js";

const [BETTER, MUCH_BETTER] = [1.05, 1.4];
const UNAVAILABLE = 0.95;

export interface SearchOptions extends EntityFilters {
  caller: Caller;
  limit: number;
  hasRoom: boolean;
  /** The other tools that may be found, by name. */
  toolNames: ReadonlySet<string>;
}

export interface SearchResult {
  /** Best first: an entity, or the name of another tool. */
  found: (Entity | string)[];
  /** Nothing matched, and these are only the everyday devices of the room. */
  isGuess: boolean;
  /** A better match than any of those, which exposure hides. */
  hidden?: Entity;
  /** A much better match than any of those, which the filters left out. */
  excluded?: Entity;
  /** Why the model had no say, if the words left room for doubt. */
  wordsAlone?: string;
}

function rank(query: string, request: Request, index: WordIndex, doubt?: Doubt): Scored[] {
  // A tool's name stands for its entity's id.
  const scorer = new Scorer(query.trim().replace("__", "."), request, index, doubt);
  return index.entries
    .map((entry) => scorer.score(entry))
    .filter(isMatch)
    .sort(byScore);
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
    const { home, policy } = this.context;
    const index = await this.#freshIndex();
    const entityOf = (match: Scored | undefined): Entity | undefined => match && home.entity(match.entry.id);
    const worth = (match: Scored): number => {
      const entity = entityOf(match);
      if (!entity) return Number(options.toolNames.has(match.entry.id));
      return admits(entity) && policy.canSee(entity, caller) ? (isAvailable(entity) ? 1 : UNAVAILABLE) : 0;
    };

    const request = readRequest(query, index, home.rooms);
    let matches = rank(query, request, index);
    const isSettled = matches.find((match) => worth(match) > 0)?.isCertain === true;
    const sense = isSettled ? undefined : await this.#meaning?.sense(query);
    const { isSentence } = request;
    if (sense || (!isSettled && isSentence))
      matches = rank(query, request, index, { sense, isSentence, hasRoom: options.hasRoom });

    const best = selectBest(matches, limit, worth);
    const better = (margin: number, fits: (entity: Entity) => boolean): Scored | undefined => {
      for (const match of matches) {
        if (match.score <= margin * (best[0]?.score ?? 0)) break;
        const entity = entityOf(match);
        if (entity && !match.isGuess && fits(entity)) return match;
      }
      return undefined;
    };
    const isOutside = (entity: Entity): boolean => !admits(entity) && policy.canSee(entity, caller);
    const outside = better(MUCH_BETTER, isOutside);
    const excluded = entityOf(outside);
    // Crumbs in the kitchen need the vacuum, in whichever room it is docked.
    const servesRoom =
      outside && excluded && options.inCategory(excluded) && servesWholeHome(outside.entry.classification);
    if (servesRoom) best.unshift(outside);
    return {
      found: best.slice(0, limit).map((match) => entityOf(match) ?? match.entry.id),
      isGuess: best.length > 0 && best.every(({ isGuess }) => isGuess),
      hidden: entityOf(better(BETTER, (entity) => admits(entity) && policy.isHidden(entity, caller))),
      excluded: servesRoom ? undefined : excluded,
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
      await index.update(known, tools, home.services, pace);
      // Most of a large home is hidden. Those entities are found by their words and their kind alone.
      if (home.loaded) this.#meaning?.index(index.entries.filter(({ id }) => visibleIds.has(id)));
      return index;
    });
    return this.#index;
  }
}
