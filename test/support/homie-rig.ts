import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OWNER, parseYaml, Tokens } from "@homie/core";
import { createHomie, homieConfig, type Request, readHomieSettings } from "@homie/orchestrator";
import { layGround, type RigOptions } from "./bridge-rig.js";

export const OWNER_TOKEN = "owner-token";

/** The whole of Homie, started, for tests and benchmarks alike. Hold it with `await using`. */
export async function openHomie(options: RigOptions = {}) {
  const ground = layGround(options, { fetchesMedia: true });
  const { house, store, folder, clock, wait } = ground;
  // No server listens here, and links need some port.
  const settings = readHomieSettings({ ...ground.env, HOMIE_PORT: "1", ...options.env }, folder);
  const config = parseYaml(options.config ?? "", homieConfig, "homie.yaml");
  const bridge = ground.createBridge(settings, config);
  const tokens = new Tokens(store, clock, OWNER_TOKEN);
  const homie = await createHomie({ bridge, tokens, settings, config });
  async function close(): Promise<void> {
    await homie.close();
    await bridge.close();
  }
  const dispose = () => close().finally(ground.clear);
  await wait(bridge.start()).catch((error: unknown) => dispose().then(() => Promise.reject(error)));
  homie.start();
  // What Homie imports on first use takes real time, which a fake clock would outrun.
  await homie.team.warmUp();
  await homie.wouldAct({ text: "hello", caller: OWNER, sender: { id: "owner" } });

  const ask = (text: string, more: Partial<Request> = {}) =>
    homie.kai.handle({ text, caller: OWNER, sender: { id: "owner" }, ...more });
  return {
    homie,
    bridge,
    house,
    store,
    tokens,
    folder,
    /** Stops Homie, and leaves the house and the store for a restart. */
    close,
    [Symbol.asyncDispose]: dispose,
    /** Leaves a fake clock alone: use it when the reply waits on real sockets, such as a model's. */
    ask,
    /** Advances a fake clock until Kai has replied. */
    say: (text: string, more: Partial<Request> = {}) => wait(ask(text, more)),
    roomState: () => JSON.parse(readFileSync(join(folder, "room-state.json"), "utf8")),
  };
}

export type HomieRig = Awaited<ReturnType<typeof openHomie>>;
