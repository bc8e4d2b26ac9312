import { type Caller, codeOf, localTime, type ScreenView } from "@homie/core";
import type { Home } from "../home/home.js";
import type { ToolContext } from "../tools/context.js";
import { readToday } from "./cards/calendar.js";
import { fetchImage } from "./cards/image.js";
import type { CardReading, StoredImage } from "./cards/reader.js";
import { readScore } from "./cards/score.js";
import { readWeather } from "./cards/weather.js";
import type { CardRequest, Content } from "./content.js";

/** Some content with its data, at one moment. */
export interface Reading {
  view: ScreenView;
  images: StoredImage[];
  watches: Set<string>;
  notes: string[];
  /** By card, the last time that its source answered. */
  lastGood: ({ reading: CardReading; atMs: number } | undefined)[];
}

interface Subject {
  id: string;
  content: Content;
  caller: Caller;
}

function localeOf({ config }: Home): string {
  const { language = "en" } = config;
  const country = "country" in config && typeof config.country === "string" ? config.country : undefined;
  try {
    const locale = new Intl.Locale(language);
    // Plain "en" means American dates and hours, which a metric home will not want.
    const metricEnglish = locale.language === "en" && config.unit_system?.temperature !== "°F";
    return new Intl.Locale(language, {
      region: locale.region ?? country ?? (metricEnglish ? "GB" : undefined),
    }).toString();
  } catch {
    return "en-GB";
  }
}

async function readCard(
  context: ToolContext,
  request: CardRequest,
  caller: Caller,
  link: string,
): Promise<CardReading> {
  switch (request.kind) {
    case "weather":
      return readWeather(context, request, caller);
    case "calendar":
      return readToday(context, caller);
    case "score":
      return readScore(context, request.entityId, caller);
    case "image": {
      const image = await fetchImage(context, request.source, caller);
      const card = { kind: "image", src: `${link}/images/${image.id}`, caption: request.caption } as const;
      return { card, image, watches: [request.source.toLowerCase()] };
    }
    default:
      return { card: request };
  }
}

/**
 * Reads each card's data as the caller may see it. A first reading throws if an image cannot be had. A later
 * one never throws: where a source has gone quiet, it keeps today's last good data and marks it.
 */
export async function readContent(
  context: ToolContext,
  { id, content, caller }: Subject,
  link: string,
  previous?: Pick<Reading, "lastGood">,
): Promise<Reading> {
  const { home, clock, config } = context;
  const lastGood: Reading["lastGood"] = [];
  const readings = await Promise.all(
    content.cards.map(async (request, index): Promise<CardReading> => {
      const fresh = await readCard(context, request, caller, link).catch((error: unknown): CardReading => {
        if (!previous || request.kind !== "image") throw error;
        const unreachable = ["unreachable", "unavailable"].includes(codeOf(error));
        return {
          card: { kind: "image", notice: "The image is not available" },
          watches: [request.source],
          unreachable,
        };
      });
      const cutOff = home.trouble !== undefined && fresh.watches !== undefined;
      if (!fresh.unreachable && !cutOff) {
        lastGood[index] = { reading: fresh, atMs: clock.now() };
        return fresh;
      }
      const good = previous?.lastGood[index];
      const then = good && localTime(good.atMs, home.timeZone);
      if (!good || then?.date !== localTime(clock.now(), home.timeZone).date)
        return cutOff
          ? { ...fresh, card: { ...fresh.card, notice: "Home Assistant is not answering" } }
          : fresh;
      lastGood[index] = good;
      return {
        ...good.reading,
        card: { ...good.reading.card, notice: `Not updated since ${then.iso.slice(11, 16)}` },
      };
    }),
  );
  const hour12 = config.screens.clock && config.screens.clock === "12h";
  const { scene, palette } = content;
  return {
    view: {
      id,
      timeZone: home.timeZone,
      locale: localeOf(home),
      hour12,
      scene,
      palette,
      cards: readings.map(({ card }) => card),
    },
    images: readings.flatMap(({ image }) => image ?? []),
    watches: new Set(readings.flatMap(({ watches = [] }) => watches)),
    notes: readings.flatMap(({ note }) => note ?? []),
    lastGood,
  };
}
