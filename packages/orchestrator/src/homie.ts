import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { localTime, type Tokens } from "@homie/core";
import { Library, SENSES } from "@homie/experiences";
import { type ApiRoutes, type Bridge, HomeBus, notifyOwner } from "@homie/mcp";
import { Switchboard, switchboardRoutes } from "@homie/switchboard";
import { readAgents } from "./agents/agent-files.js";
import { Team } from "./agents/team.js";
import type { ModelBrain } from "./brains/brain.js";
import { BuiltInBrain } from "./brains/built-in/built-in-brain.js";
import { Budget } from "./brains/claude/budget.js";
import type { HomieConfig } from "./config.js";
import { tellOfFaults } from "./faults.js";
import type { Desk } from "./kai/desk.js";
import { Kai } from "./kai/kai.js";
import { PendingRequests } from "./kai/pending.js";
import { Planner } from "./kai/planner.js";
import { RoomQuestions } from "./kai/room-questions.js";
import { Memory } from "./learning/memory.js";
import { PackFollower } from "./packs/following.js";
import { Packs } from "./packs/packs.js";
import type { Parts } from "./parts.js";
import { plainRequests } from "./plain/plain-requests.js";
import { Controls } from "./runs/controls.js";
import { RoomStateFile } from "./runs/room-state-file.js";
import { RunBook } from "./runs/run-book.js";
import { Runs } from "./runs/runs.js";
import type { HomieSettings } from "./settings.js";
import { createDiscord, type Discord } from "./ways-in/discord/discord.js";
import { connectHouse } from "./ways-in/house/house.js";
import { requestRoutes } from "./ways-in/http.js";
import { experienceTools } from "./ways-in/mcp-tools.js";
import { sparingNotices } from "./ways-in/notices.js";
import { scheduleRoutes } from "./ways-in/schedules/routes.js";
import { Schedules } from "./ways-in/schedules/schedules.js";
import { scheduleRequests } from "./ways-in/schedules/understanding.js";
import { takeSeat } from "./ways-in/seat.js";
import { guardHouse } from "./ways-in/security/guard.js";
import { connectVoice } from "./ways-in/voice/voice.js";
import type { WayIn } from "./ways-in/way-in.js";

export interface HomieOptions {
  bridge: Bridge;
  tokens: Tokens;
  settings: HomieSettings;
  config: HomieConfig;
}

export interface Homie extends Desk {
  kai: Kai;
  schedules: Schedules;
  roomState: RoomStateFile;
  discord: Discord;
  routes: ApiRoutes[];
  /** Call once the home is loaded: picks up earlier runs, and opens the ways in that reach out. */
  start(): void;
  /** Runs are left as they are, and go on after a restart. */
  close(): Promise<void>;
}

// The SDK is large, so a home with no key never loads it.
async function claudeBrain({ bridge, settings, config }: HomieOptions): Promise<ModelBrain | undefined> {
  if (!settings.anthropicKey) return undefined;
  const [{ ClaudeBrain }, { Model }] = await Promise.all([
    import("./brains/claude/claude-brain.js"),
    import("./brains/claude/model.js"),
  ]);
  const { clock, store, home } = bridge;
  const budget = new Budget(store, config.model, () => localTime(clock.now(), home.timeZone).date);
  const model = new Model({ apiKey: settings.anthropicKey, baseUrl: settings.anthropicUrl, clock, budget });
  return new ClaudeBrain({ model, modelName: settings.model, limits: config.model, clock });
}

/** The one place where the orchestrator's parts are put together, on top of a bridge. */
export async function createHomie(options: HomieOptions): Promise<Homie> {
  const { bridge, tokens, settings, config } = options;
  const { store, clock, logger } = bridge;
  const agents = readAgents(settings.agentsDir);
  const brains = { builtIn: new BuiltInBrain(clock), model: await claudeBrain(options) };
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  const board = new Switchboard({
    store,
    clock,
    tokens,
    logger,
    logDir: join(settings.stateDir, "switchboard"),
    config: config.switchboard,
    notifyOwner: (text) => notifyOwner(bridge.home, config.notify, text),
  });
  bridge.toolbox.extend(board.extension);
  const parts: Parts = {
    settings,
    config,
    bridge,
    board,
    book: new RunBook(store, clock),
    closing: closing.signal,
  };
  tellOfFaults(parts);
  const packs = new Packs(settings.packsDir);
  const memory = new Memory(parts);
  const team = new Team(parts, agents, brains, () =>
    packs.installed().flatMap((pack) => pack.agents.map((agent) => ({ ...agent, pack: pack.name }))),
  );
  const controls = new Controls(parts, team);
  const library = new Library(settings.experiencesDir, () => packs.installed());
  const desk: Desk = {
    ...parts,
    team,
    controls,
    runs: new Runs(parts, team, controls),
    planner: new Planner(parts, team, library, memory),
    memory,
    library,
    questions: new RoomQuestions(bridge),
    pending: new PendingRequests(),
    wouldAct: (request) => plain.wouldAct(request),
  };
  const plain = plainRequests(desk);
  const way: WayIn = {
    desk,
    bus: new HomeBus(bridge, closing.signal),
    ask: (request) => kai.handle(request),
    tell: sparingNotices(desk),
  };
  const schedules = new Schedules(way);
  const packFollower = new PackFollower(way, packs, schedules);
  const scheduling = { desk, schedules, wouldAct: desk.wouldAct };
  const kai = new Kai(desk, [plain], [memory.understand, scheduleRequests(scheduling)]);
  const seat = takeSeat(desk, kai);
  const roomState = new RoomStateFile(
    parts,
    SENSES.map((sense) => agents[sense].seat),
  );
  bridge.toolbox.extend(experienceTools(desk, kai, roomState));
  const discord = createDiscord(desk, kai, schedules);

  return {
    ...desk,
    kai,
    schedules,
    roomState,
    discord,
    routes: [
      requestRoutes(desk, kai, roomState),
      scheduleRoutes(scheduling),
      switchboardRoutes(board),
      memory.routes,
      packFollower.routes,
    ],
    start() {
      memory.start();
      connectHouse(way);
      team.gather();
      desk.runs.resume();
      guardHouse(way);
      packFollower.start();
      discord.start();
      schedules.start();
      connectVoice(way);
      void team.warmUp();
      for (const { problem } of desk.library.read().broken) logger.warn(problem);
    },
    async close() {
      closing.abort();
      await Promise.all([seat.stop(), team.close()]);
      board.close();
    },
  };
}
