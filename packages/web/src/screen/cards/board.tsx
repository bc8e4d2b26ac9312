import type { BoardCard } from "@homie/core";
import type { VNode } from "preact";
import type { Box } from "../draw/paint.js";
import { Panel, SOFT, Text } from "../draw/text.js";
import { wrap } from "../draw/wrap.js";
import { type CardProps, isWide } from "./card.js";

type Task = BoardCard["tasks"][number];

// In the order of a single list. Each has its own mark, so that colour is not the only sign.
const STATUSES = {
  blocked: { label: "Blocked", color: "#ff9186", mark: "M0-9V1M0 9v.1" },
  doing: { label: "Doing", color: "#ffcf7d", mark: "M0-9V0l7 5" },
  todo: { label: "To do", color: "#a9cdf5", mark: "" },
  done: { label: "Done", color: "#7fe3b0", mark: "M-8 1l6 6 10-13" },
} as const;
const ORDER = Object.keys(STATUSES);
const COLUMNS: [heading: Task["status"], ...others: Task["status"][]][] = [
  ["todo"],
  ["doing", "blocked"],
  ["done"],
];
const [TITLE_SIZE, GAP, MORE_HEIGHT] = [46, 14, 50];

function Tasks({ tasks, box, lines }: { tasks: Task[]; box: Box; lines: number }): VNode {
  const width = box.width - 116;
  let bottom = box.y;
  const placed = tasks.map((task) => {
    const titleHeight = wrap(task.title, TITLE_SIZE, width, lines).length * TITLE_SIZE * 1.15;
    const detail = [task.owner, task.status === "blocked" && "Blocked"].filter(Boolean).join(" · ");
    const [y, height] = [bottom, titleHeight + (detail ? 78 : 40)];
    bottom += height + GAP;
    return { task, detail, y, height };
  });
  const limit = box.y + box.height;
  const shown =
    bottom - GAP <= limit ? placed : placed.filter(({ y, height }) => y + height <= limit - MORE_HEIGHT);
  return (
    <>
      {shown.map(({ task, detail, y, height }) => {
        const { color, mark } = STATUSES[task.status];
        return (
          <>
            <Panel box={{ ...box, y, height }} opacity={task.status === "doing" ? 0.14 : 0.07} />
            <g
              transform={`translate(${box.x + 48} ${y + 46})`}
              fill="none"
              stroke={color}
              stroke-width={4}
              stroke-linecap="round"
              stroke-linejoin="round"
            >
              <circle r={19} />
              <path d={mark} />
            </g>
            <Text
              x={box.x + 90}
              y={y + 62}
              size={TITLE_SIZE}
              width={width}
              lines={lines}
              leading={1.15}
              face="medium"
              opacity={task.status === "done" ? SOFT : 1}
            >
              {task.title}
            </Text>
            <Text x={box.x + 90} y={y + height - 24} size={36} width={width} color={color}>
              {detail}
            </Text>
          </>
        );
      })}
      {shown.length < tasks.length && (
        <Text
          x={box.x + box.width / 2}
          y={limit - 8}
          size={40}
          anchor="middle"
          opacity={SOFT}
        >{`and ${tasks.length - shown.length} more`}</Text>
      )}
    </>
  );
}

export function Board({ card, box }: CardProps<BoardCard>): VNode {
  const tasks = ORDER.flatMap((status) => card.tasks.filter((task) => task.status === status));
  if (tasks.length === 0)
    return (
      <Text x={box.x + box.width / 2} y={box.y + box.height / 2} size={88} anchor="middle">
        No tasks
      </Text>
    );
  if (!isWide(box)) return <Tasks tasks={tasks} box={box} lines={1} />;
  const width = (box.width - 64) / COLUMNS.length;
  return (
    <>
      {COLUMNS.map((statuses, index) => {
        const own = tasks.filter((task) => statuses.includes(task.status));
        const { label, color } = STATUSES[statuses[0]];
        const x = box.x + index * (width + 32);
        return (
          <>
            <Panel box={{ ...box, x, width }} opacity={0.04} />
            <Text x={x + 36} y={box.y + 72} size={52} face="medium" color={color}>
              {label}
            </Text>
            <Text x={x + width - 36} y={box.y + 72} size={52} anchor="end" opacity={SOFT}>
              {String(own.length)}
            </Text>
            <Tasks
              tasks={own}
              box={{ x: x + 14, y: box.y + 108, width: width - 28, height: box.height - 124 }}
              lines={3}
            />
          </>
        );
      })}
    </>
  );
}
