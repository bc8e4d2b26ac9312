import type { Entity } from "@homie/mcp";
import { isKnown } from "../../home/conditions.js";
import type { WayIn } from "../way-in.js";
import { Alarm } from "./alarm.js";
import { couldDisturb, disturbanceOf, isOpening, setOff } from "./disturbance.js";
import { isPanel, Vigil } from "./vigil.js";

/** Starts Security when a watched house is disturbed, and ends it when the house is no longer watched. */
export function guardHouse(way: WayIn): void {
  const { desk } = way;
  if (desk.config.security.when.length === 0) return;
  const vigil = new Vigil(desk);
  const alarm = new Alarm(way, vigil);
  /** Panels and doors that have dropped out, as they last were. One may come back because it was set off. */
  const lastKnown = new Map<string, Entity>();

  function hear(entity: Entity, previous: Entity, missed: boolean): void {
    vigil.observe(entity, previous);
    if (isPanel(entity) && entity.state.startsWith("armed") && previous.state !== "triggered") alarm.armed();
    if (isPanel(entity) || entity.domain === "person") alarm.standDownIfSafe();
    // What changed while Homie was cut off may have been the household, before it left and armed the house.
    const counts =
      couldDisturb(entity) && (!missed || isPanel(entity) || vigil.wasArmedBefore(entity.changedAt));
    const posture = counts ? vigil.posture() : undefined;
    const what = posture && disturbanceOf(desk, entity, previous, posture);
    if (what) alarm.disturbed(entity, what, posture);
  }

  desk.bridge.home.events.on((event) => {
    if (event.type !== "state" || !event.previous || event.entity.state === event.previous.state) return;
    const { entity, missed } = event;
    const previous = lastKnown.get(entity.id) ?? event.previous;
    if (!isKnown(entity) && (isPanel(entity) || isOpening(entity)))
      return void lastKnown.set(entity.id, previous);
    lastKnown.delete(entity.id);
    if (entity.state !== previous.state) hear(entity, previous, missed);
    else alarm.standDownIfSafe();
  }, desk.closing);

  alarm.standDownIfSafe();
  const posture = vigil.posture();
  for (const panel of vigil.panels)
    if (posture && panel.state === "triggered" && !alarm.wasRaisedSince(panel.changedAt))
      alarm.disturbed(panel, setOff(panel), posture);
}
