import type { Change, Command, HomeFile, State } from "@homie/simulator";
import { onTestFinished } from "vitest";
import { type Message, WireClient } from "../real-home-assistant/wire-client.js";

/** A Home Assistant, real or simulated, with a home loaded. */
export interface Subject {
  url: string;
  token: string;
  nonAdminToken: string;
  commands(): Promise<Command[]> | Command[];
  byHand(id: string, change: Change): Promise<void> | void;
  unplug(id: string): Promise<void> | void;
  /** Lets the subject's own time pass. */
  wait(ms: number): Promise<void>;
  now(): number;
}

export type Load = (home: HomeFile) => Promise<Subject>;

async function signIn(url: string, token: string) {
  const client = await WireClient.signIn(url, token);
  onTestFinished(() => client.close());
  return client;
}

/** Loads a home and signs in to it as the admin, until the test ends. */
export async function visit(load: Load, home: HomeFile) {
  const subject = await load(home);
  const client = await signIn(subject.url, subject.token);
  const send = (action: string, entityId: string | undefined, data = {}, more = {}) => {
    const [domain, service] = action.split(".");
    const target = entityId && { entity_id: entityId };
    return client.send({ type: "call_service", domain, service, target, service_data: data, ...more });
  };
  const succeed = async (answer: Promise<Message>) => {
    const { error, result } = await answer;
    if (error) throw new Error(`${error.code}: ${error.message}`);
    return result;
  };
  return {
    subject,
    client,
    nonAdmin: () => signIn(subject.url, subject.nonAdminToken),
    call: (action: string, entityId?: string, data?: object) => succeed(send(action, entityId, data)),
    /** The response of one entity. */
    ask: async (action: string, entityId: string, data?: object) =>
      (await succeed(send(action, entityId, data, { return_response: true }))).response[entityId],
    /** The error's code; undefined if the call succeeds. */
    refusal: async (...call: Parameters<typeof send>) => (await send(...call)).error?.code,
    state: async (id: string): Promise<State> =>
      (await client.command({ type: "get_states" })).find((state: State) => state.entity_id === id),
    /** What reached the devices, without the times. */
    commands: async () =>
      (await subject.commands()).map(({ entityId, service, data }) => [entityId, service, data]),
  };
}
