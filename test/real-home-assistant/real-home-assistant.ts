import { readFileSync } from "node:fs";
import { systemClock } from "@homie/core";
import { type Change, type Command, type HomeFile, House, type State } from "@homie/simulator";
import { type Address, launch, poll, signInWhenRunning } from "./process.js";
import { type Message, WireClient } from "./wire-client.js";

/** The home with every default filled in, so that the Python has none of its own to disagree with. */
function spellOut(file: HomeFile) {
  const house = new House({ home: file, clock: systemClock });
  house.close();
  const { home, entities } = house.hub;
  return {
    name: home.name,
    time_zone: home.timeZone,
    unit_system: home.unitSystem,
    integrations: home.integrations,
    areas: [...home.areas.values()],
    devices: [...home.devices.values()],
    entities: [...entities.values()].map(({ spec, state, attributes }, index) => {
      // Exposure that nobody chose is left to Home Assistant. It keeps a choice for ever if there is no registry entry.
      const chosen =
        file.expose === "all" || file.entities?.[index]?.exposed !== undefined || spec.registry === false;
      return { ...spec, state, attributes, exposed: chosen ? spec.exposed : undefined };
    }),
  };
}

/** A real Home Assistant whose devices are made from a home file. They have no quirks: each obeys at once. */
export class RealHomeAssistant {
  readonly url: string;
  readonly token: string;
  readonly nonAdminToken: string;
  readonly #address: Address;
  readonly #stopProcess?: () => Promise<void>;
  #client?: Promise<WireClient>;

  constructor(address: Address, stopProcess?: () => Promise<void>) {
    this.url = address.url;
    this.token = address.token;
    this.nonAdminToken = address.nonAdminToken;
    this.#address = address;
    this.#stopProcess = stopProcess;
  }

  /** Sends any WebSocket command as the admin, and gives its result. */
  async command(message: Message): Promise<Message> {
    this.#client ??= WireClient.signIn(this.url, this.token);
    return (await this.#client).command(message);
  }

  /** Replaces the home and forgets its commands, with no restart. The recorder keeps its history. */
  async loadHome(home: HomeFile): Promise<void> {
    await this.command({ type: "homie_house/load", home: spellOut(home) });
  }

  state(id: string): Promise<State> {
    return this.#rest(`states/${id}`);
  }

  commands(): Promise<Command[]> {
    return this.command({ type: "homie_house/commands" });
  }

  async byHand(id: string, change: Change): Promise<void> {
    await this.command({ type: "homie_house/change", entity_id: id, ...change });
  }

  async unplug(id: string): Promise<void> {
    await this.command({ type: "homie_house/change", entity_id: id, available: false });
  }

  async plugIn(id: string): Promise<void> {
    await this.command({ type: "homie_house/change", entity_id: id, available: true });
  }

  /** Resolves once it runs again, on the same address and with its devices as they were. */
  async restart(): Promise<void> {
    const witness = await WireClient.signIn(this.url, this.token);
    // The connection may close before the answer comes.
    await witness
      .send({ type: "call_service", domain: "homeassistant", service: "restart" })
      .catch(() => undefined);
    await witness.closed;
    await this.#disconnect();
    this.#client = poll(() => signInWhenRunning(this.#address), this.#address.logPath);
    await this.#client;
  }

  /** Goes through an integration's set-up, a form for each of `answers`, and gives its config entry's id. */
  async addIntegration(handler: string, ...answers: object[]): Promise<string> {
    let step = await this.#rest("config/config_entries/flow", "POST", { handler });
    for (const answer of answers)
      if (step.type === "form")
        step = await this.#rest(`config/config_entries/flow/${step.flow_id}`, "POST", answer);
    if (step.type !== "create_entry") throw new Error(`${handler} was not set up: ${JSON.stringify(step)}`);
    return step.result.entry_id;
  }

  async removeIntegration(entryId: string): Promise<void> {
    await this.#rest(`config/config_entries/entry/${entryId}`, "DELETE");
  }

  log(): string {
    return readFileSync(this.#address.logPath, "utf8");
  }

  /** Ends the process if this started it. The shared one is only let go of. */
  async stop(): Promise<void> {
    await this.#disconnect();
    await this.#stopProcess?.();
  }

  async #disconnect(): Promise<void> {
    const client = await this.#client?.catch(() => undefined);
    this.#client = undefined;
    await client?.close();
  }

  async #rest(path: string, method = "GET", body?: object): Promise<Message> {
    const headers = { authorization: `Bearer ${this.token}` };
    const response = await fetch(`${this.url}/api/${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    if (!response.ok)
      throw new Error(`${method} /api/${path} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }
}

/** Starts one of its own, for a benchmark. Tests share one: see `useRealHome`. */
export async function startRealHomeAssistant({
  home,
  yaml,
}: {
  home: HomeFile /** Added to `configuration.yaml`. */;
  yaml?: string;
}): Promise<RealHomeAssistant> {
  const { address, stop } = await launch(yaml);
  const real = new RealHomeAssistant(address, stop);
  try {
    await real.loadHome(home);
  } catch (error) {
    const log = real.log().slice(-6000);
    await real.stop();
    throw new Error(`The home did not load. The log ends:\n${log}`, { cause: error });
  }
  return real;
}
