import { dirname, join } from "node:path";
import { type Caller, codeOf, minutes } from "@homie/core";
import { senderRoom } from "../home/rooms.js";
import type { Desk } from "../kai/desk.js";
import { Recent } from "../recent.js";
import type { Reply, Request } from "../request.js";
import { runsConcerned } from "../runs/which-run.js";
import { bestEffort } from "./best-effort.js";
import { carryOut, wouldCarryOut } from "./carry-out.js";
import { trim } from "./grammar/idioms.js";
import { type Language, readLanguages } from "./language/language.js";
import { Phrasing } from "./language/phrasing.js";
import { textsOf } from "./language/words.js";
import type { Scene } from "./scene.js";
import { withSeats } from "./seats.js";
import { askAbout, readAnswer } from "./targets/doubts.js";
import { Doubt, type Pin } from "./targets/finder.js";
import { Names } from "./targets/names.js";
import { errorIn } from "./tool-data.js";

const REMEMBERED_MS = minutes(3);
const MOST_INDEXES = 16;

/** What one sender's last request left behind. */
interface Memory {
  /** The newest run then. After another has started, "it" may be that. */
  runId?: string;
  subjectIds: readonly string[];
  cueIds: readonly string[];
  question?: {
    text: string;
    doubt: Doubt;
    pins: ReadonlyMap<string, Pin>;
    language: Language;
    here?: string;
  };
}

/** Understands plain requests, and remembers enough of each sender's last to take an answer or an "it". */
export class Conversations {
  readonly #memories: Recent<Memory>;
  readonly #indexes = new Map<string, Names>();
  #layoutVersion: number | undefined;
  #languages: { tag: string; list: Language[] } | undefined;

  constructor(private readonly desk: Desk) {
    this.#memories = new Recent(desk.bridge.clock, REMEMBERED_MS);
  }

  async understand(request: Request): Promise<Reply | undefined> {
    const { desk } = this;
    const memory = this.#recall(request);
    // What fits no device may be talk, or make sense to a model or a story.
    const isLastResort =
      !request.overheard &&
      !desk.team.brains.model &&
      !runsConcerned(desk, request).some(({ plan }) => plan.narrated);
    return withSeats(desk, request, async (call) => {
      const scenes = this.#languagesNow().map((language) => this.#scene(request, language, call));
      for (const scene of scenes) {
        const reply = await this.#reply(scene, request, memory).catch((error: unknown) => {
          if (isLastResort || !["unknown_target", "unsupported"].includes(codeOf(error))) throw error;
        });
        if (reply) return reply;
      }
      return isLastResort && scenes[0] ? bestEffort(scenes[0], request.text) : undefined;
    });
  }

  wouldAct(request: Request): Promise<boolean> {
    return withSeats(this.desk, request, (call) =>
      Promise.resolve(
        this.#languagesNow().some((language) =>
          wouldCarryOut(this.#scene(request, language, call), request.text),
        ),
      ),
    );
  }

  async #reply(scene: Scene, request: Request, memory: Memory | undefined): Promise<Reply | undefined> {
    const { language, phrasing, bridge } = scene;
    const { words } = trim(language.split(request.text), language);
    const senses = language.lexicon.get(
      textsOf(words)
        .filter((word) => word !== ",")
        .join(" "),
    )?.senses;
    const question = memory?.question?.language === language ? memory.question : undefined;
    if (question && (senses?.has("answer.none") || senses?.has("answer.cancel")))
      return { outcome: "answered", reply: phrasing.say("dropped") };
    if (memory?.cueIds.length && senses?.has("answer.cancel")) {
      const error = errorIn(await scene.call("coordinator", "cancel_cues", { cue_ids: memory.cueIds }));
      return error
        ? { outcome: "failed", code: error.code, reply: error.message }
        : { outcome: "done", reply: phrasing.say("cancelled") };
    }

    const pin =
      question &&
      readAnswer(scene, question.doubt, words, { language, glossary: scene.names, reading: "names" });
    const [text, pins, here] = pin
      ? [question.text, new Map(question.pins).set(question.doubt.key, pin), question.here]
      : [request.text, scene.pins, scene.here];
    const subjectIds = memory?.subjectIds ?? [];
    const spokenOf = subjectIds
      .flatMap((id) => bridge.home.entity(id) ?? [])
      .filter((entity) => bridge.policy.canSee(entity, request.caller));
    try {
      const exchange = await carryOut({ ...scene, pins, here }, text, spokenOf);
      if (exchange)
        this.#remember(request, {
          subjectIds: exchange.subjects.map(({ id }) => id),
          cueIds: exchange.cueIds,
        });
      return exchange?.reply;
    } catch (doubt) {
      if (!(doubt instanceof Doubt)) throw doubt;
      if (scene.overheard) return undefined;
      this.#remember(request, { subjectIds, cueIds: [], question: { text, doubt, pins, language, here } });
      return askAbout(scene, doubt);
    }
  }

  #recall({ sender }: Request): Memory | undefined {
    const memory = this.#memories.take(sender.id);
    return memory?.runId === this.#newestRunId() ? memory : undefined;
  }

  #remember({ sender }: Request, memory: Omit<Memory, "runId">): void {
    this.#memories.set(sender.id, { ...memory, runId: this.#newestRunId() });
  }

  #newestRunId(): string | undefined {
    return this.desk.book.active().at(-1)?.id;
  }

  #languagesNow(): Language[] {
    const { bridge, settings } = this.desk;
    const tag = bridge.home.config.language ?? "en";
    if (this.#languages?.tag !== tag)
      this.#languages = { tag, list: readLanguages(tag, join(dirname(settings.configPath), "languages")) };
    return this.#languages.list;
  }

  #names(language: Language, caller: Caller): Names {
    const { home, policy } = this.desk.bridge;
    if (this.#layoutVersion !== home.layoutVersion || this.#indexes.size > MOST_INDEXES)
      this.#indexes.clear();
    this.#layoutVersion = home.layoutVersion;
    const key = JSON.stringify([language.code, caller.scope.categories, caller.scope.rooms]);
    const names =
      this.#indexes.get(key) ??
      new Names(language, {
        rooms: policy.rooms(caller),
        visible: policy.visible(caller),
        hidden: policy.hidden(caller),
      });
    this.#indexes.set(key, names);
    return names;
  }

  #scene(request: Request, language: Language, call: Scene["call"]): Scene {
    const { bridge } = this.desk;
    const { config, timeZone } = bridge.home;
    return {
      bridge,
      language,
      call,
      caller: request.caller,
      pins: new Map(),
      names: this.#names(language, request.caller),
      phrasing: new Phrasing(language, timeZone),
      fahrenheit: config.unit_system?.temperature === "°F",
      overheard: request.overheard ?? false,
      here: senderRoom(bridge, request),
    };
  }
}
