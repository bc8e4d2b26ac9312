import { type Clock, HomieError, isRecord, seconds } from "@homie/core";
import type { Plan } from "@homie/experiences";
import type { HomieConfig } from "../../config.js";
import { asData } from "../as-data.js";
import type { Assignment, Decision, ModelBrain, PlanRequest, Thinking } from "../brain.js";
import { type Loop, type LoopTool, runLoop } from "./loop.js";
import type { Model } from "./model.js";
import { decisionTools } from "./write-plan.js";

export const DEFAULT_MODEL = "claude-sonnet-5-6";

const FOUND_TOOLS = 3;
// The lamps are already lit when a model takes over, so what it sets fades in unless it says otherwise.
const EASE_MS = 1500;

interface Options {
  model: Model;
  /** `HOMIE_MODEL`. An agent's own choice comes first. */
  modelName?: string;
  limits: HomieConfig["model"];
  clock: Clock;
}

const outline = ({ title, intention, rooms, phases, briefs, reasons, learnt, leftOut }: Plan): unknown => ({
  title,
  intention,
  rooms,
  phases: phases.map(({ name, startMs, scene }) => ({ name, start_seconds: startMs / 1000, scene })),
  briefs: Object.fromEntries(briefs.map(({ sense, text }) => [sense, text])),
  reasons: reasons.filter((reason) => !learnt?.includes(reason)),
  left_out: leftOut,
});

async function ownTools({ agent, tools }: Thinking): Promise<LoopTool[]> {
  const listed = await tools.list();
  return agent.tools.flatMap((name) => {
    const tool = listed.find((its) => its.name === name);
    return tool
      ? {
          name,
          description: tool.description ?? "",
          inputSchema: tool.inputSchema,
          run: (input) => tools.call(name, name === "set_light" ? { transition: EASE_MS, ...input } : input),
        }
      : [];
  });
}

/** What search finds for the brief. Homie's policy has already left out whatever is beyond the agent's role. */
async function foundTools({ tools, brief, room }: Assignment, own: readonly LoopTool[]): Promise<LoopTool[]> {
  const { data } = await tools.call("find_tools", { query: brief.slice(0, 400), room, limit: FOUND_TOOLS });
  return (Array.isArray(data.tools) ? data.tools : [])
    .filter(isRecord)
    .flatMap(({ name, description, inputSchema }): LoopTool | [] => {
      if (typeof name !== "string" || !isRecord(inputSchema) || own.some((tool) => tool.name === name))
        return [];
      return { name, description: String(description), inputSchema, run: (input) => tools.call(name, input) };
    });
}

const vetted = (tool: LoopTool, assignment: Assignment): LoopTool => ({
  ...tool,
  async run(input) {
    const objection = assignment.vet(input);
    return objection ? { text: `Not done: ${objection}.`, isError: true } : tool.run(input);
  },
});

export class ClaudeBrain implements ModelBrain {
  readonly name = "claude";

  constructor(private readonly options: Options) {}

  async plan(request: PlanRequest): Promise<Decision> {
    const { text, draft, playing, room, tools } = request;
    const { devices, ...moment } = request.context();
    const further = new Set(devices.flatMap(({ of }) => (of ? `${of.sense} (${of.sort})` : [])));
    const reads = await Promise.all([
      tools.call("get_home", { room }),
      tools.call("get_state", { category: "weather" }),
      tools.call("get_calendar", {}),
    ]);
    const { preferences } = this.options.limits;
    const opening = [
      `The request${room ? `, from ${room}` : ""}: ${JSON.stringify(text)}`,
      preferences && `What the household prefers: ${preferences}`,
      asData("the moment", moment),
      ...["the room", "the weather and the sun", "the calendar"].map((label, index) =>
        asData(label, reads[index]?.text.slice(0, 4000)),
      ),
      !draft && further.size > 0 && `Further senses that this room has: ${[...further].join(", ")}.`,
      Boolean(draft?.learnt?.length) &&
        `Homie has learnt this from the asker's corrections. It adjusts every cue by it afterwards, and tells them so. Write your briefs at the library's levels, and do not repeat it in your reasons.\n${asData("what is learnt", draft?.learnt)}`,
      playing && asData("what is playing now", outline(playing)),
      draft
        ? `This is in the library. Start from its plan for today, and improve on it.\n${asData("the library's plan", outline(draft))}`
        : "This is not in the library.",
    ];
    let decision: Decision | undefined;
    const words = await this.#loop(request, {
      opening: opening.filter(Boolean).join("\n\n"),
      tools: [...(await ownTools(request)), ...decisionTools(request, (made) => (decision = made))],
      review: () => (draft ? "you have not called write_plan" : undefined),
    });
    if (!decision && !words) throw new HomieError("model_failed", "its answer was empty");
    return decision ?? { type: "answer", text: words };
  }

  async work(assignment: Assignment): Promise<string> {
    const own = await ownTools(assignment);
    const tools = [...own, ...(await foundTools(assignment, own))].map((tool) => vetted(tool, assignment));
    return this.#loop(assignment, { opening: assignment.text(), tools, review: () => assignment.review() });
  }

  async speak(thinking: Thinking, prompt: string): Promise<string> {
    return this.#loop(thinking, { opening: prompt, tools: await ownTools(thinking) });
  }

  async #loop(thinking: Thinking, loop: Pick<Loop, "opening" | "tools" | "review">): Promise<string> {
    const { model, modelName = DEFAULT_MODEL, limits, clock } = this.options;
    const { agent, spending } = thinking;
    const late = new AbortController();
    const cancel = clock.after(seconds(limits.wait_seconds), () =>
      late.abort(new HomieError("model_failed", `it took more than ${limits.wait_seconds} s`)),
    );
    try {
      return await runLoop({
        ...loop,
        model,
        modelName: agent.model ?? modelName,
        system: agent.prompt,
        effort: limits.effort,
        maxTurns: limits.turns,
        spending,
        signal: AbortSignal.any([thinking.signal, late.signal]),
        note: thinking.note,
      });
    } finally {
      cancel();
    }
  }
}
