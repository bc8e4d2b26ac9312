import { minutes, seconds } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Home } from "../home/home.js";

const REPLACED = "homie_diffuser_timer";
// Homie's own "off" comes first, so that the end of a spell does not pass for someone's hand.
const AFTER_HOMIE_MS = seconds(3);

/**
 * Has Home Assistant switch the diffuser off, unless it goes off before then or gets a newer timer. The
 * script outlives Homie's connection, though not a restart of Home Assistant. Resolves when it has ended.
 */
export async function runHomeAssistantTimer(home: Home, { id, domain }: Entity, ms: number): Promise<void> {
  const about = { entity_id: id };
  const sequence = [
    { event: REPLACED, event_data: about },
    {
      wait_for_trigger: [
        { trigger: "state", entity_id: id, to: "off" },
        { trigger: "event", event_type: REPLACED, event_data: about },
      ],
      timeout: { milliseconds: Math.round(ms + AFTER_HOMIE_MS) },
    },
    { condition: "template", value_template: "{{ not wait.completed }}" },
    { action: `${domain}.turn_off`, target: about },
  ];
  await home.send({ type: "execute_script", sequence }, ms + minutes(1));
}
