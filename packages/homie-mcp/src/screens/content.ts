import type { BoardCard, Card, SceneName, TextCard, WeatherCard } from "@homie/core";

/** A card as a cue asks for it. Its data is read when it is shown, and again while it stays up. */
export type CardRequest =
  | { kind: "weather"; style: WeatherCard["style"]; entityId?: string }
  | { kind: "calendar" }
  | { kind: "clock"; resting?: boolean }
  | { kind: "score"; entityId?: string }
  | { kind: "image"; source: string; caption?: string }
  | Extract<Card, { kind: "timer" }>
  | BoardCard
  | TextCard;

/** What a cue puts on a screen. It is stored as JSON. */
export interface Content {
  scene?: SceneName;
  /** Hex colours. */
  palette: string[];
  cards: CardRequest[];
}

export const isOff = ({ scene, cards }: Content): boolean => !scene && cards.length === 0;

/** A timer counts from when it is shown, however long its cue has waited. */
export const withTimerStarted = (content: Content, nowMs: number): Content => ({
  ...content,
  cards: content.cards.map((card) =>
    card.kind === "timer" ? { ...card, endsAtMs: nowMs + card.lengthMs } : card,
  ),
});

const describeCard = (card: CardRequest): string =>
  card.kind === "timer" ? `timer ${card.lengthMs / 1000} s` : card.kind;

/** Such as `weather`, or `board and calendar over stars`. */
export const describeContent = ({ scene, cards }: Content): string =>
  [cards.map(describeCard).join(" and "), scene].filter(Boolean).join(" over ") || "off";
