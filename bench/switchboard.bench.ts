import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { seededRandom } from "@homie/core";
import type { BoardEvent, Mail, Message, Task } from "@homie/switchboard";
import { type Figure, percentile } from "./figure.js";
import { homie as command, type Launch, type Server, servedHouse, start } from "./support/servers.js";

const [RACERS, TASKS, KILLS, SENDS] = [50, 1000, 10, 500];
const NO_RATE_LIMITS = `
switchboard: {messages_per_minute: 1000000, writes_per_minute: 1000000}
server: {calls_per_minute: 1000000}`;

/** A real `homie start`, in its own process. */
class Homie {
  readonly ownerToken: string;
  #server: Server | undefined;

  constructor(readonly launch: Launch) {
    this.ownerToken = launch.token ?? "";
  }

  async start(): Promise<void> {
    this.#server = await start(this.launch);
  }

  async end(signal: NodeJS.Signals): Promise<void> {
    await this.#server?.stop(signal);
  }

  request(token: string, path: string, body?: object): Promise<Response> {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    return fetch(
      `${this.#server?.url}${path}`,
      body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
    );
  }

  async json<Answer>(token: string, path: string, body?: object): Promise<Answer> {
    const response = await this.request(token, path, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  async addSeat(name: string): Promise<string> {
    return (await this.json<{ token: string }>(this.ownerToken, "/seats", { name })).token;
  }
}

/** Half of the clients pull; the other half look at the next task and all claim it by its id. */
async function race(homie: Homie): Promise<Figure[]> {
  const tokens = await Promise.all(
    Array.from({ length: RACERS }, (_, index) => homie.addSeat(`racer${index}`)),
  );
  const wins = new Map<string, number>();
  while (wins.size < TASKS) {
    wins.set(
      (await homie.json<{ task: Task }>(homie.ownerToken, "/tasks", { title: `Task ${wins.size}` })).task.id,
      0,
    );
  }
  let lostRaces = 0;
  const startedAt = performance.now();
  await Promise.all(
    tokens.map(async (token, index) => {
      for (;;) {
        const next = index % 2 ? await homie.json<{ task: Task | null }>(token, "/tasks/next") : undefined;
        const response = await homie.request(token, "/tasks/claim", { id: next?.task?.id });
        const { task } = (await response.json()) as { task?: Task | null };
        if (response.status === 409) lostRaces += 1;
        else if (!task) return;
        else wins.set(task.id, (wins.get(task.id) ?? 0) + 1);
      }
    }),
  );
  const note = `${RACERS} clients over HTTP; ${lostRaces} races lost; ${((performance.now() - startedAt) / 1000).toFixed(1)} s`;
  const value = [...wins.values()].filter((count) => count === 1).length;
  return [
    { name: "Tasks claimed exactly once, of 1,000", value, unit: "", target: { atLeast: TASKS }, note },
  ];
}

async function delivery(homie: Homie): Promise<Figure[]> {
  const [sender, reader] = [await homie.addSeat("sender"), await homie.addSeat("reader")];
  async function measure(how: string, arrival: () => Promise<unknown>): Promise<Figure> {
    const timesMs: number[] = [];
    while (timesMs.length < SENDS) {
      const arrived = arrival().then(() => performance.now());
      await delay(5);
      const sentAt = performance.now();
      await homie.json(sender, "/chat/messages", { to: "reader", content: "Phase two in 30 seconds" });
      timesMs.push((await arrived) - sentAt);
    }
    const note = `${SENDS} messages between two HTTP clients; median ${percentile(timesMs, 0.5).toFixed(1)} ms`;
    return {
      name: `Send to delivery ${how}, p95`,
      value: percentile(timesMs, 0.95),
      unit: "ms",
      target: { atMost: 10 },
      note,
    };
  }
  const polled = await measure("by a waiting read of the inbox", () =>
    homie.json(reader, "/inbox/me?wait=30"),
  );
  const stream = (await homie.request(reader, "/events/subscribe?topics=messages")).body?.getReader();
  const streamed = await measure("over SSE", async () => {
    while (!Buffer.from((await stream?.read())?.value ?? "message.sent").includes("message.sent"));
  });
  await stream?.cancel();
  return [polled, streamed];
}

function loggedIds(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /^switchboard.*\.jsonl$/.test(basename(path)))
    .flatMap((path) => readFileSync(join(folder, path), "utf8").trimEnd().split("\n"))
    .map((line) => JSON.parse(line) as BoardEvent)
    .flatMap((row) => (row.type === "message.sent" ? row.message.id : []));
}

/** Eight writers and a reader are busy at each SIGKILL. */
async function kills(homie: Homie): Promise<Figure[]> {
  const [writer, keeper] = [await homie.addSeat("writer"), await homie.addSeat("keeper")];
  const [acknowledged, received] = [[] as string[], new Set<string>()];
  const send = async (): Promise<boolean> =>
    acknowledged.push(
      (
        await homie.json<{ message: Message }>(writer, "/chat/messages", {
          to: "keeper",
          content: "Keep this",
        })
      ).message.id,
    ) > 0;
  async function receive(): Promise<boolean> {
    const ids = (
      await homie.json<{ messages: Mail[] }>(keeper, "/inbox/me?show=unread&limit=50")
    ).messages.map(({ id }) => id);
    for (const id of ids) received.add(id);
    await homie.json(keeper, "/inbox/me/ack", { ids });
    return ids.length > 0;
  }
  const untilKilled = async (step: () => Promise<boolean>): Promise<void> => {
    while (
      await step().then(
        () => true,
        () => false,
      )
    );
  };
  const random = seededRandom(6);
  for (let kill = 0; kill < KILLS; kill += 1) {
    const busy = [...Array.from({ length: 8 }, () => send), receive].map(untilKilled);
    await delay(200 + random() * 500);
    await homie.end("SIGKILL");
    await Promise.all(busy);
    await homie.start();
  }
  while (await receive());
  await homie.end("SIGTERM");
  if (acknowledged.length === 0) throw new Error("No message was acknowledged, so nothing was measured.");

  const copies = new Map<string, number>();
  for (const id of loggedIds(homie.launch.folder)) copies.set(id, (copies.get(id) ?? 0) + 1);
  const common = {
    unit: "",
    target: { atMost: 0 },
    detail: `of ${acknowledged.length}`,
  };
  return [
    {
      name: "Acknowledged messages that never reached the inbox",
      value: acknowledged.filter((id) => !received.has(id)).length,
      ...common,
    },
    {
      name: "Acknowledged messages not in the log exactly once",
      value: acknowledged.filter((id) => copies.get(id) !== 1).length,
      ...common,
    },
  ];
}

export default async function (): Promise<Figure[]> {
  await using served = await servedHouse({ areas: [], entities: [] });
  const options = { config: NO_RATE_LIMITS, env: { HOMIE_SEARCH: "words" } };
  const homie = new Homie(command("homie start", served, options));
  try {
    await homie.start();
    return [...(await race(homie)), ...(await delivery(homie)), ...(await kills(homie))];
  } finally {
    await homie.end("SIGKILL");
  }
}
