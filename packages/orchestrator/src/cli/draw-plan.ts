import { describeColor, formatDuration, listOf, minutes, shorten } from "@homie/core";
import {
  devicesFor,
  endOf,
  hasLevels,
  levelsAt,
  type Plan,
  plannedSteps,
  type Step,
  sensesOf,
  stepsOf,
} from "@homie/experiences";
import type { Preview } from "../kai/preview.js";
import { describeSpending, plannedBy } from "../runs/summary.js";
import { bold, dim, glow, plain, stopwatch } from "./terminal.js";

const WIDTH = 56;
const LABEL = 22;
const BARS = "▁▂▃▄▅▆▇█";

function describeStep(step: Step): string {
  if (step.sense === "screen") return `show ${step.show}`;
  if (step.sense === "further")
    return [step.action, ...Object.entries(step.fields).flat()].map(String).join(" ");
  if (step.sense === "sound" && step.join) return "join the other speakers";
  const length = step.overMs ? `${step.effect ? "for" : "over"} ${formatDuration(step.overMs)}` : undefined;
  const words =
    step.sense === "light"
      ? [
          step.effect,
          step.brightness === 0 ? "off" : step.brightness && `${step.brightness}%`,
          listOf((step.colors ?? (step.color ? [step.color] : [])).map(describeColor)),
        ]
      : [
          step.play && `play ${step.play}`,
          step.effect,
          step.say && `say "${step.say}"`,
          step.stop && "stop the music",
          step.volume !== undefined && `volume ${step.volume}%`,
        ];
  return [...words, length].filter(Boolean).join(" ");
}

/** Words written at their moments along a lane. */
function captions(marks: readonly { atMs: number; text: string }[], spanMs: number): string {
  return marks.reduce(
    (line, { atMs, text }) =>
      `${line.slice(0, Math.floor((atMs / spanMs) * WIDTH)).padEnd(Math.floor((atMs / spanMs) * WIDTH))}▏${plain(text)}`,
    "",
  );
}

function lane(steps: readonly Step[], spanMs: number): string {
  const cells = Array.from({ length: WIDTH }, (_, cell) => levelsAt(steps, ((cell + 0.5) / WIDTH) * spanMs));
  if (steps[0]?.sense === "light")
    return cells.map(({ brightness = 0, color }) => glow(brightness, color)).join("");
  if (steps[0]?.sense === "sound")
    return cells
      .map(({ volume }) => (volume ? BARS.charAt(Math.min(7, Math.floor(volume / 8))) : " "))
      .join("");
  return captions(
    steps.flatMap((step) =>
      hasLevels(step) ? [] : { atMs: step.atMs, text: step.sense === "screen" ? step.show : step.action },
    ),
    spanMs,
  );
}

function nameIn({ stage }: Plan, id: string): string {
  const devices = sensesOf(stage).flatMap((sense) => devicesFor(sense, stage));
  return plain(devices.find((device) => device.id === id)?.name ?? id);
}

function drawCues(plan: Plan, steps: readonly Step[]): string[] {
  return steps.map(
    (step) =>
      `${dim(stopwatch(step.atMs).padStart(7))}  ${plain(describeStep(step))}  ${dim(
        listOf(
          step.targets.map((id) => nameIn(plan, id)),
          4,
        ),
      )}`,
  );
}

/** A plan as lanes over time, one for each device, and then as a list of cues. */
export function drawPlan({ plan, brain, lapse, spending }: Preview): string {
  const steps = plannedSteps(plan);
  const spanMs =
    Math.max(minutes(1), ...steps.map(endOf), ...plan.phases.map((phase) => phase.startMs)) * 1.15;
  const targets = plan.briefs.flatMap((brief) => brief.devices).filter((id) => stepsOf(steps, id).length > 0);
  const label = (text: string): string => shorten(text, LABEL - 1).padEnd(LABEL);
  const sections = [
    [
      bold(plain(`${plan.title} in ${listOf(plan.rooms)}`)),
      ...[plan.intention, ...plan.reasons].map(plain),
      ...[...plan.leftOut, ...(lapse ? [lapse] : [])].map((lack) => `! ${plain(lack)}`),
    ],
    brain === "claude"
      ? [
          ...plan.briefs.map(({ sense, text }) => `${bold(`${sense}:`)} ${plain(text)}`),
          dim("The specialists compose their cues when it plays. These are the ones to fall back on:"),
        ]
      : [],
    [
      label("") +
        bold(
          captions(
            plan.phases.map(({ name, startMs }) => ({ atMs: startMs, text: name })),
            spanMs,
          ),
        ),
      label("") +
        dim(
          captions(
            plan.phases.map(({ startMs }) => ({ atMs: startMs, text: stopwatch(startMs) })),
            spanMs,
          ),
        ),
      ...targets.map((id) => label(nameIn(plan, id)) + lane(stepsOf(steps, id), spanMs)),
    ],
    drawCues(plan, steps),
    ...plan.reactions
      .filter(({ briefs }) => briefs.length > 0)
      .map(({ name, on, said, briefs }) => [
        bold(plain(`${name}, on ${listOf([...on, ...said.slice(0, 1).map((words) => `"${words}"`)])}:`)),
        ...drawCues(
          plan,
          briefs.flatMap((brief) => brief.steps),
        ),
      ]),
    [
      dim(
        [plannedBy({ brain }), spending.calls > 0 && describeSpending(spending), "Nothing was changed."]
          .filter(Boolean)
          .join(" "),
      ),
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
