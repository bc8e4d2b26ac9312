import {
  type Caller,
  type Cancel,
  codeOf,
  didYouMean,
  Emitter,
  type Feed,
  HomieError,
  isRecord,
  messageOf,
  quote,
  type Tool,
  type ToolCall,
  type ToolExtension,
  type ToolResult,
  validate,
} from "@homie/core";
import type { Feature } from "../parts.js";
import { assertShortTexts } from "./argument-limit.js";
import { Catalogue } from "./catalogue.js";
import type { ToolContext } from "./context.js";
import { callToolTool, findToolsTool, type Shelves } from "./find-tools.js";
import { ListWatch } from "./list-watch.js";
import type { ListedTool } from "./listed-tool.js";
import { Lists, type ToolFilter } from "./lists.js";
import { Offers, onlyReads } from "./offers.js";
import type { SearchState } from "./search/meaning.js";
import { Search } from "./search/search.js";

export type { ListedTool, ToolFilter };

/** An integration that starts adds its entities one by one. Clients hear of them together. */
const COALESCE_MS = 250;

/** Every tool that the bridge serves, free of any transport. */
export class Toolbox {
  readonly #changed = new Emitter<void>();
  /** Something that a client could list has changed. */
  readonly changed: Feed<void> = this.#changed;
  readonly #shelves: Shelves;
  readonly #lists: Lists;
  readonly #watch: ListWatch;
  readonly #finders: (caller: Caller) => Tool[];
  readonly #closing = new AbortController();
  #cancelReview: Cancel | undefined;

  constructor(context: ToolContext, features: readonly (Feature & { changed?: Feed<void> })[]) {
    const run = (name: string, args: unknown, call: ToolCall): Promise<ToolResult> =>
      this.#run(name, args, call);
    const offers = new Offers(context, features);
    const catalogue = new Catalogue(context, offers, run);
    this.#shelves = { context, offers, catalogue, search: new Search(context, () => offers.all()) };
    const [find, call, callToRead] = [
      findToolsTool(this.#shelves),
      callToolTool(false, run),
      callToolTool(true, run),
    ];
    this.#finders = (caller) => {
      const cannotWrite = offers.isReadOnly(caller) && offers.extendedFor(caller).every(onlyReads);
      return [find, cannotWrite ? callToRead : call];
    };
    this.#lists = new Lists(this.#shelves, this.#finders);
    this.#watch = new ListWatch(context, offers, catalogue);

    const { signal } = this.#closing;
    for (const feature of features) feature.changed?.on(() => this.#reviewSoon(), signal);
    let isLoaded = false;
    context.home.events.on(({ type }) => {
      if (type === "layout") {
        this.#watch.noteLayout();
        this.#reviewSoon();
      }
      if (type !== "connected" || isLoaded) return;
      isLoaded = true;
      this.#watch.reset();
      this.#changed.emit();
      this.#reviewSoon();
    }, signal);
  }

  get searchState(): SearchState {
    return this.#shelves.search.state;
  }

  extend(extension: ToolExtension): void {
    this.#shelves.offers.extensions.push(extension);
    this.#reviewSoon();
  }

  /** Throws for a filter that names an unknown category, room or set. */
  list(caller: Caller, filter: ToolFilter = {}): Promise<readonly ListedTool[]> {
    return this.#lists.list(caller, filter);
  }

  /** Runs any tool that the caller is offered, listed or not. It never rejects. */
  async call(name: string, args: unknown, call: ToolCall): Promise<ToolResult> {
    const { context, offers } = this.#shelves;
    const result = await this.#run(name, args, call).catch((error: unknown): ToolResult => {
      const [code, message] = [codeOf(error), messageOf(error)];
      if (!(error instanceof HomieError)) context.logger.error(`The tool ${quote(name)} failed: ${message}`);
      return { isError: true, text: `${code}: ${message}`, data: { error: { code, message } } };
    });
    const notices = offers.extensions.flatMap((extension) => extension.afterCall?.(call) ?? []);
    if (notices.length === 0) return result;
    // Some clients show a model only the text, and others only the data.
    return { ...result, text: [result.text, ...notices].join("\n\n"), data: { ...result.data, notices } };
  }

  close(): void {
    this.#closing.abort();
    this.#cancelReview?.();
    this.#shelves.search.close();
  }

  async #run(name: string, args: unknown, call: ToolCall): Promise<ToolResult> {
    const tool = this.#toolCalled(name.trim(), args, call.caller);
    if (!this.#shelves.offers.extensions.some(({ tools }) => tools.includes(tool))) assertShortTexts(args);
    return tool.run(validate(tool.input, args ?? {}), call);
  }

  #toolCalled(name: string, args: unknown, caller: Caller): Tool {
    const { context, offers, catalogue } = this.#shelves;
    const isIt = (tool: Tool): boolean => tool.name === name;
    const extended = offers.extendedFor(caller).find(isIt);
    if (extended) return extended;
    if (name !== "call_tool") context.targets.assertLoaded();
    const offered = offers.ownFor(caller).find(isIt) ?? this.#finders(caller).find(isIt);
    if (offered) return offered;
    const withheld = offers.all().find(isIt);
    if (withheld) throw this.#refuse(withheld, caller);

    const entity = catalogue.entityCalled(name, caller);
    // A write that the caller is not offered goes on to the writer, which says why not and logs it.
    if (entity)
      return catalogue.toolFor(
        entity,
        caller,
        !offers.isReadOnly(caller) || (isRecord(args) && Boolean(args.action)),
      );
    const hint = didYouMean(
      name,
      offers.allFor(caller).map((tool) => tool.name),
    );
    throw new HomieError(
      "unknown_tool",
      `There is no tool named ${quote(name)}.${hint} Use find_tools to look for one.`,
    );
  }

  #refuse(tool: Tool, caller: Caller): HomieError {
    const { context, offers } = this.#shelves;
    const isReadOnly =
      offers.isReadOnly(caller) && !onlyReads(tool) && offers.own().some((own) => own === tool);
    const remedy = context.policy.readOnly ? "homie.yaml sets policy.read_only" : "this token is read-only";
    const error = isReadOnly
      ? new HomieError("read_only", `${tool.name} changes the home, and ${remedy}. Ask the owner.`)
      : new HomieError(
          "forbidden",
          `${tool.name} is outside this token's scope. Use find_tools to see what it may use.`,
        );
    if (!onlyReads(tool)) context.audit.record(caller, `Called ${tool.name}`, "refused", error.code);
    return error;
  }

  #reviewSoon(): void {
    const { context, search } = this.#shelves;
    const review = async (): Promise<void> => {
      if ((await this.#watch.hasChanged()) && !this.#closing.signal.aborted) this.#changed.emit();
      if (context.home.loaded && !this.#closing.signal.aborted) await search.prepare();
    };
    if (this.#closing.signal.aborted) return;
    this.#cancelReview ??= context.clock.after(COALESCE_MS, () => {
      this.#cancelReview = undefined;
      review().catch((error: unknown) =>
        context.logger.error(`Cannot update the tools: ${messageOf(error)}`),
      );
    });
  }
}
