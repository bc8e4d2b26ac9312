import { validate } from "@homie/core";
import type { ApiRoutes } from "@homie/mcp";
import { Hono } from "hono";
import { forgetting, type Recall } from "./recall.js";

export function memoryRoutes(recall: Recall): ApiRoutes {
  const routes: ApiRoutes = new Hono();
  routes.get("/learning", (call) => call.json(recall.view(call.var.caller)));
  routes.post("/learning/forget", async (call) =>
    call.json(recall.forget(call.var.caller, validate(forgetting, await call.req.json()))),
  );
  return routes;
}
