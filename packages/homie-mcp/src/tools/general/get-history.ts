import {
  days,
  defineTool,
  formatDuration,
  HomieError,
  hours,
  listOf,
  localTime,
  quote,
  type Tool,
} from "@homie/core";
import { z } from "zod";
import { type Entity, textAttribute } from "../../home/entity.js";
import { type PastState, readHistory, summarize } from "../../home/history.js";
import { plainLine } from "../../home/policy/describe.js";
import type { ToolContext } from "../context.js";
import { READS, readTime } from "./reading.js";
import { describeFields, inHomeTime } from "./rows.js";

const LONGEST_SPAN_DAYS = 31;
const MOST_ENTITIES = 5;
const BLANK = "(blank)";
const MOST_STATES = 24;

/** The first, the last, and others evenly between. */
const spread = (states: readonly PastState[]): PastState[] =>
  Array.from({ length: MOST_STATES }, (_, step) =>
    Math.round((step * (states.length - 1)) / (MOST_STATES - 1)),
  ).flatMap((index) => states[index] ?? []);

function describe(entity: Entity, states: readonly PastState[], toMs: number, timeZone: string) {
  const { numbers, heldMs } = summarize(states, toMs);
  const isCut = states.length > MOST_STATES;
  const shown = isCut && numbers ? spread(states) : states.slice(-MOST_STATES);
  const longest = heldMs.slice(0, 5).map(([state, ms]) => [inHomeTime(state, timeZone), ms] as const);
  const row = {
    entity_id: entity.id,
    name: entity.name,
    room: entity.room?.name ?? null,
    unit: textAttribute(entity, "unit_of_measurement"),
    ...(numbers ?? {
      seconds_in_state: Object.fromEntries(longest.map(([state, ms]) => [state, Math.round(ms / 1000)])),
    }),
    total: states.length,
    states: shown.map(({ state, atMs }) => ({
      at: localTime(atMs, timeZone).iso,
      state: inHomeTime(state, timeZone),
    })),
  };
  const summary = numbers
    ? `${describeFields(numbers)} ${row.unit ?? ""}`.trim()
    : longest.map(([state, ms]) => `${state || BLANK} for ${formatDuration(ms)}`).join(", ") ||
      "nothing recorded";
  const cut = numbers
    ? `${MOST_STATES} samples of ${states.length}.`
    : `The last ${MOST_STATES} of ${states.length}; for earlier ones, pass end.`;
  const lines = [
    `${entity.name} (${entity.id}): ${summary}.${isCut ? ` ${cut}` : ""}`,
    ...row.states.map(({ at, state }) => `${at} ${state || BLANK}`),
  ];
  return { row, lines };
}

export const getHistory = (context: ToolContext): Tool =>
  defineTool({
    name: "get_history",
    description:
      "Past states of a device, with min, max and mean or time in each state. Default: the last 24 hours.",
    input: z.strictObject({
      name: z.string(),
      room: z.string().optional(),
      hours: z
        .number()
        .positive()
        .max(LONGEST_SPAN_DAYS * 24)
        .optional(),
      start: z.string().optional().describe("ISO date or time"),
      end: z.string().optional(),
    }),
    annotations: READS,
    async run({ name, room, hours: count, start, end }, { caller }) {
      const { home, clock, targets } = context;
      const { entities } = targets.find(name, { caller, noun: "device", fits: () => true, room });
      if (entities.length > MOST_ENTITIES) {
        const candidates = listOf(entities.map((entity) => entity.id));
        throw new HomieError(
          "ambiguous",
          `${quote(name)} fits more than ${MOST_ENTITIES} devices: ${candidates}. Name one.`,
        );
      }
      if (start && end && count)
        throw new HomieError("invalid_input", "Give at most two of start, end and hours.");
      const startMs = start ? readTime("start", start, home.timeZone) : undefined;
      const endMs = end ? readTime("end", end, home.timeZone) : count && startMs && startMs + hours(count);
      const toMs = Math.min(clock.now(), endMs ?? clock.now());
      const fromMs = startMs ?? toMs - hours(count ?? 24);
      if (fromMs >= toMs) throw new HomieError("invalid_input", "start must be in the past, and before end.");
      if (toMs - fromMs > days(LONGEST_SPAN_DAYS))
        throw new HomieError(
          "invalid_input",
          `History is read ${LONGEST_SPAN_DAYS} days at a time. Ask for a shorter span.`,
        );

      const histories = await readHistory(home, entities, fromMs, toMs);
      const described = entities.map((entity, index) =>
        describe(entity, histories[index] ?? [], toMs, home.timeZone),
      );
      const span = { start: localTime(fromMs, home.timeZone).iso, end: localTime(toMs, home.timeZone).iso };
      const lines = [`From ${span.start} to ${span.end}.`, ...described.flatMap((each) => each.lines)];
      return {
        text: lines.map(plainLine).join("\n"),
        data: { ...span, entities: described.map((each) => each.row) },
      };
    },
  });
