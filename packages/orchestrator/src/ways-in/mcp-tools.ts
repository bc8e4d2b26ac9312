import { type Caller, defineTool, type Tool, type ToolExtension, type ToolResult } from "@homie/core";
import type { Experience } from "@homie/experiences";
import { z } from "zod";
import type { Desk } from "../kai/desk.js";
import { DIRECTIONS } from "../kai/intents.js";
import type { Kai } from "../kai/kai.js";
import { LONGEST_REQUEST, type Request } from "../request.js";
import type { RoomState } from "../runs/room-state.js";
import type { RoomStateFile } from "../runs/room-state-file.js";
import { maySee } from "../runs/which-run.js";

const STAGE_CATEGORIES = ["light", "audio", "display"];
const READS = { readOnlyHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

const words = z.string().trim().min(1).max(LONGEST_REQUEST);
const room = z.string().max(200).optional();
const whichRun = { run: z.string().max(80).optional().describe("Run id. Default: yours"), room };

function describeExperience({ name, intention, usual_room, narrated, parameters }: Experience) {
  const choices = Object.values(parameters).flatMap(({ choices = {}, takes }) =>
    takes ? "colour names" : Object.keys(choices),
  );
  return { name, intention, usual_room, narrated, choices };
}

const runLines = (runs: RoomState["runs"]): string[] =>
  runs.length === 0
    ? ["Nothing is playing."]
    : runs.map(
        (run) => `${run.id}: ${run.experience} in ${run.rooms.join(", ")}, ${run.status} (${run.phase})`,
      );

function readingTools({ bridge, library }: Desk, roomState: RoomStateFile): Tool[] {
  const stateFor = (caller: Caller): RoomState => roomState.read((run) => maySee(bridge, caller, run));
  return [
    defineTool({
      name: "list_experiences",
      description: "List the experiences that can be started, and the runs now playing.",
      input: z.strictObject({}),
      annotations: READS,
      run(_input, { caller }) {
        const experiences = library.read().experiences.map(describeExperience);
        const { runs } = stateFor(caller);
        const lines = experiences.map(
          ({ name, intention, choices }) =>
            `- ${name}: ${intention}${choices.length > 0 ? ` Choices: ${choices.join(", ")}.` : ""}`,
        );
        return { text: [...lines, ...runLines(runs)].join("\n"), data: { experiences, runs } };
      },
    }),
    defineTool({
      name: "get_room_state",
      description: "Read the newest experience run: its phase, plan, agents, troubles and what was observed.",
      input: z.strictObject({}),
      annotations: READS,
      run(_input, { caller }) {
        const state = stateFor(caller);
        return { text: JSON.stringify(state), data: state };
      },
    }),
  ];
}

function askingTools({ config }: Desk, kai: Kai): Tool[] {
  async function ask(caller: Caller, asked: Omit<Request, "caller" | "sender">): Promise<ToolResult> {
    const sender = { id: caller.name, room: config.default_rooms[caller.name] };
    const answer = await kai.handle({ ...asked, caller, sender });
    const { outcome, reply, run, code = outcome } = answer;
    if (outcome === "refused" || outcome === "failed")
      return {
        isError: true,
        text: `${code}: ${reply}`,
        data: { ...answer, error: { code, message: reply } },
      };
    const after = outcome === "question" ? " Call again with the answer." : run ? ` (${run})` : "";
    return { text: `${reply}${after}`, data: { ...answer } };
  }

  return [
    defineTool({
      name: "start_experience",
      description:
        "Start an experience: a room's light, sound and screen playing together over time. It replaces that room's run.",
      input: z.strictObject({
        experience: words.describe("Its name, then any choices. With a model, any atmosphere in words"),
        room,
      }),
      annotations: WRITES,
      run: ({ experience, room }, { caller }) => ask(caller, { intent: "start", text: experience, room }),
    }),
    defineTool({
      name: "steer_experience",
      description: "Steer or direct the experience that is playing.",
      input: z.strictObject({ direction: words.describe(DIRECTIONS.join(", ")), ...whichRun }),
      annotations: WRITES,
      run: ({ direction, ...which }, { caller }) =>
        ask(caller, { intent: "steer", text: direction, ...which }),
    }),
    defineTool({
      name: "narrate_experience",
      description: "Narrate the next line of a story to a narrated experience. The room follows it.",
      input: z.strictObject({ line: words, ...whichRun }),
      annotations: WRITES,
      run: ({ line, ...which }, { caller }) => ask(caller, { intent: "narrate", text: line, ...which }),
    }),
    defineTool({
      name: "stop_experience",
      description: "Stop an experience's run and get its summary. Lamps stay as they are.",
      input: z.strictObject({ ...whichRun, undo: z.boolean().optional().describe("Also restore the room") }),
      annotations: WRITES,
      run: ({ undo, ...which }, { caller }) =>
        ask(caller, { intent: "steer", text: undo ? "undo" : "stop", ...which }),
    }),
  ];
}

/** Experiences for other agents. Homie's own get none of these, or a specialist could start runs from within one. */
export function experienceTools(desk: Desk, kai: Kai, roomState: RoomStateFile): ToolExtension {
  const isOutside = ({ kind, name }: Caller): boolean =>
    kind !== "seat" || desk.board.seats.find(name)?.builtIn === false;
  const hasStage = ({ scope: { categories } }: Caller): boolean =>
    !categories || STAGE_CATEGORIES.some((category) => categories.includes(category));
  const mayRead = (caller: Caller): boolean => isOutside(caller) && hasStage(caller);
  const mayAsk = (caller: Caller): boolean =>
    mayRead(caller) && !caller.scope.readOnly && !desk.bridge.policy.readOnly;
  return {
    name: "experiences",
    tools: [
      ...readingTools(desk, roomState).map((tool) => ({ ...tool, offeredTo: mayRead })),
      ...askingTools(desk, kai).map((tool) => ({ ...tool, offeredTo: mayAsk })),
    ],
    listedFor: (caller) => caller.kind === "seat" && isOutside(caller),
  };
}
