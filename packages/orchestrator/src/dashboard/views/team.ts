import { type SeatView, shorten, type TaskView } from "@homie/core";
import type { Desk } from "../../kai/desk.js";

const MOST_OPEN_TASKS = 60;
const MOST_ENDED_TASKS = 6;

export function seatViews({ board, team }: Desk): SeatView[] {
  const agents = team.members;
  return board.seats
    .list()
    .filter(({ name }) => name !== "owner")
    .map((seat) => {
      const agent = agents.find((its) => its.seat === seat.name);
      const status = board.agents.statusOf(seat.name);
      return {
        id: seat.name,
        name: agent?.name ?? seat.name,
        role: agent?.role ?? "member",
        about: seat.description,
        status: status === "working" || status === "stopped" ? status : board.attendance.presenceOf(seat),
      };
    });
}

export function taskViews({ board }: Desk): TaskView[] {
  return (["open", "done", "failed"] as const)
    .flatMap((status) =>
      board.tasks.queue.list("owner", {
        status,
        limit: status === "open" ? MOST_OPEN_TASKS : MOST_ENDED_TASKS,
      }),
    )
    .map(({ id, title, status, holder, assignee, result, updatedAt }) => ({
      id,
      title,
      status,
      holder: holder ?? assignee,
      result: result && shorten(result, 300),
      updatedAt: Date.parse(updatedAt),
    }));
}
