import type { Reply } from "../request.js";
import { answerAbout } from "./answers/devices.js";
import { answerCalendar, answerLists } from "./answers/diary.js";
import { trim } from "./grammar/idioms.js";
import { opensQuestion } from "./grammar/inquiry.js";
import { type Inquiry, wordsOf } from "./grammar/meaning.js";
import { parse } from "./grammar/parse.js";
import { blankTarget } from "./grammar/target.js";
import { has, keysOf, type Reader, toTokens } from "./grammar/tokens.js";
import type { Scene } from "./scene.js";
import { entitiesOf } from "./targets/finder.js";
import type { Kind } from "./targets/kinds.js";
import type { DeviceEntry } from "./targets/names.js";

const MOST_STRANGE_WORDS = 2;

const plainQuestion = (): Inquiry => ({
  form: "what",
  target: blankTarget(),
  states: [],
  ahead: false,
  any: false,
});

/** An order about a device with a name that this home does not have. */
function missingDevice(
  { phrasing, names, language }: Scene,
  text: string,
  reader: Reader,
): Reply | undefined {
  const [meaning] = parse(text, { ...reader, lenient: true });
  const [order, other] = meaning?.type === "orders" && !meaning.condition ? meaning.orders : [];
  if (!order || other || order.wish.terse || order.wish.text || !order.target.head) return undefined;
  const { terms, head } = order.target;
  const strange = terms.filter(
    ({ kinds, stems }) => kinds.length === 0 && !stems.every((stem) => names.stems.has(stem)),
  );
  const isHeadOutermost = terms.at(language.file.head_noun === "first" ? 0 : -1) === head;
  if (!isHeadOutermost || strange.length === 0 || strange.length > MOST_STRANGE_WORDS) return undefined;
  return {
    outcome: "refused",
    code: "unknown_target",
    reply: phrasing.say("not_found", { words: wordsOf(order.target) }),
  };
}

/** How a device is, when a question holds its whole name. A name of one word may be there by chance. */
async function namedDevice(scene: Scene, text: string): Promise<Reply | undefined> {
  const said = ` ${scene.language.texts(text).join(" ")} `;
  const lengthIn = ({ names, hidden }: DeviceEntry): number =>
    Math.max(
      0,
      ...names
        .filter((name) => !hidden && name.includes(" ") && said.includes(` ${name} `))
        .map(({ length }) => length),
    );
  const named = scene.names.devices.filter(
    (entry) => lengthIn(entry) > 0 && !scene.names.places.has(entry.names[0] ?? ""),
  );
  const longest = named.filter((entry) => named.every((other) => lengthIn(entry) >= lengthIn(other)));
  if (longest.length === 0) return undefined;
  const { text: state } = await answerAbout(scene, plainQuestion(), entitiesOf(scene, longest));
  return { outcome: "answered", reply: scene.phrasing.say("only_know", { state }) };
}

/**
 * For a home with no model to pass the request on to. It changes nothing: a question that speaks of the
 * person's calendar, their list or a device has that read out, and an order to an unknown device is told so.
 */
export async function bestEffort(scene: Scene, text: string): Promise<Reply | undefined> {
  const { language, names, bridge } = scene;
  const reader = { language, glossary: names, reading: "places" } as const;
  const tokens = toTokens(trim(language.split(text), language).words, reader);
  const owns = (kind: Kind): boolean =>
    tokens.some(
      ({ kinds }, at) =>
        kinds.includes(kind) &&
        tokens
          .slice(0, at)
          .some(
            (token, from) =>
              has(token, "grammar.own") && tokens.slice(from + 1, at).every(({ isName }) => isName),
          ),
    );
  const isQuestion = opensQuestion(tokens[0]) || text.endsWith("?");
  if (isQuestion && owns("calendar")) {
    const day = tokens.flatMap((token) => keysOf(token, "day")).find((each) => each !== "now") ?? "week";
    return {
      outcome: "answered",
      reply: await answerCalendar(scene, { ...plainQuestion(), day }),
    };
  }
  const lists =
    isQuestion && owns("list") ? bridge.policy.visible(scene.caller, ({ domain }) => domain === "todo") : [];
  if (lists.length > 0) return { outcome: "answered", reply: await answerLists(scene, lists) };
  return isQuestion ? namedDevice(scene, text) : missingDevice(scene, text, reader);
}
