import { join } from "node:path";
import { type Caller, OWNER, Store, seededRandom, silentLogger, systemClock, Tokens } from "@homie/core";
import { Switchboard, switchboardConfig, switchboardRoutes } from "@homie/switchboard";
import { Hono } from "hono";
import { type Figure, percentile } from "./figure.js";
import { newFolder } from "./support/servers.js";

const MESSAGES = 100_000;
const SEATS = Array.from({ length: 10 }, (_, index) => `seat${index}`);
const VOCABULARY = 20_000;
const SAMPLES = 200;

const random = seededRandom(6);
const pick = (items: readonly string[]): string => items[Math.floor(random() * items.length)] ?? "";
/** Word frequencies follow Zipf's law, as a language's do: w1 is in most messages. */
const word = (): string => `w${Math.floor(VOCABULARY ** random())}`;
const words = (count: number): string => Array.from({ length: count }, word).join(" ");

/** Nobody acknowledges anything, so every inbox is as long as it can be. */
function fill(board: Switchboard, store: Store): void {
  for (const name of SEATS) board.seats.add({ name, channels: ["channel0"] });
  board.seats.add({ name: "stranger", teams: ["elsewhere"] });
  for (let sent = 0; sent < MESSAGES; sent += 1000) {
    store.transaction(() => {
      board.notes.add("stranger", "Nobody tells me anything");
      board.messages.send("stranger", { channel: "elsewhere", content: "Is anyone there?" });
      for (let index = 0; index < 1000; index += 1) {
        const address = random() < 0.6 ? { to: pick(SEATS) } : { channel: `channel${index % 5}` };
        board.messages.send(pick(SEATS), { ...address, content: words(5 + Math.floor(random() * 30)) });
      }
    });
  }
  for (let saved = 0; saved < 1000; saved += 1) {
    board.notes.add(pick(SEATS), words(20));
    board.transcripts.append(pick(SEATS), { transcriptId: "run", kind: "reply", content: words(20) });
  }
}

export default async function (): Promise<Figure[]> {
  const dir = newFolder();
  const store = new Store(join(dir, "homie.db"));
  const open = (): Switchboard =>
    new Switchboard({
      store,
      clock: systemClock,
      tokens: new Tokens(store, systemClock, "owner"),
      logDir: dir,
      config: switchboardConfig.parse({ messages_per_minute: MESSAGES, turns_per_hour: MESSAGES }),
      logger: silentLogger,
      notifyOwner: async () => {},
    });
  const filled = open();
  fill(filled, store);
  filled.close();
  const board = open();

  let caller: Caller = OWNER;
  const app = new Hono<{ Variables: { caller: Caller } }>()
    .use((context, next) => {
      context.set("caller", caller);
      return next();
    })
    .route("/", switchboardRoutes(board));

  async function p95(name: string, seats: string[], path: () => string, isTarget = true): Promise<Figure> {
    const timesMs: number[] = [];
    while (timesMs.length < SAMPLES) {
      caller = { name: pick(seats), kind: "seat", scope: {} };
      const start = performance.now();
      const response = await app.request(path());
      if (!response.ok) throw new Error(await response.text());
      await response.json();
      timesMs.push(performance.now() - start);
    }
    return {
      name: `${name}, p95`,
      value: percentile(timesMs, 0.95),
      unit: "ms",
      target: isTarget ? { atMost: 20 } : undefined,
      note: `100,000 messages; median ${percentile(timesMs, 0.5).toFixed(1)} ms`,
    };
  }
  const search = (query: () => string) => (): string => `/memory/me/search?q=${encodeURIComponent(query())}`;

  try {
    return [
      await p95("Inbox, with about 40,000 unread", SEATS, () => "/inbox/me"),
      await p95(
        "Search, one to three words as often as they are used",
        SEATS,
        search(() => words(1 + Math.floor(random() * 3))),
      ),
      await p95(
        "Search, the commonest word",
        SEATS,
        search(() => "w1"),
      ),
      await p95(
        "Search, the three commonest words",
        SEATS,
        search(() => "w1 w2 w3"),
        false,
      ),
      await p95("Search by a seat that may see 100 messages, and no match", ["stranger"], search(word)),
      await p95("A channel's latest 50 messages", SEATS, () => "/chat/messages?channel=channel1", false),
      await p95("The thread between two seats", SEATS, () => `/chat/between/${pick(SEATS)}`, false),
    ];
  } finally {
    board.close();
    store.close();
  }
}
