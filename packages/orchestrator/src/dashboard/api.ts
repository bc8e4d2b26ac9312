import { type DashboardReply, HomieError, OWNER, quote, validate } from "@homie/core";
import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Homie } from "../homie.js";
import { preview } from "../kai/preview.js";
import { forgetting } from "../learning/recall.js";
import { LONGEST_REQUEST, type Request } from "../request.js";
import type { Visited } from "./doors.js";
import type { Faults } from "./faults.js";
import type { Live } from "./live.js";
import type { ToJson } from "./mask.js";
import { previewPicture, runView } from "./views/picture.js";
import type { Asked } from "./views/talk.js";
import { callsForTask, latestCalls } from "./views/tool-calls.js";

const requestBody = z.object({
  text: z.string().max(LONGEST_REQUEST),
  room: z.string().max(200).optional(),
  run: z.string().max(80).optional(),
  speed: z.number().min(1).max(60).optional(),
});
const answerBody = z.object({ approve: z.boolean() });

interface ApiParts {
  homie: Homie;
  live: Live;
  asked: Asked;
  faults: Faults | undefined;
  toJson: ToJson;
}

/** What a visitor who has been let in may do. */
export function apiRoutes({ homie, live, asked, faults, toJson }: ApiParts): Hono<Visited> {
  const { bridge, book, kai, config } = homie;
  const send = (context: Context, value: unknown): Response =>
    context.body(toJson(value), 200, { "content-type": "application/json" });
  const readRequest = async ({ req }: Context): Promise<Request> => {
    const { speed, ...said } = validate(requestBody, await req.json());
    const sender = { id: "dashboard", room: config.default_rooms.dashboard };
    return { ...said, caller: OWNER, sender, speed: faults && speed };
  };
  const routes = new Hono<Visited>();

  routes.get("/events", (context) => {
    const { visitor } = context.var;
    // Hono answers HEAD from here too, and would leave the stream open for ever.
    if (context.req.method !== "GET") return context.body(null);
    const headers = { "content-type": "text/event-stream", "x-accel-buffering": "no" };
    const stream = live.open(() => visitor.isStillIn());
    return context.body(stream, 200, headers);
  });

  routes.post("/requests", async (context) => {
    const request = await readRequest(context);
    asked.add("owner", homie.team.kai, request.text);
    const { outcome, reply } = await kai.handle(request);
    asked.add(homie.team.kai, "owner", reply);
    return send(context, { outcome, reply } satisfies DashboardReply);
  });

  routes.post("/previews", async (context) =>
    send(context, previewPicture(homie, await preview(homie, await readRequest(context)))),
  );

  routes.post("/approvals/:id", async (context) => {
    const [id, { by }] = [context.req.param("id"), context.var.visitor];
    if (!validate(answerBody, await context.req.json()).approve) {
      bridge.approvals.decline(id, by);
      return send(context, {
        outcome: "done",
        reply: "Declined. Nothing was sent.",
      } satisfies DashboardReply);
    }
    const { isError, text } = await bridge.approvals.grant(id, by);
    return send(context, { outcome: isError ? "failed" : "done", reply: text } satisfies DashboardReply);
  });

  routes.get("/learning", (context) => send(context, homie.memory.recall.view(OWNER)));
  routes.post("/learning/forget", async (context) => {
    const { reply } = homie.memory.recall.forget(OWNER, validate(forgetting, await context.req.json()));
    return send(context, { outcome: "done", reply } satisfies DashboardReply);
  });

  routes.get("/runs/:id", (context) => {
    const run = book.get(context.req.param("id"));
    if (!run) throw new HomieError("not_found", `There is no run ${quote(context.req.param("id"))}.`);
    return send(context, runView(homie, run));
  });
  routes.get("/tasks/:id/calls", (context) => send(context, callsForTask(homie, context.req.param("id"))));
  routes.get("/seats/:id/calls", (context) => send(context, latestCalls(homie, context.req.param("id"))));
  if (faults)
    routes.post("/faults/:id", async (context) => send(context, await faults.cause(context.req.param("id"))));
  return routes;
}
