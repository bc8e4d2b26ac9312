import { shorten } from "@homie/core";
import type { Reply } from "../../request.js";
import type { Run } from "../../runs/run.js";
import { titleOf } from "../../runs/summary.js";

const LONGEST_SPEECH = 280;

// In writing, these replies tell the owner what to type. Whoever is speaking may not be the owner.
const BY_CODE: Readonly<Record<string, string>> = {
  approval_required:
    "That needs the owner's approval, which cannot be given by voice. Nothing has been done yet.",
  hidden: "I am not allowed to use that. The owner can expose it to Assist.",
  not_understood: "Sorry, I did not understand that.",
  internal: "Sorry, something went wrong.",
};

const UNITS: Readonly<Record<string, string>> = { h: "hour", min: "minute", s: "second" };

const REWORDINGS: readonly [RegExp, string][] = [
  [/ ?\([a-z_]+\.[a-z0-9_]+\)/g, ""],
  [/ ?\(?\b(?:cue|run|schedule|approval)_[0-9a-f]{6,}\)?/g, ""],
  [/https?:\/\/\S+/g, "a link"],
  [/ ?%/g, " percent"],
  [/ ?°[CF]?/g, " degrees"],
  [/ → /g, " to "],
  [/\b0(\d:\d\d)\b/g, "$1"],
  [/_/g, " "],
  [/["“”*`#]|^ *[-•] /gm, ""],
  [/([.?!:,])? *\n\s*/g, "$1\n"],
  [/(?<![.?!:,])\n/g, ".\n"],
  [/\s+/g, " "],
];

function reword(text: string): string {
  return REWORDINGS.reduce((sofar, [pattern, words]) => sofar.replace(pattern, words), text.trim()).replace(
    /\b(\d+) (h|min|s)\b/g,
    (_, count: string, unit: string) => `${count} ${UNITS[unit]}${count === "1" ? "" : "s"}`,
  );
}

/** As many whole sentences as fit. */
function opening(text: string): string {
  const [first = "", ...others] = text.split(/(?<=[.?!]) /);
  let kept = shorten(first, LONGEST_SPEECH);
  for (const sentence of others) {
    if (kept.length + sentence.length >= LONGEST_SPEECH) break;
    kept += ` ${sentence}`;
  }
  return kept;
}

function gist({ outcome, reply, code }: Reply, run: Run | undefined): string {
  if (outcome === "started" && run) {
    const offline = run.plan.leftOut.filter((lack) => lack.includes("offline"));
    return [`Starting ${titleOf(run)}.`, ...offline.slice(0, 1)].join(" ");
  }
  if (run?.ending && reply === run.summary)
    return `${titleOf(run)} is ${run.ending === "undone" ? "undone" : "stopped"}.`;
  return BY_CODE[code ?? ""] ?? reply;
}

/** A reply as it should be read aloud: short, and with nothing that only makes sense on a page. */
export function speakable(reply: Reply, run?: Run): string {
  const text = reword(gist(reply, run));
  // A question comes last, and must not be cut off.
  return reply.outcome === "question" && text.length <= 2 * LONGEST_SPEECH ? text : opening(text);
}
