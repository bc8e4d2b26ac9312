/** What Homie and its dashboard say to each other. The page imports only these types. Colours are hex. */
import type { SceneName, ScreenView } from "./screen-api.js";

export interface LampView {
  id: string;
  name: string;
  /** 0 is off. */
  brightness: number;
  color: string;
  offline: boolean;
}

export interface PlayerView {
  id: string;
  name: string;
  kind: "speaker" | "screen";
  /** Home Assistant's, such as `playing` or `unavailable`. */
  state: string;
  title?: string;
  volume?: number;
  /** What Homie has put on it. */
  view?: ScreenView;
}

export interface RoomView {
  id: string;
  name: string;
  floor?: string;
  /** False for the one that holds the devices of no room. */
  isRoom: boolean;
  lamps: LampView[];
  players: PlayerView[];
}

export interface ExperienceView {
  id: string;
  name: string;
  intention: string;
  /** A kind of room, such as `bedroom`. */
  usualRoom: string;
  scene?: SceneName;
  palette: string[];
}

export interface Lane {
  id: string;
  name: string;
  sense: "light" | "sound" | "screen" | "further";
  /** Brightness or volume in percent, in order of time. */
  levels: { atMs: number; percent: number; color?: string }[];
  /** Music, a screen's content, or an effect. */
  captions: { atMs: number; text: string }[];
  left?: "by_hand" | "on_request" | "offline";
}

export interface Mark {
  atMs: number;
  kind: "fallback" | "by_hand";
  text: string;
  /** The lanes that it concerns. */
  devices: string[];
}

/** A run or a preview as lanes. Its times are the plan's. */
export interface Picture {
  title: string;
  rooms: string[];
  brain: "claude" | "built-in";
  reasons: string[];
  leftOut: string[];
  spanMs: number;
  phases: { name: string; startMs: number }[];
  lanes: Lane[];
  marks: Mark[];
}

export interface RunView extends Picture {
  id: string;
  state: "planning" | "playing" | "paused" | "ended";
  phase: string;
  speed: number;
  startedAt: number;
  /** The plan's time is `((heldAt ?? now) - originAt) * speed`. */
  originAt: number;
  heldAt?: number;
  summary?: string;
}

export interface PastRun {
  id: string;
  title: string;
  rooms: string[];
  startedAt: number;
  lastedMs: number;
  ending: string;
  troubles: number;
  tokens: { calls: number; input: number; cached: number; output: number };
}

export interface TalkLine {
  id: string;
  at: number;
  /** Breaks a tie in `at`. */
  order: number;
  from: string;
  to: string;
  kind: "message" | "brief" | "report" | "trouble";
  /** Of a brief or a report: which task, and what became of it. */
  subject?: string;
  text: string;
  /** The task whose tool calls it opens into. */
  task?: string;
}

export interface ToolCallView {
  id: string;
  at: number;
  seat: string;
  tool: string;
  input: string;
  result?: string;
}

export interface TaskView {
  id: string;
  title: string;
  status: "todo" | "doing" | "blocked" | "validating" | "done" | "failed";
  holder?: string;
  result?: string;
  updatedAt: number;
}

export interface SeatView {
  id: string;
  name: string;
  /** A built-in agent's role, or `member`. */
  role: string;
  about: string;
  status: "working" | "active" | "idle" | "cold" | "stopped";
}

export interface ApprovalView {
  id: string;
  asker: string;
  actions: string[];
  reasons: string[];
  expiresAt: number;
}

export interface ScheduleView {
  id: string;
  summary: string;
  paused: boolean;
  nextAt?: number;
}

export interface HealthView {
  id: string;
  name: string;
  state: "good" | "off" | "trouble";
  detail: string;
}

export interface FaultView {
  id: string;
  label: string;
}

/** All that the dashboard shows. `faults` is empty outside the demo. */
export interface DashboardItems {
  rooms: RoomView;
  experiences: ExperienceView;
  runs: RunView;
  past: PastRun;
  talk: TalkLine;
  tasks: TaskView;
  seats: SeatView;
  approvals: ApprovalView;
  schedules: ScheduleView;
  health: HealthView;
  faults: FaultView;
}

/** One event of `GET events`. The first holds everything; the rest hold what changed, with null for what went. */
export interface DashboardDelta {
  nowMs: number;
  timeZone: string;
  changes: { [Name in keyof DashboardItems]?: Record<string, DashboardItems[Name] | null> };
}

/** The answer to a request, an approval or a fault. */
export interface DashboardReply {
  outcome: "started" | "done" | "answered" | "question" | "refused" | "failed";
  reply: string;
}
