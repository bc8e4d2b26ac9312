// A few days of a household, which leave something in every part of the store. It makes the fixtures.
import { type Caller, minutes, OWNER, type Store, seconds } from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import { flat } from "#test/scenarios/flat.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { type HomieRig, openHomie } from "#test/support/homie-rig.js";
import { rememberReached } from "../../packages/homie-mcp/src/server/owner/first-connection.js";
import { Budget, nothingSpent } from "../../packages/orchestrator/src/brains/claude/budget.js";
import { recordMarks } from "../../packages/orchestrator/src/dashboard/marks.js";
import { Sessions } from "../../packages/orchestrator/src/dashboard/sessions.js";
import { Records } from "../../packages/orchestrator/src/ways-in/discord/records.js";

/** What a later Homie needs beside the store, to go on from it. */
export interface Keepsakes {
  stoppedAt: number;
  /** The house as it was then. */
  home: HomeFile;
  secrets: { desk: string; revoked: string; scout: string; cookie: string };
}

const NEXT_MORNING = Date.parse("2027-01-05T06:44:00Z");
const DESK: Caller = { name: "desk", kind: "client", scope: {} };
const HOME = flat({
  plus: [{ entity_id: "switch.bedroom_diffuser", name: "Diffuser", area: "bedroom", state: "off" }],
});

export const callOn = ({ bridge }: HomieRig, name: string, args: unknown, caller = OWNER) =>
  bridge.toolbox.call(name, args, { caller, meta: {}, signal: new AbortController().signal });

/** These parts are only there with a server, a model or Discord. */
function addOptionalParts({ bridge, homie, store }: HomieRig): string {
  rememberReached(bridge);
  recordMarks(homie);
  const spent = { ...nothingSpent(), calls: 1, input: 900 };
  new Budget(store, homie.config.model, () => "2027-01-04").record(nothingSpent(), spent);
  new Records(store, "notice");
  const sessions = new Sessions(store, bridge.clock);
  return sessions.signIn(sessions.newLink("").split("=")[1]).cookie;
}

function useBoard({ homie: { board } }: HomieRig): string {
  const { token } = board.seats.add({ name: "scout" });
  board.messages.send("owner", { to: "scout", content: "The spare key is with the neighbour." });
  board.notes.add("scout", "The meters are in the cellar.");
  board.transcripts.append("scout", { transcriptId: "first", kind: "reply", content: "I found the boiler." });
  board.tasks.create("owner", { title: "Read the meters", assignee: "scout" });
  return token;
}

export async function liveIn(store: Store): Promise<Keepsakes> {
  const clock = fakeClock(Date.parse("2027-01-04T20:00:00Z"));
  await using rig = await openHomie({ home: HOME, clock, store });
  const { house, tokens, say } = rig;
  const call = (name: string, args: unknown, caller?: Caller) => clock.until(callOn(rig, name, args, caller));
  const cookie = addOptionalParts(rig);
  const [desk, revoked] = [DESK, { ...DESK, name: "lost" }].map((caller) => tokens.issue(caller));
  tokens.revoke("lost");

  for (let evening = 0; evening < 3; evening++) {
    for (const text of ["Movie Mode", "dimmer", "stop"]) {
      await say(text, { room: "Living Room" });
      await clock.advance(seconds(text === "dimmer" ? 70 : 10));
    }
  }
  await say("Good Morning in the bedroom at 06:45 on weekdays");
  await call("save_sequence", {
    name: "Night Light",
    description: "A dim hall",
    keyframes: [{ target: "Hallway", at: "0", brightness: "7" }],
  });
  const scout = useBoard(rig);
  clock.jump(NEXT_MORNING - clock.now());
  while (rig.homie.book.active().length === 0) await clock.advance(seconds(20));
  await clock.advance(minutes(3));
  await call("schedule_transition", { light: "Shelf", target_brightness: 33, delay: 300, duration: 0 }, DESK);
  await call("call_tool", { name: "lock.front_door", arguments: { action: "unlock" } }, DESK);

  const entities = HOME.entities.map((entity) => {
    const { state, attributes } = house.state(entity.entity_id);
    if (!/^(light|switch)\./.test(entity.entity_id) || state !== "on") return entity;
    const { brightness, rgb_color } = attributes;
    return { ...entity, state, attributes: { brightness, rgb_color } };
  });
  return { stoppedAt: clock.now(), home: { ...HOME, entities }, secrets: { desk, revoked, scout, cookie } };
}
