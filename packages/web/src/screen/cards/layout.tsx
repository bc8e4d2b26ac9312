import type { Card, ScreenView } from "@homie/core";
import type { VNode } from "preact";
import { type Box, Linear } from "../draw/paint.js";
import { AMBER, SOFT, Text } from "../draw/text.js";
import { Board } from "./board.js";
import { Calendar } from "./calendar.js";
import { type CardProps, formatTime, isWide, longDate, type Moment } from "./card.js";
import { Clock } from "./clock.js";
import { Picture } from "./image.js";
import { Score } from "./score.js";
import { Timer } from "./timer.js";
import { Weather } from "./weather.js";
import { Words } from "./words.js";

const [MARGIN_X, MARGIN_Y, GUTTER, HEADING_HEIGHT, NOTICE_HEIGHT] = [96, 68, 64, 92, 70];

function Body({ card, low, still, ...place }: CardProps<Card> & { low: boolean; still?: boolean }): VNode {
  switch (card.kind) {
    case "weather":
      return <Weather card={card} {...place} />;
    case "calendar":
      return <Calendar card={card} {...place} />;
    case "clock":
      return <Clock card={card} {...place} />;
    case "timer":
      return <Timer card={card} still={still} {...place} />;
    case "score":
      return <Score card={card} {...place} />;
    case "board":
      return <Board card={card} {...place} />;
    case "image":
      return <Picture card={card} {...place} />;
    case "text":
    case "story":
      return <Words card={card} low={low} {...place} />;
  }
}

function headingOf({ card, box, moment }: CardProps<Card>): string | undefined {
  if (card.kind === "weather") return card.place;
  if (card.kind === "board") return card.title;
  if (card.kind === "calendar") return isWide(box) ? "Today" : longDate(moment);
  return undefined;
}

/** Two cards stand side by side, or one over the other on a tall screen. */
function share(area: Box, count: number): Box[] {
  if (count < 2) return [area];
  const [width, height] = [(area.width - GUTTER) / 2, (area.height - GUTTER) / 2];
  return area.width > area.height
    ? [
        { ...area, width },
        { ...area, width, x: area.x + width + GUTTER },
      ]
    : [
        { ...area, height },
        { ...area, height, y: area.y + height + GUTTER },
      ];
}

interface CardsProps {
  view: ScreenView;
  nowMs: number;
  width: number;
  height: number;
  /** A picture cannot tick, so it says when it was drawn. */
  still?: boolean;
}

/** All that is in front of the backdrop. */
export function Cards({ view, nowMs, width, height, still }: CardsProps): VNode {
  const { cards, scene, timeZone, locale, hour12 } = view;
  const moment: Moment = { nowMs, timeZone, locale, hour12 };
  const only = cards.length === 1 ? cards[0] : undefined;
  const screen = { x: 0, y: 0, width, height };
  const inset = { x: MARGIN_X, y: MARGIN_Y, width: width - MARGIN_X * 2, height: height - MARGIN_Y * 2 };
  const boxes = share(only?.kind === "image" && !scene && !only.notice ? screen : inset, cards.length);
  const low = scene !== undefined && only?.kind === "story";
  const sparse = only?.kind === "clock" || only?.kind === "text";
  const shade = !sparse ? 0.64 : scene === "confetti" || scene === "stars" ? 0.12 : 0.42;
  const timedIndex = cards.some((card) => card.kind === "clock") ? -1 : width > height ? cards.length - 1 : 0;
  const time = still ? `at ${formatTime(moment)}` : formatTime(moment);
  return (
    <>
      {scene && cards.length > 0 && (
        <Linear
          stops={
            low
              ? [
                  [0.35, "#000", 0],
                  [0.75, "#000", 0.62],
                  [1, "#000", 0.8],
                ]
              : [[0, "#03030a", shade]]
          }
        >
          <rect {...screen} />
        </Linear>
      )}
      {cards.map((card, index) => {
        const box = boxes[index] ?? inset;
        const heading = headingOf({ card, box, moment });
        const timed = heading !== undefined && index === timedIndex;
        const [above, below] = [heading === undefined ? 0 : HEADING_HEIGHT, card.notice ? NOTICE_HEIGHT : 0];
        return (
          <g role="group" aria-label={card.kind}>
            <Text
              x={box.x}
              y={box.y + 46}
              size={52}
              width={box.width - (timed ? time.length * 28 + 20 : 0)}
              face="medium"
            >
              {heading}
            </Text>
            {timed && (
              <Text x={box.x + box.width} y={box.y + 46} size={52} anchor="end" opacity={still ? SOFT : 1}>
                {time}
              </Text>
            )}
            <Body
              card={card}
              box={{ ...box, y: box.y + above, height: box.height - above - below }}
              moment={moment}
              low={low}
              still={still}
            />
            <Text
              x={box.x + box.width / 2}
              y={box.y + box.height - 6}
              size={42}
              width={box.width}
              anchor="middle"
              face="medium"
              color={AMBER}
            >
              {card.notice}
            </Text>
          </g>
        );
      })}
    </>
  );
}
