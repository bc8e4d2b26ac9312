import { type Caller, HomieError, quote, validate } from "@homie/core";
import type { ApiRoutes } from "@homie/mcp";
import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Desk } from "../kai/desk.js";
import type { Kai } from "../kai/kai.js";
import { preview } from "../kai/preview.js";
import { LONGEST_REQUEST, type Request } from "../request.js";
import { describeRun } from "../runs/history.js";
import type { RoomStateFile } from "../runs/room-state-file.js";
import { maySee } from "../runs/which-run.js";

const requestBody = z.object({
  text: z.string().trim().min(1).max(LONGEST_REQUEST),
  room: z.string().max(200).optional(),
});
const runsQuery = z.object({ limit: z.int().min(1).max(200).default(20) });

export function requestRoutes(desk: Desk, kai: Kai, roomState: RoomStateFile): ApiRoutes {
  const { bridge, book, config } = desk;

  async function readRequest(context: Context<{ Variables: { caller: Caller } }>): Promise<Request> {
    const body: unknown = await context.req.json().catch(() => {
      throw new HomieError("invalid_input", 'The body is not JSON. Send it like {"text": "Good Morning"}.');
    });
    const caller = context.get("caller");
    return {
      ...validate(requestBody, body),
      caller,
      sender: { id: caller.name, room: config.default_rooms[caller.name] },
    };
  }

  const routes: ApiRoutes = new Hono();
  routes.post("/requests", async (context) => context.json(await kai.handle(await readRequest(context))));
  routes.post("/previews", async (context) => context.json(await preview(desk, await readRequest(context))));
  routes.get("/state", (context) =>
    context.json(roomState.read((run) => maySee(bridge, context.get("caller"), run))),
  );
  routes.get("/runs", (context) => {
    const runs = book
      .recent(validate(runsQuery, context.req.query()).limit)
      .filter((run) => maySee(bridge, context.get("caller"), run));
    return context.json({ runs: runs.map((run) => describeRun(run, bridge.home.timeZone)) });
  });
  routes.get("/runs/:id", (context) => {
    const run = book.get(context.req.param("id"));
    if (!run || !maySee(bridge, context.get("caller"), run))
      throw new HomieError(
        "not_found",
        `There is no run ${quote(context.req.param("id"))}. "homie runs" lists them.`,
      );
    return context.json(describeRun(run, bridge.home.timeZone, book.log(run.id)));
  });
  return routes;
}
