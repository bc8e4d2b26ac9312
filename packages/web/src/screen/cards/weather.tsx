import type { WeatherCard } from "@homie/core";
import type { VNode } from "preact";
import type { Box } from "../draw/paint.js";
import { SOFT, Text } from "../draw/text.js";
import { WeatherIcon } from "../draw/weather-icon.js";
import { sizeToFit, textWidth } from "../draw/wrap.js";
import { type CardProps, isWide } from "./card.js";
import { degrees, ForecastRows, ForecastStrip } from "./forecast.js";

const CONDITIONS: Record<string, string> = {
  "clear-night": "Clear",
  cloudy: "Cloudy",
  exceptional: "Severe weather",
  fog: "Fog",
  hail: "Hail",
  lightning: "Thunder",
  "lightning-rainy": "Thunderstorms",
  partlycloudy: "Partly cloudy",
  pouring: "Heavy rain",
  rainy: "Rain",
  snowy: "Snow",
  "snowy-rainy": "Sleet",
  sunny: "Sunny",
  windy: "Windy",
  "windy-variant": "Windy and cloudy",
};

const STRIP_HEIGHT = 290;

const joined = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("  ·  ");

/** The icon and the temperature, over the words. It grows to fill its box. */
function Now({ card, box, centred }: { card: WeatherCard; box: Box; centred: boolean }): VNode {
  const { condition, night, temperature, unit, high, low, humidity, wind, style } = card;
  const reading = temperature === undefined ? "–" : degrees(temperature).slice(0, -1);
  const ems = 1.1 + textWidth(reading, 1) + 0.32;
  const size = Math.min(460, box.height * 0.58, box.width / ems);
  const words = Math.max(46, size * 0.15);
  const lines = [
    joined([high !== undefined && `High ${degrees(high)}`, low !== undefined && `Low ${degrees(low)}`]),
    style === "full"
      ? joined([wind && `Wind ${wind}`, humidity !== undefined && `Humidity ${Math.round(humidity)}%`])
      : "",
  ].filter(Boolean);
  const top = box.y + (box.height - size * 0.95 - words * (1.7 + lines.length * 1.35)) / 2;
  const left = centred ? box.x + (box.width - ems * size) / 2 : box.x;
  const text = centred ? ({ x: box.x + box.width / 2, anchor: "middle" } as const) : { x: box.x };
  const end = left + size * (1.1 + textWidth(reading, 1));
  const name = condition ? (CONDITIONS[condition] ?? condition) : "No weather";
  return (
    <>
      <WeatherIcon
        x={left + size * 0.48}
        y={top + size * 0.45}
        size={size}
        condition={condition}
        night={night}
      />
      <Text x={end} y={top + size * 0.8} size={size} anchor="end">
        {reading}
      </Text>
      <Text x={end + size * 0.03} y={top + size * 0.28} size={size * 0.26} opacity={0.85}>
        {temperature === undefined ? "" : unit}
      </Text>
      <Text
        {...text}
        y={top + size * 0.95 + words * 1.35}
        size={sizeToFit(name, words * 1.6, box.width)}
        face="medium"
      >
        {name}
      </Text>
      {lines.map((line, index) => (
        <Text
          {...text}
          y={top + size * 0.95 + words * (2.85 + index * 1.3)}
          size={words * (index ? 0.88 : 1.08)}
          width={box.width}
          opacity={index ? SOFT : 0.9}
        >
          {line}
        </Text>
      ))}
    </>
  );
}

export function Weather({ card, box, moment }: CardProps<WeatherCard>): VNode {
  const hours = card.hours.filter((entry) => entry.atMs > moment.nowMs);
  const { days } = card;
  if (card.style === "minimal" || hours.length + days.length === 0)
    return <Now card={card} box={box} centred />;

  const both = hours.length > 0 && days.length > 0;
  const beside = both && isWide(box);
  const rowsHeight = both && box.height > 1300 ? Math.min(560, days.length * 115) + 40 : 0;
  const strip = { ...box, y: box.y + box.height - STRIP_HEIGHT - rowsHeight, height: STRIP_HEIGHT };
  const top = { ...box, height: strip.y - box.y - 30 };
  const rows = beside
    ? { ...top, x: box.x + box.width - 720, width: 700 }
    : { x: box.x + 20, y: strip.y + STRIP_HEIGHT + 40, width: box.width - 40, height: rowsHeight - 40 };
  return (
    <>
      <Now card={card} box={beside ? { ...top, width: box.width - 780 } : top} centred={!beside} />
      {(beside || rowsHeight > 0) && <ForecastRows entries={days} box={rows} moment={moment} />}
      <ForecastStrip
        entries={hours.length > 0 ? hours : days}
        daily={hours.length === 0}
        box={strip}
        moment={moment}
      />
    </>
  );
}
