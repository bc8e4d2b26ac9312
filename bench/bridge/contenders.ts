import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { RealHomeAssistant } from "#test/real-home-assistant/real-home-assistant.js";

export interface Lamp {
  id: string;
  name: string;
}

type LampCall = (lamp: Lamp, percent: number) => { name: string; arguments: Record<string, unknown> };

export const LAMP_CALLS = {
  homie: ({ name }, brightness) => ({ name: "set_light", arguments: { light: name, brightness } }),
  builtIn: ({ name }, brightness) => ({ name: "light__HassLightSet", arguments: { name, brightness } }),
  haMcp: ({ id }, percent) => ({
    name: "ha_call_service",
    arguments: { domain: "light", service: "turn_on", entity_id: id, data: { brightness_pct: percent } },
  }),
} satisfies Record<string, LampCall>;

export interface Contender extends AsyncDisposable {
  name: string;
  listBytes: () => Promise<number>;
  setLamp: (lamp: Lamp, percent: number) => Promise<{ ms: number; isError: boolean; text: string }>;
}

/** Every server is driven by the 1.x client, which most apps ship. */
export async function connect(
  name: string,
  url: string,
  token: string | undefined,
  call: LampCall,
): Promise<Contender> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  const requestInit = token ? { headers: { authorization: `Bearer ${token}` } } : undefined;
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return {
    name,
    async listBytes() {
      const { tools } = await client.listTools();
      return Buffer.byteLength(
        JSON.stringify(
          tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
        ),
      );
    },
    async setLamp(lamp, percent) {
      const startedAt = performance.now();
      const result = await client.callTool(call(lamp, percent));
      return {
        ms: performance.now() - startedAt,
        isError: result.isError === true,
        text: JSON.stringify(result),
      };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** Home Assistant's own share of every contender's time. */
export const bareCall = (real: RealHomeAssistant): Pick<Contender, "name" | "setLamp"> => ({
  name: "the bare WebSocket call",
  async setLamp({ id }, percent) {
    const call = {
      domain: "light",
      service: "turn_on",
      target: { entity_id: id },
      service_data: { brightness_pct: percent },
    };
    const startedAt = performance.now();
    await real.command({ type: "call_service", ...call });
    return { ms: performance.now() - startedAt, isError: false, text: "" };
  },
});
