import { screensOf } from "@homie/mcp";
import type { Homie } from "../homie.js";
import type { Faults } from "./faults.js";
import type { Sources } from "./live.js";
import { experienceViews } from "./views/experiences.js";
import { approvalViews, healthViews, pastRuns, scheduleViews } from "./views/household.js";
import { runView } from "./views/picture.js";
import { Rooms } from "./views/rooms.js";
import { type Asked, talkLines } from "./views/talk.js";
import { seatViews, taskViews } from "./views/team.js";

/** Where each collection comes from, and what makes it stale. */
export function homieSources(homie: Homie, asked: Asked, faults: Faults | undefined): Sources {
  const { bridge, book, board } = homie;
  const rooms = new Rooms(homie);
  return {
    read: {
      rooms: () => rooms.read(),
      experiences: () => experienceViews(homie),
      runs: () => book.active().map((run) => runView(homie, run)),
      past: () => pastRuns(homie),
      talk: () => talkLines(homie, asked),
      tasks: () => taskViews(homie),
      seats: () => seatViews(homie),
      approvals: () => approvalViews(homie),
      schedules: () => scheduleViews(homie),
      health: () => healthViews(homie),
      faults: () => faults?.offered() ?? [],
    },
    watch(changed, signal) {
      bridge.home.events.on((event) => {
        if (event.type !== "state") changed("rooms", "health");
        else if (rooms.shows(event.entity.id)) changed("rooms", "faults");
      }, signal);
      screensOf(bridge.features)?.changed.on(() => changed("rooms"), signal);
      book.events.on(({ type }) => {
        changed("runs", "talk", "rooms");
        if (type === "ended") changed("past");
      }, signal);
      board.events.on(({ topic }) => {
        if (topic === "messages") changed("talk");
        changed("seats", ...(topic === "tasks" ? (["tasks"] as const) : []));
      }, signal);
      bridge.approvals.events.on(() => changed("approvals"), signal);
      asked.changed.on(() => changed("talk", "experiences"), signal);
      homie.schedules.changed.on(() => changed("schedules"), signal);
    },
  };
}
