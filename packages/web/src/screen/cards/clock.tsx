import type { VNode } from "preact";
import { SOFT, Text } from "../draw/text.js";
import { sizeToFit, textWidth } from "../draw/wrap.js";
import { type CardProps, longDate, timeParts } from "./card.js";

export function Clock({ card, box, moment }: CardProps<{ resting?: boolean }>): VNode {
  const { digits, period } = timeParts(moment);
  const size = sizeToFit(period ? "00:00 m" : "00:00", card.resting ? 260 : 440, box.width);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + size * 0.2];
  const left = period ? x - size * 0.16 : x;
  return (
    <g opacity={card.resting ? 0.3 : 1}>
      <Text x={left} y={y} size={size} anchor="middle">
        {digits}
      </Text>
      <Text x={left + textWidth(digits, size) / 2 + size * 0.05} y={y} size={size * 0.2} opacity={SOFT}>
        {period}
      </Text>
      <Text
        x={x}
        y={y + size * 0.14 + 64}
        size={Math.max(50, size * 0.17)}
        width={box.width}
        anchor="middle"
        opacity={0.85}
      >
        {longDate(moment)}
      </Text>
    </g>
  );
}
