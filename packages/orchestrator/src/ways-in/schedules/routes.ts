import { type Caller, HomieError, isRecord, parseLocalTime, quote, validate } from "@homie/core";
import type { ApiRoutes } from "@homie/mcp";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { findMatch } from "../../kai/starting.js";
import { LONGEST_REQUEST, type Request } from "../../request.js";
import { wishSchema } from "./config.js";
import { type Clerk, makeSchedule } from "./making.js";
import { refuseToAsk } from "./questions.js";
import type { ScheduleReport } from "./report.js";
import { sayBack } from "./say-back.js";
import type { Schedule, Span } from "./schedule.js";
import { addDays, isRealDate } from "./when.js";

type Call = Context<{ Variables: { caller: Caller } }>;

/** What `POST /schedules` gives. A sentence that names several days makes one schedule for each. */
export interface Added {
  schedules: ScheduleReport[];
  reply: string;
}

const sentenceBody = z.strictObject({
  text: z.string().trim().min(1).max(LONGEST_REQUEST),
  room: z.string().max(200).optional(),
});
const skipBody = z.strictObject({
  date: z.string().refine(isRealDate, "must be a date, such as 2027-01-05.").optional(),
});

async function bodyOf(call: Call): Promise<unknown> {
  const text = await call.req.text();
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch {
    throw new HomieError("invalid_input", 'The body is not JSON. Send it like {"text": "wake me at 6:45"}.');
  }
}

export function scheduleRoutes(parts: Omit<Clerk, "ask">): ApiRoutes {
  const { desk, schedules, wouldAct } = parts;
  const { bridge, config } = desk;

  async function add(body: unknown, caller: Caller): Promise<Schedule[]> {
    const from = { caller, sender: { id: caller.name, room: config.default_rooms[caller.name] } };
    if (isRecord(body) && "text" in body) {
      const made: Schedule[] = [];
      const clerk = { ...parts, ask: refuseToAsk, onMade: (schedule: Schedule) => void made.push(schedule) };
      if (await makeSchedule(clerk, { ...validate(sentenceBody, body), ...from }, true)) return made;
      throw new HomieError(
        "invalid_input",
        'That lacks a request or a time. Say it like "Cozy Sunday at sunset".',
      );
    }
    const wish = validate(wishSchema, body);
    const request: Request = { ...from, text: wish.say, room: wish.room ?? from.sender.room };
    const isKnown = desk.team.brains.model ?? findMatch(desk, request) ?? /^stop\b/i.exec(wish.say);
    if (isKnown ?? (await wouldAct(request)))
      return [schedules.add({ ...wish, room: request.room }, caller, caller.name)];
    throw new HomieError(
      "not_understood",
      `${quote(wish.say)} is neither an experience nor a clear order. Try it alone first.`,
    );
  }

  async function spanOf(call: Call): Promise<Span | undefined> {
    const { date } = validate(skipBody, await bodyOf(call));
    const startOf = (day: string): number => parseLocalTime(day, bridge.home.timeZone);
    return date === undefined ? undefined : { fromMs: startOf(date), toMs: startOf(addDays(date, 1)) };
  }

  const named = (call: Call): Schedule => schedules.find(call.req.param("id") ?? "", call.var.caller);
  const report = (call: Call, schedule: Schedule): Response =>
    call.json(schedules.report(schedule, call.var.caller));

  const routes: ApiRoutes = new Hono();
  routes.get("/schedules", (call) => call.json({ schedules: schedules.list(call.var.caller) }));
  routes.post("/schedules", async (call) => {
    const { caller } = call.var;
    if (!bridge.home.loaded && bridge.home.trouble) throw bridge.home.trouble;
    const made = await add(await bodyOf(call), caller);
    const reports = made.map((schedule) => schedules.report(schedule, caller));
    return call.json(
      { schedules: reports, reply: sayBack(bridge, schedules, made, caller) } satisfies Added,
      201,
    );
  });
  routes.get("/schedules/:id", (call) => report(call, named(call)));
  routes.delete("/schedules/:id", (call) => {
    const schedule = named(call);
    const deleted = report(call, schedule);
    schedules.delete(schedule, call.var.caller);
    return deleted;
  });
  for (const action of ["pause", "resume"] as const)
    routes.post(`/schedules/:id/${action}`, (call) =>
      report(call, schedules[action](named(call), call.var.caller)),
    );
  for (const action of ["skip", "unskip"] as const)
    routes.post(`/schedules/:id/${action}`, async (call) =>
      report(call, schedules[action](named(call), call.var.caller, await spanOf(call))),
    );
  return routes;
}
