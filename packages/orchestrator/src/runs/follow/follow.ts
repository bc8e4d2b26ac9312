import type { Cancel } from "@homie/core";
import { sensesOf } from "@homie/experiences";
import { settingsFor } from "../../config.js";
import { soundsSleptIn } from "../../home/places.js";
import { isDeserted, peopleHome, roomOfTracker, sensesPeople, sensorsIn } from "../../home/presence.js";
import { soundsOutdoors } from "../../home/rooms.js";
import type { Run } from "../run.js";
import type { Watch } from "../watch/watch.js";
import { Moves } from "./moves.js";
import { Trail } from "./trail.js";

type Visit = NonNullable<Run["visits"]>[number];

// Stands among the rooms for anywhere that the run does not play: in bed, or out of the house.
const ELSEWHERE = "";

/** Plays a following plan in the rooms that have someone in them. Light goes with anyone, music with one person. */
export function followPeople(watch: Watch): void {
  const { run, bridge, book, config, team, signal } = watch;
  if (!run.plan.following) return;
  const { clock, home } = bridge;
  const tracker = settingsFor(config, run.plan.experience)?.tracker;
  const known = run.visits?.map(({ room }) => room) ?? run.plan.rooms.slice(0, 1);
  const trail = new Trail(known, run.plan.following.lingerMs / run.speed, clock.elapsed());
  const moves = new Moves(watch);
  // Each keeps its order, and the lamps never wait for a speaker.
  const turns = { look: Promise.resolve(), music: Promise.resolve() };
  let wasHushed = run.state === "paused";
  // Whoever is already in another room as it starts is someone else, or a sensor that has not cleared yet.
  let strangers = run.visits ? [] : occupied().filter((room) => !known.includes(room));
  let cancelTimer: Cancel | undefined;

  function inTurn(kind: keyof typeof turns, move: () => Promise<void>): void {
    const moving = turns[kind].then(() => (signal.aborted ? undefined : move()));
    watch.attempt(moving);
    turns[kind] = moving.catch(() => undefined);
  }

  function occupied(): string[] {
    const seen = tracker
      ? [roomOfTracker(bridge, tracker, run.caller) ?? []].flat()
      : sensorsIn(bridge, run.caller).flatMap(({ state, room }) => (state === "on" && room ? room.name : []));
    const isTheirs = tracker !== undefined || peopleHome(bridge) === 1;
    const { rooms } = run.plan;
    // Once the bedroom that it started in has been left, whoever stirs there may be asleep.
    const isSpared = (room: string): boolean =>
      !isTheirs &&
      room === rooms[0] &&
      soundsSleptIn(room) &&
      run.visits?.some((its) => its.room === room) === false;
    const isBeyond = (room: string): boolean =>
      !rooms.includes(room) && (tracker !== undefined || !soundsOutdoors(room));
    const isElsewhere = isDeserted(bridge) || (isTheirs && seen.some(isBeyond));
    return [
      ...rooms.filter((room) => seen.includes(room) && !isSpared(room)),
      ...(isElsewhere ? [ELSEWHERE] : []),
    ];
  }

  function sense(): void {
    const [rooms, alone] = [occupied(), tracker !== undefined || peopleHome(bridge) <= 1];
    strangers = strangers.filter((room) => rooms.includes(room));
    for (const room of new Set([ELSEWHERE, ...known, ...run.plan.rooms]))
      trail.sense(room, rooms.includes(room) && !strangers.includes(room), clock.elapsed(), alone);
  }

  function visit(room: string, own: boolean, before: Visit | undefined): Visit {
    const isFirst = run.visits === undefined;
    const senses = sensesOf(run.plan.stage).filter((its) => its !== "sound");
    const look = before?.look ?? senses.flatMap((its) => moves.free(room, its, isFirst));
    const music = before?.music ?? (own ? moves.free(room, "sound", isFirst) : undefined);
    if (!before && !isFirst) book.note(run, team.kai, "decision", `Someone is in ${room}.`);
    if (!before || wasHushed) inTurn("look", () => moves.enter(room, look));
    if (!before?.music || wasHushed)
      for (const id of music ?? []) inTurn("music", () => moves.bringMusic(room, id));
    return { room, look, music };
  }

  function review(): void {
    cancelTimer?.();
    wasHushed ||= run.state === "paused";
    if (run.state !== "playing") return;
    sense();
    const [before, nowMs] = [run.visits ?? [], clock.elapsed()];
    const visits = trail
      .rooms(nowMs)
      .filter(({ room }) => room !== ELSEWHERE)
      .map(({ room, own }) =>
        visit(
          room,
          own,
          before.find((its) => its.room === room),
        ),
      );
    for (const { room, look, music = [] } of before.filter(
      (old) => !visits.some((its) => its.room === old.room),
    )) {
      book.note(run, team.kai, "decision", `${room} is empty.`);
      inTurn("look", () => moves.leave(room, look));
      for (const id of music) inTurn("music", () => moves.takeMusic(room, id));
    }
    [run.visits, wasHushed] = [visits, false];
    if (JSON.stringify(visits) !== JSON.stringify(before)) book.save(run);
    const nextMs = trail.nextChangeMs(nowMs);
    if (nextMs !== undefined) cancelTimer = clock.after(nextMs - nowMs, review);
  }

  home.events.on((event) => {
    if (event.type !== "state" || event.entity.state === event.previous?.state) return;
    const { entity } = event;
    if (entity.domain === "person" || (tracker ? entity.id === tracker : sensesPeople(entity))) review();
  }, signal);
  book.events.on(
    (event) => event.run === run && (event.type === "planned" || event.type === "retimed") && review(),
    signal,
  );
  signal.addEventListener("abort", () => cancelTimer?.());
  review();
}
