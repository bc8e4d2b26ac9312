import type { ScreenView } from "@homie/core";
import type { Box } from "../draw/paint.js";

/** The time, as the home tells it. */
export interface Moment extends Pick<ScreenView, "timeZone" | "locale" | "hour12"> {
  nowMs: number;
}

export interface CardProps<Card> {
  card: Card;
  /** In units of which the screen's shorter side has 1080. */
  box: Box;
  moment: Moment;
}

/** Whether there is room for two columns. */
export const isWide = (box: Box): boolean => box.width > 1300;

const formats = new Map<string, Intl.DateTimeFormat>();

function formatter({ locale, timeZone }: Moment, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify([locale, timeZone, options]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...options, timeZone });
  formats.set(key, format);
  return format;
}

export const formatDate = (
  moment: Moment,
  options: Intl.DateTimeFormatOptions,
  atMs = moment.nowMs,
): string => formatter(moment, options).format(atMs);

/** The digits, and "am" or "pm" where the home uses them. */
export function timeParts(moment: Moment, atMs = moment.nowMs): { digits: string; period: string } {
  const twelve = moment.hour12 ?? formatter(moment, { hour: "numeric" }).resolvedOptions().hour12;
  // British English gives 24 hours in Latin digits on every browser; old ones differ on the options for that.
  const parts = formatter({ ...moment, locale: "en-GB" }, { hour: "2-digit", minute: "2-digit" }).format(
    atMs,
  );
  if (!twelve) return { digits: parts, period: "" };
  const hour = Number(parts.slice(0, 2));
  return { digits: `${hour % 12 || 12}${parts.slice(2)}`, period: hour < 12 ? "am" : "pm" };
}

export function formatTime(moment: Moment, atMs = moment.nowMs): string {
  const { digits, period } = timeParts(moment, atMs);
  return `${digits} ${period}`.trim();
}

export const longDate = (moment: Moment): string =>
  formatDate(moment, { weekday: "long", day: "numeric", month: "long" });
