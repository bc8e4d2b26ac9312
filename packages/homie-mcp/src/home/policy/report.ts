import { listOf, localTime, type ToolResult } from "@homie/core";
import type { CueRequest, DeviceReport } from "../../timeline/cue.js";
import type { Home } from "../home.js";
import type { AuditOutcome } from "./audit.js";

const MOST_ROWS = 100;
const MOST_LINES = 12;

// What most needs telling comes first, so that it survives in a long report.
const HEADINGS = {
  failed: "Failed",
  pending: "Pending",
  done: "Done",
  scheduled: "Scheduled",
  unchanged: "Unchanged",
} as const;
const ORDER = Object.keys(HEADINGS) as DeviceReport["status"][];

export function outcomeOf(reports: readonly DeviceReport[]): AuditOutcome {
  const first = ORDER.find((status) => reports.some((report) => report.status === status)) ?? "unchanged";
  return first === "failed" && reports.some((report) => report.status !== "failed") ? "partly_failed" : first;
}

/** Home Assistant shows that a script began, and not whether its steps worked. */
export function notingScripts(report: DeviceReport, requests: readonly CueRequest[]): DeviceReport {
  const isStart = ({ entityId, change }: CueRequest): boolean =>
    entityId === report.entityId && change.type === "call" && change.call.service === "turn_on";
  return report.status === "done" && report.entityId.startsWith("script.") && requests.some(isStart)
    ? { ...report, note: "It started. Homie cannot see whether its steps worked." }
    : report;
}

/** What each device was seen to do. Devices with the same news share a line. */
export function toResult(reports: readonly DeviceReport[], home: Home): ToolResult {
  const rows = reports.map(({ entityId, status, code, note, cueId, startsAt }) => ({
    entity_id: entityId,
    name: home.nameOf(entityId),
    status,
    ...(code && { code }),
    ...(note && { note }),
    ...(cueId && { cue_id: cueId }),
    ...(startsAt !== undefined && { starts_at: localTime(startsAt, home.timeZone).iso }),
  }));
  const sorted = rows.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));

  const lines = new Map<string, { heading: string; names: string[]; note: string }>();
  for (const { name, status, code, note = "", cue_id, starts_at } of sorted) {
    const waits = status === "scheduled";
    const heading =
      HEADINGS[status] + (code ? ` (${code})` : "") + (waits && starts_at ? ` for ${starts_at}` : "");
    const line = lines.get(heading + note) ?? { heading, names: [], note };
    line.names.push(waits && cue_id ? `${name} (${cue_id})` : name);
    lines.set(heading + note, line);
  }
  const text = [...lines.values()]
    .slice(0, MOST_LINES)
    .map(({ heading, names, note }) => `${heading}: ${listOf(names)}. ${note}`.trim());
  if (lines.size > MOST_LINES) text.push(`${rows.length} results in all.`);

  const cueId = reports.find((report) => report.cueId && report.status !== "failed")?.cueId;
  return {
    text: text.join("\n"),
    data: {
      ...(rows.length > MOST_ROWS
        ? { devices: sorted.slice(0, MOST_ROWS), total: rows.length }
        : { devices: rows }),
      ...(cueId && { cue_id: cueId }),
    },
    ...(outcomeOf(reports) === "failed" && { isError: true }),
  };
}
