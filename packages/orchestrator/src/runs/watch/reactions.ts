import { type Cancel, seconds } from "@homie/core";
import type { HouseEvent, Reaction } from "@homie/experiences";
import { categoryOf, type Entity } from "@homie/mcp";
import { belongsOnBoard } from "../../agents/team.js";
import type { Controls } from "../controls.js";
import { isOurs } from "../observe.js";
import type { Run } from "../run.js";
import type { Watch } from "./watch.js";

// A score that jumps twice, or a chattering sensor, is one happening.
const COOLDOWN_MS = seconds(5);
const BOARD_QUIET_MS = seconds(1);

/** Our side's: a team sensor keeps it in an attribute, and a plain one in its state, first if it has two. */
function scoreOf({ state, attributes }: Entity): number {
  const written = attributes.team_score ?? attributes.home_score ?? state;
  return typeof written === "string" || typeof written === "number"
    ? Number.parseFloat(String(written))
    : Number.NaN;
}

function happening(run: Run, entity: Entity, previous: Entity): HouseEvent | undefined {
  if (entity.id === run.plan.stage.scoreSensor)
    return scoreOf(entity) > scoreOf(previous) ? "score_rises" : undefined;
  const isHere = run.plan.rooms.includes(entity.room?.name ?? "") || entity.id === run.plan.stage.screen?.id;
  if (!isHere) return undefined;
  if (entity.domain === "media_player" && categoryOf(entity) === "display") {
    const isFilm = (player: Entity): boolean => player.state === "playing" && !isOurs(player);
    if (entity.state === "paused" && previous.state !== "paused") return "playback_pauses";
    return isFilm(entity) && !isFilm(previous) ? "playback_plays" : undefined;
  }
  if (entity.domain !== "binary_sensor" || entity.state !== "on" || previous.state !== "off")
    return undefined;
  const deviceClass = entity.attributes.device_class;
  return deviceClass === "motion" ? "motion" : deviceClass === "door" ? "door_opens" : undefined;
}

export function react(
  controls: Controls,
  run: Run,
  { name, briefs }: Reaction,
  minor = false,
): Promise<void> {
  return controls.play(run, `${run.plan.title}: ${name}`, briefs, { minor });
}

/** Plays the plan's reactions when the house prompts them. */
export function watchForReactions(watch: Watch): void {
  const { run, bridge, board, book, controls, team, signal } = watch;
  let last: { event: HouseEvent; atMs: number } | undefined;
  let cancelBoard: Cancel | undefined;

  const happen = (event: HouseEvent): void => {
    const reactions = run.plan.reactions.filter(({ on, briefs }) => on.includes(event) && briefs.length > 0);
    const isEcho =
      event !== "board_changes" && last?.event === event && bridge.clock.elapsed() - last.atMs < COOLDOWN_MS;
    if (run.state !== "playing" || reactions.length === 0 || isEcho) return;
    last = { event, atMs: bridge.clock.elapsed() };
    for (const reaction of reactions) {
      book.note(run, team.kai, "decision", `${reaction.name} (${event.replaceAll("_", " ")}).`);
      watch.attempt(react(controls, run, reaction, event === "board_changes"));
    }
  };

  bridge.home.events.on((event) => {
    if (event.type !== "state" || event.missed || !event.previous) return;
    const happened = happening(run, event.entity, event.previous);
    // Once someone plays something on the screen, it is theirs.
    if (happened === "playback_plays" && run.devices[event.entity.id] && !run.devices[event.entity.id]?.left)
      watch.attempt(controls.leaveOut(run, [event.entity.id], run.caller, "by_hand"));
    if (happened && bridge.policy.canSee(event.entity, run.caller)) happen(happened);
  }, signal);
  board.events.on((event) => {
    if (
      event.topic !== "tasks" ||
      !belongsOnBoard(event.task) ||
      !run.plan.reactions.some(({ on }) => on.includes("board_changes"))
    )
      return;
    cancelBoard ??= bridge.clock.after(BOARD_QUIET_MS, () => {
      cancelBoard = undefined;
      happen("board_changes");
    });
  }, signal);
  signal.addEventListener("abort", () => cancelBoard?.());
}
