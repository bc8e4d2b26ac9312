import type { TextCard } from "@homie/core";
import type { VNode } from "preact";
import { AMBER, INK, Text } from "../draw/text.js";
import { textWidth, wrap } from "../draw/wrap.js";
import type { CardProps } from "./card.js";

const SMALLEST = 44;

/** The largest setting of a text that fits, with no word broken and lines of even length. */
function fit(text: string, largest: number, width: number, height: number, leading: number) {
  const longestWord = Math.max(
    ...text.split(/\s/).map((word) => (word.length < 20 ? textWidth(word, 1) : 0)),
  );
  let size = largest;
  while (
    size > SMALLEST &&
    (longestWord * size > width || wrap(text, size, width).length * size * leading > height)
  )
    size -= 4;
  const lines = Math.max(1, Math.min(wrap(text, size, width).length, Math.floor(height / size / leading)));
  let narrowed = width;
  while (lines > 1 && narrowed - 30 > longestWord * size && wrap(text, size, narrowed - 30).length === lines)
    narrowed -= 30;
  return { size, width: narrowed, lines, leading, height: text ? lines * size * leading : 0 };
}

/** A message, or a story's line. Over a scene, a story sits low, as a subtitle does. */
export function Words({ card, box, low }: CardProps<TextCard> & { low: boolean }): VNode {
  const { title = "", text = "" } = card;
  const story = card.kind === "story";
  const width = Math.min(box.width, 1600);
  const heading = fit(title, text ? (story ? 56 : 140) : 340, width, box.height * (text ? 0.32 : 0.7), 1.12);
  const gap = title && text ? 30 : 0;
  const room = low && text.length < 260 ? 340 : box.height * 0.92 - heading.height - gap;
  const body = fit(text, low ? 76 : title ? 80 : story ? 104 : 148, width, room, story ? 1.36 : 1.22);
  const spare = box.height - heading.height - gap - body.height;
  const [x, top] = [box.x + box.width / 2, box.y + (low ? spare : spare / 2)];
  return (
    <>
      <Text
        {...heading}
        x={x}
        y={top + heading.size * 0.9}
        anchor="middle"
        face="medium"
        color={story && text ? AMBER : INK}
      >
        {title}
      </Text>
      <Text
        {...body}
        x={x}
        y={top + heading.height + gap + body.size * 0.95}
        anchor="middle"
        face={story ? "story" : "light"}
      >
        {text}
      </Text>
    </>
  );
}
