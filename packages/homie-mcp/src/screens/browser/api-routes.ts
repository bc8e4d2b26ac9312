import { HomieError, validate } from "@homie/core";
import { Hono } from "hono";
import { z } from "zod";
import type { ApiRoutes } from "../../parts.js";
import type { ToolContext } from "../../tools/context.js";
import { addressAdvice } from "../carry.js";
import { describeContent } from "../content.js";
import type { Screen } from "../screen.js";
import type { BrowserScreens } from "./browser-screens.js";

export interface ListedScreen {
  name: string;
  room: string;
  entity_id: string;
  open: boolean;
  speaker: boolean;
  content?: string;
}

export interface AddedScreen extends ListedScreen {
  url: string;
  warning?: string;
}

const newScreen = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(60)
    .regex(/^\P{Cc}*$/u, "must be plain text on one line."),
  room: z.string(),
});

export function apiRoutes({ home, publicAddress, audit }: ToolContext, browsers: BrowserScreens): ApiRoutes {
  const listed = ({ record: { entityId, browser, showing }, pages }: Screen): ListedScreen => ({
    name: browser?.name ?? entityId,
    room: home.entity(entityId)?.room?.name ?? "no room",
    entity_id: entityId,
    open: pages.anyHeard,
    speaker: pages.speaker !== undefined,
    content: showing && describeContent(showing.content),
  });
  const withLink = (screen: Screen): AddedScreen => ({
    ...listed(screen),
    url: screen.url,
    warning: publicAddress.configured ? undefined : addressAdvice(publicAddress),
  });

  const routes: ApiRoutes = new Hono();
  routes.use("/screens/*", (c, next) => {
    if (c.get("caller").kind === "owner") return next();
    throw new HomieError("forbidden", "Only the owner manages screens. Use the owner's token, HOMIE_TOKEN.");
  });
  routes.get("/screens", (c) => c.json({ screens: browsers.all().map(listed) }));
  routes.get("/screens/:name", (c) => c.json(withLink(browsers.named(c.req.param("name")))));
  routes.post("/screens", async (c) => {
    const { name, room } = validate(newScreen, await c.req.json().catch(() => undefined));
    const screen = browsers.add(name, room);
    audit.record(c.get("caller"), `add the screen ${name}`, "done");
    return c.json(withLink(screen), 201);
  });
  routes.delete("/screens/:name", (c) => {
    const screen = browsers.named(c.req.param("name"));
    const { name } = listed(screen);
    browsers.remove(screen);
    audit.record(c.get("caller"), `remove the screen ${name}`, "done");
    return c.json({ removed: name });
  });
  return routes;
}
