import { codeOf, hours, messageOf, seconds, sleep } from "@homie/core";
import type { Entity } from "../home/entity.js";
import { type Cue, groupOf, type Outcome, type Performer, type Stage } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";
import { chooseAdapters } from "./adapters/choose.js";
import { addressAdvice, type Errand, holdsDevice, isSeen, putUp, takeDown, waitUntilSeen } from "./carry.js";
import { isOff, withTimerStarted } from "./content.js";
import { occupantOf } from "./occupant.js";
import { readContent } from "./reading.js";
import type { Screen, Showing } from "./screen.js";
import { PERFORMER, type ShowStep, type UpkeepStep } from "./screen-cue.js";
import type { Screens } from "./screens.js";

const ACKNOWLEDGE_LIMIT_MS = seconds(5);
const ANSWER_WITHIN_MS = seconds(3);
const MOST_RECASTS = 3;
const PICTURES_ONLY_MS = hours(12);

const failed = (code: string, note: string): Outcome => ({ status: "failed", code, note });
const REPLACED: Outcome = { status: "unchanged", note: "A later change came first." };

/** Whether the device is busy with something that is not ours, and that is not `replaceable`. */
function isTaken({ context, screen, entity }: Errand, replaceable?: string): boolean {
  const now = context.home.entity(entity.id) ?? entity;
  const occupant = occupantOf(now);
  return occupant !== undefined && occupant !== replaceable && !holdsDevice(screen, now);
}

function carry(errand: Errand, replaceable?: string): Promise<Outcome> {
  const { context, screen, entity } = errand;
  const adapters = chooseAdapters(context, entity);
  const stills = adapters.filter(({ name }) => name === "picture");
  const dropsPages = context.clock.now() - (screen.record.droppedAt ?? 0) < PICTURES_ONLY_MS;
  return putUp(
    errand,
    dropsPages && stills.length > 0 ? stills : adapters,
    () => !isTaken(errand, replaceable),
  );
}

/** A run's music on this very device would end if a page went up, and a wake-up needs its sound more. */
function playsOurSound({ context, entity }: Errand, { group }: Cue): boolean {
  if (group === undefined || entity.state !== "playing") return false;
  return [false, true]
    .flatMap((ended) => context.timeline.cues({ group, entityId: entity.id, ended }))
    .some(
      ({ change, status }) =>
        change.type === "perform" && change.performer !== PERFORMER && ["playing", "done"].includes(status),
    );
}

function refusal(errand: Errand, cue: Cue, { askedAt, occupant }: ShowStep): Outcome | undefined {
  const { screen, entity } = errand;
  if (screen.record.browser || holdsDevice(screen, entity)) return undefined;
  if (playsOurSound(errand, cue))
    return failed(
      "in_use",
      `${entity.name} is playing this run's sound, which a page would stop. Use another screen.`,
    );
  if (isTaken(errand, occupant) || (screen.record.leftAt ?? 0) > askedAt)
    return failed(
      "in_use",
      `Someone is using ${entity.name} for something else, so Homie left it alone. Ask again to replace that.`,
    );
  return undefined;
}

async function show(errand: Errand, cue: Cue, step: ShowStep): Promise<Outcome> {
  const { context, screen, entity, signal } = errand;
  const { browser, link } = screen.record;
  if (!browser && isOff(step.content))
    return (await takeDown(errand))
      ? confirmDown(errand)
      : { status: "unchanged", note: "Nothing of Homie's was on it." };
  if (!browser) chooseAdapters(context, entity);

  const showing: Showing = {
    id: cue.id,
    caller: cue.caller,
    content: withTimerStarted(step.content, context.clock.now()),
    status: "sent",
    group: groupOf(cue),
  };
  const reading = await readContent(context, showing, link);
  await context.timeline.countFlash(entity.id, signal);
  if (signal.aborted) return REPLACED;
  const refused = refusal({ ...errand, entity: context.home.entity(entity.id) ?? entity }, cue, step);
  if (refused) return refused;

  screen.show(showing, reading);
  let outcome: Outcome = { status: "done" };
  if (!(screen.pages.anyOpen && (await waitUntilSeen(errand, ACKNOWLEDGE_LIMIT_MS))) && !signal.aborted) {
    const hidden = failed(
      "not_shown",
      `The page on ${entity.name} did not show it. Wake the display and bring the page to the front.`,
    );
    if (!browser) screen.update({ recasts: 0 });
    outcome = browser ? hidden : await carry(errand, step.occupant);
  }
  if (signal.aborted) return REPLACED;
  screen.setStatus(outcome.status === "done" ? "seen" : "missed");
  const notes = [outcome.note, ...(outcome.status === "done" ? reading.notes : [])];
  return { ...outcome, note: notes.filter(Boolean).join(" ") || undefined };
}

async function confirmDown({ stage, entity }: Errand): Promise<Outcome> {
  const before = occupantOf(entity);
  // A page goes black by itself when its link ends. A picture stays until the player lets go of it.
  const gone = await stage.waitFor(
    (now) => before === undefined || occupantOf(now) !== before,
    ACKNOWLEDGE_LIMIT_MS,
  );
  return gone
    ? { status: "done" }
    : failed("no_effect", `${entity.name} did not close what Homie had put on it. Stop it by hand.`);
}

async function keepUp(errand: Errand, { step, showingId }: UpkeepStep): Promise<Outcome> {
  const { context, screen, entity } = errand;
  if (screen.record.showing?.id !== showingId) return REPLACED;
  if (step === "confirm")
    return isSeen(screen) ? { status: "done", note: "It came up late." } : { status: "unchanged" };
  if (isTaken(errand))
    return failed("in_use", `Someone is using ${entity.name} for something else, so Homie left it alone.`);

  const recasts = (screen.record.recasts ?? 0) + (step === "recast" ? 1 : 0);
  const givesUp = step === "recast" && recasts > MOST_RECASTS;
  screen.update({ recasts, ...(givesUp && { droppedAt: context.clock.now(), adapter: undefined }) });
  const adapters = chooseAdapters(context, entity).filter(
    ({ name }) => name === "picture" || (step === "recast" && !givesUp),
  );
  if (adapters.length === 0)
    return failed("dropped", `${entity.name} keeps dropping Homie's page. Use another screen.`);
  screen.setStatus("sent");
  const outcome = await putUp(errand, adapters, () => !isTaken(errand));
  if (errand.signal.aborted) return REPLACED;
  screen.setStatus(outcome.status === "done" ? "seen" : "missed");
  if (outcome.status !== "done" || step === "redraw") return outcome;
  const note = givesUp
    ? "It kept dropping the page, so it shows a still picture."
    : `It dropped the page, and was sent it again (${recasts} of ${MOST_RECASTS}).`;
  return { status: "done", note };
}

async function takeTurn(
  screen: Screen,
  stage: Stage,
  work: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Outcome> {
  screen.turn?.abort();
  const turn = new AbortController();
  screen.turn = turn;
  try {
    return await work(AbortSignal.any([stage.signal, turn.signal]));
  } catch (error) {
    return failed(codeOf(error), messageOf(error));
  } finally {
    if (screen.turn === turn) screen.turn = undefined;
    screen.changed.emit();
  }
}

/** A device can take many seconds to load a page. The cue is then pending, and its outcome follows as an event. */
async function answerSoon(
  { clock, publicAddress }: ToolContext,
  screen: Screen,
  stage: Stage,
  work: Promise<Outcome>,
): Promise<Outcome> {
  const answered = new AbortController();
  const outcome = await Promise.race([work, sleep(clock, ANSWER_WITHIN_MS, answered.signal)]);
  answered.abort();
  if (outcome) return outcome;
  void work.then((late) => stage.signal.aborted || stage.report(late));
  const advice = screen.pages.anyOpen || publicAddress.configured ? "" : ` ${addressAdvice(publicAddress)}`;
  return { status: "pending", note: `The screen has not shown it yet.${advice}` };
}

/** Plays the cues that change a screen. A cue is done only when the screen was seen to show it. */
export function screenPerformer(context: ToolContext, screens: Screens): Performer {
  const entityOf = (cue: Cue): Entity | undefined => context.home.entity(cue.entityId);
  return {
    name: PERFORMER,
    repeatable: true,
    judgesOff: true,
    async perform(cue, stage) {
      const entity = entityOf(cue);
      if (!entity || cue.change.type !== "perform")
        return failed("unavailable", "That screen is gone. Choose another.");
      const data = cue.change.data as ShowStep | UpkeepStep;
      const screen = screens.get(entity.id) ?? screens.add(entity.id);
      if (data.step !== "show" && screen.turn) return REPLACED;
      const work = takeTurn(screen, stage, (signal) => {
        const errand = { context, screen, entity, stage, signal };
        return data.step === "show" ? show(errand, cue, data) : keepUp(errand, data);
      });
      return answerSoon(context, screen, stage, work);
    },
    async stop(cue, stage) {
      const [screen, entity] = [screens.get(cue.entityId), entityOf(cue)];
      if (!screen || !entity || cue.group === undefined || screen.record.showing?.group?.id !== cue.group)
        return;
      await takeDown({ screen, entity, stage });
    },
  };
}
