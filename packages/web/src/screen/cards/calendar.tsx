import type { CalendarCard, CalendarEntry } from "@homie/core";
import type { VNode } from "preact";
import type { Box } from "../draw/paint.js";
import { AMBER, INK, Panel, SOFT, Text } from "../draw/text.js";
import { sizeToFit } from "../draw/wrap.js";
import { type CardProps, formatDate, formatTime, isWide, type Moment } from "./card.js";

const [TALLEST_ROW, SHORTEST_ROW, MORE_HEIGHT] = [176, 104, 56];

/** The events that earn a row: what is still to come before what is over, and only a few that last all day. */
function choose(events: CalendarEntry[], rows: number, nowMs: number): CalendarEntry[] {
  const allDay = events.filter((event) => event.allDay);
  const timed = events.filter((event) => !event.allDay);
  const few = Math.floor(rows / 3);
  const ranked = [
    ...allDay.slice(0, few),
    ...timed.filter((event) => event.endMs > nowMs),
    ...allDay.slice(few),
    ...timed.filter((event) => event.endMs <= nowMs).reverse(),
  ].slice(0, rows);
  return [...allDay, ...timed].filter((event) => ranked.includes(event));
}

function Row({ event, box, moment }: { event: CalendarEntry; box: Box; moment: Moment }): VNode {
  const { title, startMs, endMs, allDay, place } = event;
  const [over, current] = [
    !allDay && endMs <= moment.nowMs,
    !allDay && startMs <= moment.nowMs && moment.nowMs < endMs,
  ];
  const isToday = (atMs: number): boolean => formatDate(moment, {}, atMs) === formatDate(moment, {});
  const when = allDay
    ? "All day"
    : current
      ? "Now"
      : isToday(startMs)
        ? formatTime(moment, startMs)
        : "Earlier";
  const until =
    !allDay &&
    endMs > startMs &&
    `Until ${isToday(endMs) ? "" : `${formatDate(moment, { weekday: "long" }, endMs)} `}${formatTime(moment, endMs)}`;
  const detail = box.height > 125 ? [until, place].filter(Boolean).join(" · ") : "";
  const size = box.width < 1000 ? 46 : box.height > 125 ? 58 : 50;
  const [middle, column] = [box.y + box.height / 2, size * (formatTime(moment).length > 5 ? 4.5 : 4)];
  const text = { x: box.x + column + 34, width: box.width - column - 56 };
  return (
    <g opacity={over ? 0.5 : 1}>
      <Panel box={box} opacity={current ? 0.18 : 0.08} />
      <Text
        x={box.x + column - 28}
        y={middle + size * 0.29}
        size={size * 0.84}
        anchor="end"
        face={current ? "medium" : "light"}
        color={current ? AMBER : INK}
      >
        {when}
      </Text>
      <rect
        x={box.x + column}
        y={box.y + 20}
        width={6}
        height={box.height - 40}
        rx={3}
        fill={allDay ? "#9fd8ff" : AMBER}
      />
      <Text {...text} y={middle + (detail ? -3 : size * 0.34)} size={size} face="medium">
        {title}
      </Text>
      <Text {...text} y={middle + 45} size={38} opacity={SOFT}>
        {detail}
      </Text>
    </g>
  );
}

function DateBlock({ box, moment }: { box: Box; moment: Moment }): VNode {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const weekday = formatDate(moment, { weekday: "long" });
  return (
    <>
      <Text
        x={x}
        y={y - 190}
        size={sizeToFit(weekday, 84, box.width)}
        face="medium"
        anchor="middle"
        color={AMBER}
      >
        {weekday}
      </Text>
      <Text x={x} y={y + 125} size={360} anchor="middle">
        {formatDate({ ...moment, locale: "en" }, { day: "numeric" })}
      </Text>
      <Text x={x} y={y + 235} size={72} width={box.width} anchor="middle" opacity={0.85}>
        {formatDate(moment, { month: "long" })}
      </Text>
    </>
  );
}

export function Calendar({ card: { events }, box, moment }: CardProps<CalendarCard>): VNode {
  const wide = isWide(box);
  const list = wide ? { ...box, x: box.x + 540, width: box.width - 540 } : box;
  const count = events?.length ?? 0;
  const height = count * SHORTEST_ROW > list.height ? list.height - MORE_HEIGHT : list.height;
  const shown = choose(events ?? [], Math.floor(height / SHORTEST_ROW), moment.nowMs);
  const step = Math.min(TALLEST_ROW, height / shown.length);
  const top = wide ? list.y + (height - step * shown.length) / 2 : list.y;
  const centre = { x: list.x + list.width / 2, anchor: "middle" } as const;
  const empty = events ? "Nothing planned today" : "No calendar to show";
  return (
    <>
      {wide && <DateBlock box={{ ...box, width: 460 }} moment={moment} />}
      {shown.map((event, index) => (
        <Row event={event} box={{ ...list, y: top + index * step, height: step - 14 }} moment={moment} />
      ))}
      {count === 0 && (
        <Text {...centre} y={list.y + list.height / 2 + 20} size={sizeToFit(empty, 88, list.width)}>
          {empty}
        </Text>
      )}
      {count > shown.length && (
        <Text
          {...centre}
          y={list.y + list.height - 12}
          size={42}
          opacity={SOFT}
        >{`and ${count - shown.length} more`}</Text>
      )}
    </>
  );
}
