import type { Card } from "@homie/core";
import type { VNode } from "preact";
import { INK, SOFT, Text } from "../draw/text.js";
import { sizeToFit } from "../draw/wrap.js";
import type { CardProps } from "./card.js";

type TimerCard = Extract<Card, { kind: "timer" }>;

const BAR_HEIGHT = 18;

export const secondsLeftOn = ({ lengthMs, endsAtMs = Infinity }: TimerCard, nowMs: number): number =>
  Math.ceil(Math.max(0, Math.min(lengthMs, endsAtMs - nowMs)) / 1000);

function digitsOf(total: number): string {
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const two = (count: number): string => `0${count}`.slice(-2);
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** A picture cannot count down, so it shows the whole length and no bar. */
export function Timer({ card, box, moment, still }: CardProps<TimerCard> & { still?: boolean }): VNode {
  const whole = Math.ceil(card.lengthMs / 1000);
  const left = still ? whole : secondsLeftOn(card, moment.nowMs);
  const size = sizeToFit(digitsOf(whole).replace(/\d/g, "0"), Math.min(440, box.height * 0.48), box.width);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + size * 0.3];
  const width = Math.min(box.width, 1100);
  const bar = { x: x - width / 2, y: y + 60, height: BAR_HEIGHT, rx: BAR_HEIGHT / 2, fill: INK };
  const line = { x, width: box.width, anchor: "middle" } as const;
  return (
    <g>
      <Text {...line} y={y - size * 0.92} size={104} face="medium">
        {card.title}
      </Text>
      <Text x={x} y={y} size={size} anchor="middle">
        {digitsOf(left)}
      </Text>
      {!still && <rect {...bar} width={width} fill-opacity={0.18} />}
      {!still && <rect {...bar} width={(width * left) / whole} />}
      <Text {...line} y={y + 180} size={60} lines={2} opacity={SOFT}>
        {card.text}
      </Text>
    </g>
  );
}
