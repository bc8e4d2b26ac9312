import { getHeapCodeStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Heap, type Reading, soak } from "#test/soak/soak.js";
import type { Figure } from "./figure.js";

const [DAYS, DAYS_WITH_RESTARTS, KEPT_DAYS] = [30, 8, 7];
// Caches are filled by then, and the store has reached its retention.
const SETTLED_DAY = 13;
const LOG = { log_file_mb: 0.25, log_files: 4 };
const [KB, MB] = [1024, 1024 * 1024];

// Retention is shortened so that a month shows the plateau.
const CONFIG = `
store: ${JSON.stringify({ keep_history: `${KEPT_DAYS} days`, ...LOG })}
switchboard: ${JSON.stringify(LOG)}
learning: { keep: ${KEPT_DAYS} days }
`;

function heapAfterCollecting(): Heap {
  const collect: () => void = runInNewContext("gc");
  for (let pass = 0; pass < 3; pass++) collect();
  const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
  const codeBytes = code_and_metadata_size + bytecode_and_metadata_size;
  return { bytes: process.memoryUsage().heapUsed, codeBytes };
}

/** Least squares, for each step. */
function slope(values: readonly number[]): number {
  const middle = (values.length - 1) / 2;
  const sum = (term: (value: number, offset: number) => number): number =>
    values.reduce((total, value, index) => total + term(value, index - middle), 0);
  return sum((value, offset) => value * offset) / sum((_, offset) => offset ** 2);
}

export default async function (): Promise<Figure[]> {
  setFlagsFromString("--expose-gc");
  const { readings, missed, counts, errors, model, timersLeft } = await soak({
    from: "2027-03-08",
    days: DAYS,
    daysWithRestarts: DAYS_WITH_RESTARTS,
    config: CONFIG,
    everyTick: process.env.SOAK_EVERY_TICK === "1",
    heap: heapAfterCollecting,
  });
  const settled = readings.slice(SETTLED_DAY - 1);
  const [first, last] = [settled[0], settled[settled.length - 1]];
  const trend = (read: (reading: Reading) => number): number => slope(settled.map(read));
  const course = (read: (reading: Reading) => number): string =>
    `MB on days 1, 4, 7…: ${readings.flatMap((reading, day) => (day % 3 ? [] : (read(reading) / MB).toFixed(1))).join(" ")}`;
  const growing = Object.keys(last.rows).filter((table) => trend(({ rows }) => rows[table] ?? 0) >= 0.9);
  const stretch = `days ${SETTLED_DAY} to ${DAYS}`;
  const none = { atMost: 0 };

  return [
    {
      name: "Wake-ups missed",
      value: missed.length,
      unit: "",
      target: none,
      detail: `of ${DAYS}`,
      note:
        missed.join("; ") ||
        `${counts.homieRestarts} restarts of Homie, ${counts.homeRestarts} of Home Assistant, ${counts.flaps} flaps, ${counts.stateChanges} changes in bursts, ${model.failed} model calls failed and ${model.answered} answered`,
    },
    { name: "Unforeseen errors", value: errors.length, unit: "", target: none, note: errors[0] },
    {
      name: "Heap after collection, growth a day",
      value: trend(({ heap }) => heap?.bytes ?? 0) / KB,
      unit: "KB",
      detail: `${stretch}; ${Math.round((last.heap?.bytes ?? 0) / MB)} MB at the end`,
      note: course(({ heap }) => heap?.bytes ?? 0),
    },
    {
      name: "The same, without V8's compiled code",
      value: trend(({ heap }) => (heap ? heap.bytes - heap.codeBytes : 0)) / KB,
      unit: "KB",
      target: { atMost: 50 },
    },
    { name: "Timers leaked", value: last.timers - first.timers + timersLeft, unit: "", target: none },
    { name: "Listeners leaked", value: last.listeners - first.listeners, unit: "", target: none },
    {
      name: `Store, keeping ${KEPT_DAYS} days`,
      value: last.storeBytes / MB,
      unit: "MB",
      note: course(({ storeBytes }) => storeBytes),
    },
    {
      name: "Store, growth a day",
      value: trend(({ storeBytes }) => storeBytes) / KB,
      unit: "KB",
      target: { atMost: 20 },
      detail: `${stretch}; ${Math.round(slope(readings.slice(0, KEPT_DAYS).map(({ storeBytes }) => storeBytes)) / KB)} KB in the first week`,
    },
    {
      name: "Tables that gain a row a day",
      value: growing.length,
      unit: "",
      target: none,
      detail: `of ${Object.keys(last.rows).length}`,
      note: growing.join(", "),
    },
    {
      name: "Logs at their largest",
      value: Math.max(...readings.map(({ logBytes }) => logBytes)) / MB,
      unit: "MB",
      // A file is rotated after the write that fills it.
      target: { atMost: 2 * LOG.log_files * LOG.log_file_mb * 1.5 },
      detail: `2 logs of ${LOG.log_files} files, rotated at ${LOG.log_file_mb} MB`,
      note: course(({ logBytes }) => logBytes),
    },
  ];
}
