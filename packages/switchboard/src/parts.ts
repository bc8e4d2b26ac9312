import type { Tokens } from "@homie/core";
import type { Base } from "./base.js";
import { Notes } from "./memory/notes.js";
import { Search } from "./memory/search.js";
import { Transcripts } from "./memory/transcripts.js";
import { History } from "./messages/history.js";
import { Inbox } from "./messages/inbox.js";
import { Messages } from "./messages/messages.js";
import { Notices } from "./messages/notices.js";
import { RateLimits } from "./rate-limits.js";
import { Agents } from "./seats/agents.js";
import { Attendance } from "./seats/attendance.js";
import { Groups } from "./seats/groups.js";
import { Seats } from "./seats/seats.js";
import { Tasks } from "./tasks/tasks.js";

/** The one place where the switchboard's parts are wired together. */
export class Parts {
  readonly seats: Seats;
  readonly groups: Groups;
  readonly attendance: Attendance;
  readonly limits: RateLimits;
  readonly inbox: Inbox;
  readonly history: History;
  readonly messages: Messages;
  readonly notices: Notices;
  readonly tasks: Tasks;
  readonly agents: Agents;
  readonly notes: Notes;
  readonly transcripts: Transcripts;
  readonly search: Search;

  constructor(
    readonly base: Base,
    readonly tokens: Tokens,
    notifyOwner: (text: string) => Promise<void>,
  ) {
    this.seats = new Seats(base, tokens);
    this.groups = new Groups(base, this.seats);
    this.agents = new Agents(base, this);
    this.attendance = new Attendance(base, this.seats, (seat) => this.agents.statusOf(seat));
    this.limits = new RateLimits(base.clock, base.config, (text) => this.notices.tellSparingly(text));
    this.inbox = new Inbox(base);
    this.history = new History(base, this.seats);
    this.messages = new Messages(base, this);
    this.notices = new Notices(base, this.messages, notifyOwner);
    this.tasks = new Tasks(base, this);
    this.notes = new Notes(base);
    this.transcripts = new Transcripts(base);
    this.search = new Search(base, this.history);
  }
}
