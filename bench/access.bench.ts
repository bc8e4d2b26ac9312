import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OWNER, parseYaml, Store, seededRandom, silentLogger, systemClock } from "@homie/core";
import { bridgeConfig, createBridge, type Entity, readSettings } from "@homie/mcp";
import { House, largeHome } from "@homie/simulator";
import { type Figure, percentile } from "./figure.js";

const POLICY = "policy: {deny: {entities: ['*_camera'], labels: [Private]}, guard: {categories: [climate]}}";
const isLight = (entity: Entity): boolean => entity.domain === "light";

async function timeEach<Item>(items: readonly Item[], work: (item: Item) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (const item of items) {
    const start = performance.now();
    await work(item);
    samples.push(performance.now() - start);
  }
  return samples;
}

/** What names, policy and the audit log add to a write. The timeline's own time is taken out. */
export default async function (): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "homie-bench-"));
  const house = new House({ home: largeHome(5000), clock: systemClock });
  const store = new Store(join(folder, "homie.db"));
  const env = {
    HA_URL: "http://127.0.0.1:1",
    HA_TOKEN: "demo",
    HOMIE_SEARCH: "words",
    HOMIE_STATE_DIR: folder,
  };
  const bridge = createBridge({
    settings: readSettings(env, folder),
    config: parseYaml(POLICY, bridgeConfig, "homie.yaml"),
    store,
    clock: systemClock,
    random: seededRandom(1),
    logger: silentLogger,
    openSocket: () => house.connect(),
  });
  try {
    await bridge.start();
    const { targets, writer, policy, timeline } = bridge;
    const call = { caller: OWNER, meta: {}, signal: new AbortController().signal };
    const options = { caller: OWNER, noun: "light", fits: isLight };
    const lights = policy.visible(OWNER).filter(isLight).slice(0, 500);
    const [indexMs = 0] = await timeEach(lights.slice(0, 1), ({ name }) => targets.find(name, options));

    timeline.play = async (requests) => requests.map(({ entityId }) => ({ entityId, status: "done" }));
    const writes = await timeEach(lights, ({ name, room }) => {
      const { entities } = targets.find(name, { ...options, room: room?.name });
      const change = { type: "set", to: { brightness: 50 } } as const;
      return writer.write(
        call,
        entities.map(({ id }) => ({ entityId: id, change, delayMs: 0 })),
      );
    });
    const loose = await timeEach(lights.slice(0, 200), ({ name }) => targets.find(`the ${name}`, options));
    const note = "5,000 entities, store on disk";
    return [
      {
        name: "name, policy and audit on a write, median",
        value: percentile(writes, 0.5),
        unit: "ms",
        target: { atMost: 0.5 },
        note,
      },
      { name: "an inexact name, median", value: percentile(loose, 0.5), unit: "ms", note },
      { name: "indexing names, on first use", value: indexMs, unit: "ms", note },
    ];
  } finally {
    await bridge.close();
    house.close();
    store.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
