import type { SeatView, TaskView } from "@homie/core";
import type { VNode } from "preact";
import { Section } from "../pieces.js";
import { Avatar, nameOf } from "./avatar.js";

const COLUMNS: readonly [title: string, statuses: TaskView["status"][]][] = [
  ["To do", ["todo", "blocked"]],
  ["Under way", ["doing", "validating"]],
  ["Ended", ["done", "failed"]],
];
const MOST_ENDED = 5;

export function Tasks({ tasks, seats }: { tasks: readonly TaskView[]; seats: readonly SeatView[] }): VNode {
  const newestFirst = [...tasks].sort((a, b) => b.updatedAt - a.updatedAt);
  return (
    <Section title="Task board">
      <div class="board">
        {COLUMNS.map(([column, statuses]) => {
          const own = newestFirst.filter(({ status }) => statuses.includes(status));
          return (
            <div key={column} class="column">
              <h3>{column}</h3>
              {own.length === 0 && <p class="quiet">Nothing</p>}
              <ul>
                {own
                  .slice(0, column === "Ended" ? MOST_ENDED : undefined)
                  .map(({ id, title, status, holder, result }) => (
                    <li key={id} class={`task ${status}`} title={result}>
                      <Avatar seat={seats.find((seat) => seat.id === holder)} />
                      <span>
                        <b>{title}</b>
                        <small>
                          {holder ? nameOf(seats, holder) : "Anyone"} ·{" "}
                          {status === "todo" ? "waiting" : status}
                        </small>
                      </span>
                    </li>
                  ))}
              </ul>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
