export { writeFileAtomically } from "./atomic-write.js";
export { type Caller, callerName, OWNER, type Scope } from "./caller.js";
export { type Cancel, type Clock, every, sleep, systemClock, within } from "./clock.js";
export {
  COLOR_WORDS,
  type Color,
  colorDistance,
  colorToHex,
  colorToRgb,
  describeColor,
  isColor,
  mixBrightness,
  mixColors,
  nearestKelvin,
  parseColor,
  type Rgb,
} from "./colors.js";
export { isRecord } from "./conform.js";
export { attributeConnection, limitConnections } from "./connections.js";
export type {
  ApprovalView,
  DashboardDelta,
  DashboardItems,
  DashboardReply,
  ExperienceView,
  FaultView,
  HealthView,
  LampView,
  Lane,
  Mark,
  PastRun,
  Picture,
  PlayerView,
  RoomView,
  RunView,
  ScheduleView,
  SeatView,
  TalkLine,
  TaskView,
  ToolCallView,
} from "./dashboard-api.js";
export { codeOf, HomieError, messageOf } from "./errors.js";
export { Emitter, type Feed } from "./feed.js";
export { colorField, durationMsField, minuteOfDayField, percentField, readWith } from "./fields.js";
export { assertModest, assertModestJson } from "./json.js";
export type { FailingView, HabitView, MemoryView, StartView } from "./learning-api.js";
export { type LocalTime, localTime, parseLocalTime, WEEKDAYS, type Weekday } from "./local-time.js";
export { type Logger, silentLogger } from "./logger.js";
export { printable } from "./printable.js";
export { type Random, seededRandom } from "./random.js";
export { RateLimited, SlidingWindow } from "./rate-limit.js";
export { RotatingLog } from "./rotating-log.js";
export {
  type BoardCard,
  type CalendarCard,
  type CalendarEntry,
  type Card,
  type ForecastEntry,
  type ImageCard,
  type PageReport,
  SCENES,
  type SceneName,
  type ScoreCard,
  type ScreenMessage,
  type ScreenView,
  SOUND_STATES,
  type SoundCommand,
  TASK_STATUSES,
  type TextCard,
  type WeatherCard,
} from "./screen-api.js";
export { withAnySignal } from "./signals.js";
export { copyStore, inspectStore, sideFilesOf } from "./store/files.js";
export { PART_STEPS, STORE_FORMAT } from "./store/format.js";
export { type MigrationStep, type SqlValue, Store } from "./store.js";
export { capitalize, didYouMean, foldName, listOf, nearest, quote, shorten, toKey, unquote } from "./text.js";
export { newId, newSecret, revokedSince, Tokens } from "./tokens.js";
export { defineTool, type Tool, type ToolCall, type ToolExtension, type ToolResult } from "./tool.js";
export { parseYaml, readTypedText, readYamlFile } from "./typed-file.js";
export {
  clamp,
  days,
  formatDuration,
  hours,
  minutes,
  parseDurationMs,
  parsePercent,
  parseTimeOfDay,
  seconds,
} from "./units.js";
export { check, validate } from "./validate.js";
export { wellFormedJson } from "./well-formed.js";
