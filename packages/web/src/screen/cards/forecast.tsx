import type { ForecastEntry } from "@homie/core";
import type { VNode } from "preact";
import { type Box, Linear } from "../draw/paint.js";
import { Panel, SOFT, Text } from "../draw/text.js";
import { WeatherIcon } from "../draw/weather-icon.js";
import { formatDate, type Moment, timeParts } from "./card.js";

export const degrees = (value: number | undefined): string =>
  value === undefined ? "–" : `${String(Math.round(value)).replace("-", "−")}°`;

interface ForecastProps {
  entries: ForecastEntry[];
  box: Box;
  moment: Moment;
}

const weekday = (moment: Moment, atMs: number): string => formatDate(moment, { weekday: "short" }, atMs);

function hour(moment: Moment, atMs: number): string {
  const { digits, period } = timeParts(moment, atMs);
  return period ? `${digits.replace(":00", "")} ${period}` : digits;
}

/** Hours or days, side by side. */
export function ForecastStrip({ entries, box, moment, daily }: ForecastProps & { daily: boolean }): VNode {
  const shown = entries.slice(0, Math.floor(box.width / (daily ? 260 : 205)));
  const step = (box.width - 30) / shown.length;
  return (
    <>
      <Panel box={box} />
      {shown.map((entry, index) => {
        const x = box.x + 15 + step * (index + 0.5);
        const wet = (entry.rainChance ?? 0) >= 30;
        const low = daily && entry.low !== undefined;
        return (
          <>
            <Text x={x} y={box.y + 66} size={42} anchor="middle" opacity={0.8}>
              {(daily ? weekday : hour)(moment, entry.atMs)}
            </Text>
            <WeatherIcon
              x={wet ? x - 34 : x}
              y={box.y + 141}
              size={108}
              condition={entry.condition}
              night={entry.night}
            />
            {wet && (
              <Text
                x={x + 22}
                y={box.y + 154}
                size={32}
                face="medium"
                color="#a8dcff"
              >{`${Math.round(entry.rainChance ?? 0)}%`}</Text>
            )}
            <Text x={low ? x : x + 8} y={box.y + 254} size={58} face="medium" anchor={low ? "end" : "middle"}>
              {degrees(entry.temperature)}
            </Text>
            {low && (
              <Text x={x + 16} y={box.y + 254} size={50} opacity={SOFT}>
                {degrees(entry.low)}
              </Text>
            )}
          </>
        );
      })}
    </>
  );
}

/** Days one under another, with each one's range on a common scale. */
export function ForecastRows({ entries, box, moment }: ForecastProps): VNode {
  const shown = entries.slice(0, Math.floor(box.height / 104));
  const step = Math.min(130, box.height / shown.length);
  const known = shown
    .flatMap(({ low, temperature }) => [low, temperature])
    .filter((value) => value !== undefined);
  const [coldest, warmest] = [Math.min(...known), Math.max(...known)];
  const [left, length] = [box.x + 395, box.width - 520];
  const along = (value: number): number => ((value - coldest) / (warmest - coldest || 1)) * (length - 14);
  return (
    <>
      {shown.map(({ atMs, condition, temperature, low }, index) => {
        const y = box.y + box.height / 2 + step * (index + 0.5 - shown.length / 2);
        return (
          <>
            <Text x={box.x} y={y + 17} size={50} width={150}>
              {weekday(moment, atMs)}
            </Text>
            <WeatherIcon x={box.x + 200} y={y} size={88} condition={condition} />
            <Text x={left - 22} y={y + 17} size={50} anchor="end" opacity={SOFT}>
              {low === undefined ? "" : degrees(low)}
            </Text>
            <rect x={left} y={y - 7} width={length} height={14} rx={7} fill="#fff" fill-opacity={0.13} />
            {temperature !== undefined && (
              <Linear
                across
                stops={[
                  [0, "#8fd3ff"],
                  [1, "#ffd48a"],
                ]}
              >
                <rect
                  x={left + along(low ?? temperature)}
                  y={y - 7}
                  width={Math.max(0, along(temperature) - along(low ?? temperature)) + 14}
                  height={14}
                  rx={7}
                />
              </Linear>
            )}
            <Text x={box.x + box.width} y={y + 17} size={50} face="medium" anchor="end">
              {degrees(temperature)}
            </Text>
          </>
        );
      })}
    </>
  );
}
