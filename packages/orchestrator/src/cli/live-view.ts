import { describeColor, type Rgb } from "@homie/core";
import { readLevels } from "@homie/mcp";
import type { Homie } from "../homie.js";
import { type LogLine, planTimeMs, type Run, type RunEvent } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import { bold, dim, glow, type JsonFlag, plain, stopwatch, tint } from "./terminal.js";

const ROLE_COLORS: Record<string, Rgb> = {
  coordinator: [130, 170, 255],
  light: [255, 190, 90],
  sound: [215, 140, 255],
  screen: [90, 215, 190],
};
const TROUBLE: Rgb = [255, 110, 100];
const MOST_LAMPS = 6;

/** Each room's lamps in their colours, and the volume, as observed. */
function glimpse({ bridge }: Homie, { plan }: Run): string {
  const rooms = plan.stage.lamps.flatMap(({ devices }) => {
    const lamps = devices
      .slice(0, MOST_LAMPS)
      .flatMap(({ id }) => bridge.home.entity(id) ?? [])
      .map((lamp) => ({ brightness: lamp.state === "on" ? 100 : 0, ...readLevels(lamp) }));
    const lead = lamps.find((lamp) => lamp.color) ?? lamps[0];
    const words = lead?.brightness
      ? `${Math.round(lead.brightness)}% ${lead.color ? describeColor(lead.color) : ""}`
      : "off";
    return lead
      ? `${plain(devices[0]?.room ?? "")} ${lamps.map((lamp) => glow(lamp.brightness, lamp.color).repeat(2)).join(" ")} ${dim(words.padEnd(17))}`
      : [];
  });
  const speaker = bridge.home.entity(plan.stage.speaker?.id ?? "");
  return [
    ...rooms,
    ...(speaker?.state === "playing" ? [dim(`♪ ${Math.round(readLevels(speaker).volume ?? 0)}%`)] : []),
  ].join(" ");
}

function toJson({ run, ...event }: RunEvent): unknown {
  const { id, plan, phase, brain, summary } = run;
  return "line" in event
    ? { type: event.line.kind, run: id, agent: event.line.agent, text: event.line.text }
    : { type: event.type, run: id, experience: plan.experience, phase, brain, summary };
}

/** Prints every run as it plays: phases, each agent's actions, and the lamps in their colours. */
export function showLive(homie: Homie, { json }: JsonFlag): void {
  const { book, bridge, team, closing } = homie;
  const lastGlimpse = new WeakMap<Run, string>();

  function row(run: Run, { agent, kind, text }: LogLine): string | undefined {
    const time = dim(stopwatch(planTimeMs(run, bridge.clock.now())).padStart(7));
    if (kind === "check") {
      const seen = glimpse(homie, run);
      if (lastGlimpse.get(run) === seen) return undefined;
      lastGlimpse.set(run, seen);
      return `${time}          ${seen}`;
    }
    const { name = agent, role = "" } = team.members.find(({ seat }) => seat === agent) ?? {};
    const words =
      kind === "phase"
        ? bold(plain(text))
        : kind === "trouble"
          ? tint(TROUBLE, `! ${plain(text)}`)
          : plain(text);
    return `${time}  ${tint(ROLE_COLORS[role] ?? [200, 200, 200], name.padEnd(7))} ${words}`;
  }

  book.events.on((event) => {
    const { type, run } = event;
    if (type === "changed" || type === "retimed") return;
    if (json) return console.log(JSON.stringify(toJson(event)));
    if (type === "started")
      console.log(`\n${bold(plain(titleOf(run)))}${run.speed > 1 ? dim(` (${run.speed}× speed)`) : ""}`);
    if (type === "planned")
      for (const lack of run.plan.leftOut)
        console.log(row(run, { at: 0, agent: team.kai, kind: "trouble", text: lack }));
    if (type === "settled" || type === "ended") console.log(`\n${plain(run.summary ?? "")}\n`);
    const text = event.type === "line" ? row(run, event.line) : undefined;
    if (text) console.log(text);
  }, closing);
}
