import { codeOf } from "@homie/core";
import { readConfig } from "@homie/mcp";
import { homieConfig } from "../config.js";
import { createHomie } from "../homie.js";
import { type Preview, preview } from "../kai/preview.js";
import { fromOwner } from "../request.js";
import { type Visit, visitHome } from "./doctor/visit.js";
import { drawPlan } from "./draw-plan.js";
import { callHomie, currentSettings } from "./setting.js";
import { type JsonFlag, print } from "./terminal.js";

/** With no Homie running, one is made for the purpose, and never started. */
async function previewAlone(text: string, room: string | undefined): Promise<Preview> {
  async function plan(visit: Visit): Promise<Preview> {
    const homie = await createHomie(visit);
    try {
      return await preview(homie, { ...fromOwner(text, visit.config.default_rooms), room });
    } finally {
      await homie.close();
    }
  }
  const real = currentSettings();
  if (real.haUrl) return visitHome(real, readConfig(real, homieConfig), plan);
  console.error("No HA_URL is set, so this is the demo house.");
  const { settings, config, house } = (await import("./demo.js")).demoSetting(real);
  return visitHome(settings, config, plan, () => house.connect());
}

export async function previewCommand(text: string, flags: JsonFlag & { room?: string }): Promise<void> {
  const shown = await callHomie<Preview>("POST", "/previews", { text, room: flags.room }).catch(
    (error: unknown) => {
      // `homie-mcp` alone has no such route.
      if (!["not_running", "not_found"].includes(codeOf(error))) throw error;
      return previewAlone(text, flags.room);
    },
  );
  print(flags, shown, () => drawPlan(shown));
}
