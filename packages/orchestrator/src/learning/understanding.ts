import { foldName } from "@homie/core";
import { bareMessage } from "@homie/experiences";
import type { Reply, Request, Understanding } from "../request.js";
import { HOUSEHOLD, isTheirs } from "./people.js";
import type { Forgetting, Recall } from "./recall.js";

const ABOUT = "(?: (?:about|for|from|of|in) (?:the |my |our )?(.+))?";
const LEARNT = "(?:learnt|learned|know|remember)";
const FORGET = new RegExp(
  `^(?:(?:forget|unlearn) (?:what|everything|all)(?: that)? (?:you have|youve|you) ${LEARNT}|(?:forget|reset) (?:all )?(?:my|our) (?:preferences|habits|corrections))${ABOUT}$`,
);
const ASK = new RegExp(`^(?:what (?:have|did) you (?:learnt|learned|learn)|what do you remember)${ABOUT}$`);

/** "Movie Mode", "the bedroom", "Movie Mode in the living room", "me". */
function subjectOf(recall: Recall, { caller }: Request, words: string | undefined): Forgetting {
  if (words === undefined || /^(me|us|everything)$/.test(words)) return { all: true };
  const { habits } = recall.view(caller);
  if (habits.some(({ title }) => foldName(title) === words)) return { experience: words };
  if (habits.some(({ room }) => foldName(room) === words)) return { room: words };
  const [, experience = words, room] = /^(.+) in (?:the |my |our )?(.+)$/.exec(words) ?? [];
  return { experience, room };
}

function tell(recall: Recall, { caller }: Request, { experience, room }: Forgetting): Reply {
  const { enabled, habits } = recall.view(caller);
  const lines = habits
    .filter((its) => isTheirs(caller, its.person))
    .filter(
      (its) =>
        (experience ?? foldName(its.title)) === foldName(its.title) &&
        (room ?? foldName(its.room)) === foldName(its.room),
    )
    .map(
      (its) =>
        `${its.title} in ${its.room}${its.person === HOUSEHOLD ? `, for ${HOUSEHOLD}` : ""}. ${its.lines.join(". ")}.`,
    );
  const nothing = "Nothing yet. Correct an experience the same way three times, and it starts that way.";
  return {
    outcome: "answered",
    reply: enabled ? lines.join("\n") || nothing : "Learning is turned off in homie.yaml.",
  };
}

/** In words, everyone speaks for themselves: even the owner forgets nobody else's habits. */
export function memoryRequests(recall: Recall): Understanding {
  return async (request) => {
    const text = bareMessage(request.text);
    const [asked, told] = [ASK.exec(text), FORGET.exec(text)];
    // "What did you learn at school?" may be for a child in the same channel.
    if (asked && !request.overheard) return tell(recall, request, subjectOf(recall, request, asked[1]));
    if (!told || (request.overheard && told[1] === undefined)) return undefined;
    const { reply } = recall.forget(request.caller, subjectOf(recall, request, told[1]), { ownOnly: true });
    return { outcome: "done", reply };
  };
}
