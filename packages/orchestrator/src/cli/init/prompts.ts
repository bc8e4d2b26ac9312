import * as prompts from "@clack/prompts";
import { plain } from "../terminal.js";
import { type Choice, cancelled, type Dialogue, type Questions } from "./dialogue.js";

// A longer list is searched by typing.
const MOST_LISTED = 10;
const NONE = "none";

async function answer<T>(asking: Promise<T | typeof prompts.CANCEL_SYMBOL>): Promise<T> {
  const given = await asking;
  if (given === prompts.CANCEL_SYMBOL) throw cancelled();
  return given;
}

const optionsOf = (choices: readonly Choice[]): Choice[] =>
  choices.map(({ value, label, hint }) => ({ value, label: plain(label), hint: hint && plain(hint) }));

const ask: Questions = {
  async text(message, initialValue, fault) {
    const validate = (typed = ""): string | undefined => fault?.(typed.trim());
    return (await answer(prompts.text({ message, initialValue, validate }))).trim();
  },
  secret: async (message) => ((await answer<string | undefined>(prompts.password({ message }))) ?? "").trim(),
  confirm: (message, initialValue) => answer(prompts.confirm({ message, initialValue })),
  async one(message, choices, none) {
    const question = {
      message,
      options: [{ value: NONE, label: none }, ...optionsOf(choices)],
      maxItems: MOST_LISTED,
    };
    const chosen = await answer(
      choices.length < MOST_LISTED ? prompts.select(question) : prompts.autocomplete(question),
    );
    return chosen === NONE ? undefined : chosen;
  },
  some(message, choices) {
    const question = { message, options: optionsOf(choices), maxItems: MOST_LISTED, required: false };
    return answer(
      choices.length <= MOST_LISTED
        ? prompts.multiselect(question)
        : prompts.autocompleteMultiselect(question),
    );
  },
};

export function atTerminal(): Dialogue {
  prompts.intro("Set up Homie");
  const { success, warn, error, message } = prompts.log;
  return {
    ask,
    tell: ({ status, text }) => ({ ok: success, warning: warn, problem: error })[status](text),
    // A spinner would exit on Ctrl+C at once, and leave a lamp in mid-pulse.
    begin: (text) => message(text),
    show: (title, lines) => prompts.note(lines.join("\n"), title),
    end: (text) => prompts.outro(text),
  };
}
