import type { ScoreCard } from "@homie/core";
import type { VNode } from "preact";
import { lighten } from "../draw/color.js";
import { AMBER, Panel, Text } from "../draw/text.js";
import { sizeToFit } from "../draw/wrap.js";
import { type CardProps, isWide } from "./card.js";

const GAP = 40;

export function Score({ card, box }: CardProps<ScoreCard>): VNode {
  const sides = card.sides.length > 0 ? card.sides : [{ name: "No score", score: "–" }];
  const stacked = box.height > box.width * 1.3;
  const [columns, rows] = stacked ? [1, sides.length] : [sides.length, 1];
  const width = Math.min(1000, (box.width - GAP * (columns - 1)) / columns);
  const height = Math.min(isWide(box) ? 700 : 620, (box.height - 130) / rows - GAP);
  const [fullWidth, fullHeight] = [(width + GAP) * columns - GAP, (height + GAP) * rows - GAP];
  const [left, top] = [
    box.x + (box.width - fullWidth) / 2,
    box.y + (box.height - fullHeight - (card.status ? 120 : 0)) / 2,
  ];
  const size = Math.min(...sides.map(({ score }) => sizeToFit(score, height * 0.62, width - 80)));
  const nameSize = Math.max(50, Math.min(...sides.map(({ name }) => sizeToFit(name, 88, width - 80))));
  return (
    <>
      {sides.map((side, index) => {
        const [x, y] = stacked ? [left, top + index * (height + GAP)] : [left + index * (width + GAP), top];
        const centre = { x: x + width / 2, anchor: "middle", face: "medium" } as const;
        return (
          <>
            <Panel box={{ x, y, width, height }} />
            <Text {...centre} y={y + height * 0.38 + size * 0.35} size={size}>
              {side.score}
            </Text>
            <rect
              x={centre.x - 70}
              y={y + height * 0.7}
              width={140}
              height={12}
              rx={6}
              fill={side.color ? lighten(side.color, 0.3) : AMBER}
            />
            <Text
              {...centre}
              y={y + height * 0.82 + nameSize * 0.4}
              size={nameSize}
              width={width - 60}
              lines={nameSize > 50 ? 1 : 2}
              leading={1.05}
            >
              {side.name}
            </Text>
          </>
        );
      })}
      <Text
        x={box.x + box.width / 2}
        y={top + fullHeight + 108}
        size={72}
        width={box.width}
        anchor="middle"
        face="medium"
        color={AMBER}
      >
        {card.status}
      </Text>
    </>
  );
}
