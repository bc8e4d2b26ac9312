import { once } from "node:events";
import { codeOf, HomieError, systemClock, validate } from "@homie/core";
import { stopSignal } from "@homie/mcp";
import { demoHome, House, readHomeFile, serveHouse } from "@homie/simulator";
import { z } from "zod";
import type { JsonFlag } from "./terminal.js";

export interface SimFlags extends JsonFlag {
  home?: string;
  port: string;
}

const flagsSchema = z.object({ port: z.int().min(0).max(65_535) });

export async function sim(flags: SimFlags): Promise<void> {
  const { port } = validate(flagsSchema, flags);
  const home = flags.home === undefined ? demoHome() : readHomeFile(flags.home);
  const house = new House({
    home,
    clock: systemClock,
    fetchMedia: true,
    expose: flags.home === undefined ? undefined : (home.expose ?? "all"),
  });
  const stopping = stopSignal();
  const served = await serveHouse(house, { port }).catch((error: unknown) => {
    throw codeOf(error) === "EADDRINUSE"
      ? new HomieError("port_taken", `Port ${port} is taken. Pick another with --port.`)
      : error;
  });
  const entities = home.entities?.length ?? 0;
  console.log(
    flags.json
      ? JSON.stringify({ url: served.url, token: "demo", entities })
      : `A simulated house of ${entities} entities is listening. Use it with:\n  HA_URL=${served.url} HA_TOKEN=demo`,
  );
  if (!stopping.aborted) await once(stopping, "abort");
  await served.close();
  house.close();
}
