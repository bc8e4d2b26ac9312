import { HomieError, shorten } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { z } from "zod";
import type { Inquiry, Target } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";
import { choose } from "../targets/choose.js";
import { dataIn } from "../tool-data.js";
import { datesOf } from "./days.js";

const [MOST_LISTS, MOST_ITEMS, MOST_EVENTS] = [3, 12, 8];

const items = z.object({ items: z.array(z.object({ item: z.string() })), total: z.number() });
const event = z.object({
  summary: z.string(),
  start: z.string(),
  end: z.string(),
  all_day: z.boolean(),
  location: z.string().optional(),
});
const events = z.object({ events: z.array(event), failed: z.array(z.unknown()).default([]) });

export const chooseByDomain = (scene: Scene, target: Target, wanted: "todo" | "calendar"): Entity[] =>
  choose(
    scene,
    { ...target, here: false },
    { key: wanted, fits: ({ domain }) => domain === wanted, usual: [], spread: "always" },
  ).entities;

export async function answerLists(scene: Scene, lists: readonly Entity[]): Promise<string> {
  const { phrasing } = scene;
  const sentences = lists.slice(0, MOST_LISTS).map(async ({ id, name }) => {
    const read = dataIn(
      await scene.call("coordinator", "call_tool", { name: id, arguments: { action: "list_items" } }),
      items,
    );
    const told = read.items.slice(0, MOST_ITEMS).map(({ item }) => item);
    const rest = read.total > told.length ? [phrasing.say("more", { count: read.total - told.length })] : [];
    return phrasing.say(read.total === 0 ? "list_empty" : "list_items", {
      name,
      count: read.total,
      items: phrasing.list([...told, ...rest], { most: MOST_ITEMS + 1 }),
    });
  });
  return [
    ...(await Promise.all(sentences)),
    ...(lists.length > MOST_LISTS ? [phrasing.say("and_others")] : []),
  ].join(" ");
}

export async function answerCalendar(scene: Scene, { target, day }: Inquiry): Promise<string> {
  const { phrasing, bridge, caller } = scene;
  if (caller.scope.categories?.includes("calendar") === false)
    throw new HomieError("forbidden", phrasing.say("no_calendar"));
  const [named, other] = target.terms.length > 1 ? chooseByDomain(scene, target, "calendar") : [];
  const dates = datesOf(scene, day);
  const input = { name: other ? undefined : named?.id, start: dates[0], days: dates.length };
  const read = dataIn(await scene.call("coordinator", "get_calendar", input), events);
  const nowMs = bridge.clock.now();
  const coming = read.events.filter(
    ({ end, all_day }) => Date.parse(end) > nowMs && (day !== "next" || !all_day),
  );
  const told = (day === "next" ? coming.slice(0, 1) : coming).map(({ summary, start, all_day, location }) => {
    const startMs = Date.parse(start);
    const what = location
      ? phrasing.say("event_place", { summary: shorten(summary, 60), place: shorten(location, 40) })
      : shorten(summary, 60);
    return phrasing.say(all_day ? "event_all_day" : "event", {
      what,
      day: phrasing.day(startMs, nowMs),
      time: phrasing.time(startMs),
    });
  });
  const rest = told.length > MOST_EVENTS ? [phrasing.say("more", { count: told.length - MOST_EVENTS })] : [];
  const key = told.length === 0 ? "no_events" : day === "next" ? "next_event" : "events";
  const sentence = phrasing.say(key, {
    count: told.length,
    events: [...told.slice(0, MOST_EVENTS), ...rest].join("; ").replace(/\s+/g, " "),
  });
  return read.failed.length > 0 ? `${sentence} ${phrasing.say("calendar_failed")}` : sentence;
}
