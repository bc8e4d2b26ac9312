import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf, newSecret, OWNER, Store, silentLogger, systemClock, Tokens } from "@homie/core";
import { createBridge, readConfig } from "@homie/mcp";
import { homieConfig } from "../config.js";
import { createHomie } from "../homie.js";
import { type Preview, preview } from "../kai/preview.js";
import { drawPlan } from "./draw-plan.js";
import { callHomie, currentSettings } from "./setting.js";
import { type JsonFlag, print } from "./terminal.js";

/** With no Homie running, one with an empty store is made for the purpose. It has no cue to play. */
async function previewAlone(text: string, room: string | undefined): Promise<Preview> {
  const real = currentSettings();
  const demo = real.haUrl ? undefined : (await import("./demo.js")).demoSetting(real);
  if (demo) console.error("No HA_URL is set, so this is the demo house.");
  const config = demo?.config ?? readConfig(real, homieConfig);
  const settings = {
    ...(demo?.settings ?? real),
    stateDir: mkdtempSync(join(tmpdir(), "homie-preview-")),
    search: "words" as const,
  };
  const store = new Store(":memory:");
  const openSocket = demo && (() => demo.house.connect());
  const bridge = createBridge({
    settings,
    config,
    store,
    clock: systemClock,
    random: Math.random,
    logger: silentLogger,
    openSocket,
  });
  const homie = await createHomie({
    bridge,
    tokens: new Tokens(store, systemClock, newSecret()),
    settings,
    config,
  });
  try {
    await bridge.start();
    return await preview(homie, {
      text,
      room,
      caller: OWNER,
      sender: { id: OWNER.name, room: config.default_rooms[OWNER.name] },
    });
  } finally {
    await homie.close();
    await bridge.close();
    rmSync(settings.stateDir, { recursive: true, force: true });
  }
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
