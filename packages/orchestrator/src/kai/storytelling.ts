import { listOf, messageOf } from "@homie/core";
import { devicesFor, narrate, SENSES } from "@homie/experiences";
import { actingFor } from "../agents/job.js";
import { atWorkbench } from "../agents/workbench.js";
import { asData } from "../brains/as-data.js";
import type { Reply, Request } from "../request.js";
import type { Run } from "../runs/run.js";
import { runsConcerned } from "../runs/which-run.js";
import type { Desk } from "./desk.js";

const TALE_LINES = 20;
const TO_STORYTELLER = /^\s*(?:dm|dungeon master|storyteller)\s*[:,]\s*(\S.*)$/is;

/** Has the room follow one line of narration. */
export async function followStory({ controls, team, book }: Desk, run: Run, line: string): Promise<Reply> {
  const { story, found, briefs } = narrate(line, run.story, run.plan.stage);
  [run.story, run.tale] = [story, [...run.tale, line].slice(-TALE_LINES)];
  book.note(run, team.kai, "decision", `Told: ${JSON.stringify(line)}. Motifs: ${listOf(found) || "none"}.`);
  book.save(run);
  const title = `${run.plan.title}: follow the story`;
  // The motifs answer at once. A model then reads the line for what they missed.
  await controls.play(run, title, briefs, { minor: true });
  if (team.brains.model) {
    const text = `Follow the latest line of this story. Change only what it calls for; the room may already be close.\n${asData("the story", run.tale.slice(-4))}`;
    const composed = SENSES.map((sense) => ({
      sense,
      text,
      devices: devicesFor(sense, run.plan.stage).map(({ id }) => id),
      steps: [],
    }));
    void controls.play(run, title, composed, { composed: true, minor: true });
  }
  if (found.length > 0) return { outcome: "done", reply: `The room follows: ${listOf(found)}.`, run: run.id };
  return team.brains.model
    ? { outcome: "done", reply: "The team is reading that line.", run: run.id }
    : {
        outcome: "answered",
        reply:
          "I found no place, weather, light, creature or event in that line, so the room stays as it is.",
        run: run.id,
      };
}

async function tellNextBeat(desk: Desk, run: Run, move: string): Promise<Reply> {
  const { team, closing } = desk;
  const { model } = team.brains;
  const agent = team.agents.storyteller;
  if (!model)
    return {
      outcome: "refused",
      code: "no_model",
      reply:
        "The dungeon master needs a model: set ANTHROPIC_API_KEY. Or tell the story yourself, line by line.",
      run: run.id,
    };
  const sitting = {
    agent,
    caller: actingFor(agent.seat, { readOnly: true, categories: [] }, run.caller),
    spending: run.spending,
    signal: closing,
    transcriptId: run.id,
  };
  let beat: string;
  try {
    beat = await atWorkbench(desk, sitting, (thinking) =>
      model.speak(
        thinking,
        `${asData("the story so far", run.tale)}\n\nThe players: ${JSON.stringify(move)}`,
      ),
    );
  } catch (error) {
    return {
      outcome: "failed",
      code: "model_failed",
      reply: `${agent.name} could not use Claude: ${messageOf(error)}. Tell the next line yourself.`,
      run: run.id,
    };
  }
  run.tale.push(`The players: ${move}`);
  if (beat && run.state !== "ended") await followStory(desk, run, beat);
  return { outcome: "done", reply: beat || `${agent.name} had nothing to add.`, run: run.id };
}

/** While a narrated run plays, what is said in its room is its story, or a word to the dungeon master. */
export async function narrateRequest(desk: Desk, request: Request): Promise<Reply | undefined> {
  const run = runsConcerned(desk, request).findLast(({ plan }) => plan.narrated);
  if (!run || request.overheard) return undefined;
  await desk.controls.resume(run, request.caller);
  const move = TO_STORYTELLER.exec(request.text)?.[1];
  return move ? tellNextBeat(desk, run, move) : followStory(desk, run, request.text);
}
