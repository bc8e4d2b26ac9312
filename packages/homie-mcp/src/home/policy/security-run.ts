import { HomieError } from "@homie/core";
import { isBlind } from "../../devices/blinds.js";
import type { Change } from "../../timeline/cue.js";
import type { Entity } from "../entity.js";
import type { Home } from "../home.js";
import { isGroup, membersOf, sceneMembers } from "./members.js";
import { actionOf, closes, isOpaque, openingBy, relayOpening } from "./risk.js";

// These have no kind of their own, and their own domain's services can let nobody in.
const WARNING_DOMAINS = ["siren", "camera", "notify", "tts"];

function riskIn(home: Home, entity: Entity, change: Change): string | undefined {
  const isScene = entity.domain === "scene";
  const action = isScene ? undefined : actionOf(change);
  const members = isScene ? sceneMembers(home, entity) : membersOf(home, entity);
  if (!members) return `sets the scene ${entity.name}, whose devices Home Assistant does not list`;
  for (const device of [entity, ...members]) {
    const domain = device === entity && change.type === "call" ? change.call.domain : device.domain;
    const warns = WARNING_DOMAINS.includes(device.domain) && domain === device.domain;
    const isUnlisted = device.domain === "scene" && !sceneMembers(home, device);
    if (isUnlisted || (isOpaque(device, domain) && !warns))
      return `uses ${device.name}, and Homie cannot tell what that does`;
    const opensWindow = device.domain === "cover" && !isGroup(device) && !isBlind(device) && !closes(action);
    const opening = opensWindow
      ? `can open ${device.name}`
      : (openingBy(device, action) ?? relayOpening(home, device));
    if (opening) return opening;
  }
  return undefined;
}

export const neverInSecurity = (risk: string): HomieError =>
  new HomieError("denied", `A security run never unlocks, opens or disarms, and this ${risk}.`);

/** No approval and no setting in homie.yaml lifts this. */
export function assertKeepsShut(home: Home, entity: Entity, change: Change): void {
  const risk = riskIn(home, entity, change);
  if (risk) throw neverInSecurity(risk);
}
