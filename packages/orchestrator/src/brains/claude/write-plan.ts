import { formatDuration, HomieError, seconds, toKey, validate } from "@homie/core";
import { type Brief, isBasicSense, type Plan } from "@homie/experiences";
import { z } from "zod";
import type { Decision, PlanRequest } from "../brain.js";
import type { LoopTool } from "./loop.js";

const brief = z.string().trim().min(1).max(2000).optional();
const briefs = {
  light: brief.describe("For the light specialist. Leave out to keep the lamps as they are."),
  sound: brief.describe("For the sound specialist. Leave out for no sound."),
  screen: brief.describe("For the screen specialist. Leave out to show nothing."),
  with: z
    .record(z.string(), z.string().trim().min(1).max(2000))
    .optional()
    .describe(
      "Briefs by further sense, such as climate, for those that the room has. Leave out unless they add something.",
    ),
};

const planInput = z.strictObject({
  title: z.string().trim().min(1).max(60).optional().describe("For a request that is not in the library."),
  room: z.string().max(100).optional().describe("Only if the request names one."),
  reasons: z
    .array(z.string().max(200))
    .max(5)
    .describe("Why it is like this today, a short sentence each. The person reads them."),
  phases: z
    .array(
      z.strictObject({
        name: z
          .string()
          .trim()
          .refine((name) => toKey(name) !== "", "needs a letter or a digit.")
          .max(40),
        start_seconds: z.number().min(0).describe("From the start of the run. The first phase starts at 0."),
        scene: z.string().max(40).optional().describe("A word or two for the light."),
      }),
    )
    .min(1)
    .max(12),
  ...briefs,
});
const directInput = z.strictObject(briefs);

type Texts = z.output<typeof directInput>;

const textFor = (sense: string, texts: Texts): string | undefined =>
  isBasicSense(sense) ? texts[sense] : new Map(Object.entries(texts.with ?? {})).get(sense);

const rewritten = (frame: Plan, texts: Texts): Brief[] =>
  frame.briefs.flatMap((its) => {
    const text = textFor(its.sense, texts);
    return text ? { ...its, text } : [];
  });

function toPlan(input: z.output<typeof planInput>, request: PlanRequest): Plan {
  const frame = request.draft ?? request.improvise(input.title ?? "Improvisation", input.room);
  const phases = input.phases.map(({ name, start_seconds, scene }) => ({
    name: toKey(name),
    startMs: seconds(start_seconds),
    scene: scene && toKey(scene),
  }));
  const refuse = (why: string): never => {
    throw new HomieError("invalid_plan", why);
  };
  if (phases[0]?.startMs !== 0) refuse("The first phase must start at 0.");
  if (phases.some((phase, index) => index > 0 && phase.startMs <= (phases[index - 1]?.startMs ?? 0)))
    refuse("Each phase must start after the one before.");
  if (new Set(phases.map((phase) => phase.name)).size < phases.length)
    refuse("Each phase needs its own name.");
  if (phases.some((phase) => phase.startMs >= frame.longestMs))
    refuse(`Every phase must start within ${formatDuration(frame.longestMs)}.`);
  const shortestMs = frame.purpose === "wake_up" ? (frame.phases.at(-1)?.startMs ?? 0) / 2 : 0;
  if ((phases.at(-1)?.startMs ?? 0) < shortestMs)
    refuse(`This wake-up must take at least ${formatDuration(shortestMs)} to reach its last phase.`);
  const written = rewritten(frame, input);
  if (written.length === 0)
    refuse(
      `Give a brief for a sense that this room has: ${frame.briefs.map(({ sense }) => sense).join(", ") || "it has none"}.`,
    );
  // A wake-up that a model left dark or silent might wake nobody.
  const kept =
    frame.purpose === "wake_up"
      ? frame.briefs.filter(({ sense }) => sense !== "screen" && !textFor(sense, input))
      : [];
  return {
    ...frame,
    phases,
    reasons: [...input.reasons, ...(frame.learnt ?? [])],
    briefs: [...written, ...kept],
  };
}

function deciding<Input extends z.ZodObject>(
  name: string,
  description: string,
  input: Input,
  decide: (values: z.output<Input>) => void,
): LoopTool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: "input" });
  return {
    name,
    description,
    inputSchema,
    async run(written) {
      decide(validate(input, written));
      return { text: "Accepted.", final: true };
    },
  };
}

/** The tools with which Kai's model hands over its decision. What does not validate goes back to it. */
export function decisionTools(request: PlanRequest, decided: (decision: Decision) => void): LoopTool[] {
  return [
    deciding(
      "write_plan",
      "Starts a run: its phases, and a brief for each specialist that has a part. It replaces what is playing in the room.",
      planInput,
      (input) => decided({ type: "plan", plan: toPlan(input, request) }),
    ),
    deciding(
      "direct_run",
      "Changes the run that is playing, with a new brief for each specialist concerned.",
      directInput,
      (input) => {
        if (!request.playing || request.draft)
          throw new HomieError("no_run", "There is no run to direct. Use write_plan.");
        const written = rewritten(request.playing, input).map((its) => ({ ...its, steps: [] }));
        if (written.length === 0)
          throw new HomieError(
            "invalid_plan",
            `Give a brief for one of: ${request.playing.briefs.map(({ sense }) => sense).join(", ")}.`,
          );
        decided({ type: "direct", briefs: written });
      },
    ),
  ];
}
