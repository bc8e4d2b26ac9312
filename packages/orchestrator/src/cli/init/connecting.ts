import { codeOf, HomieError, messageOf, OWNER } from "@homie/core";
import { categoryOf, type Entity, type Room } from "@homie/mcp";
import { ok, problem, warning } from "../doctor/finding.js";
import { checkRights, describeHome, NO_ROOMS } from "../doctor/home.js";
import { type Visit, visitHome } from "../doctor/visit.js";
import type { Questions } from "./dialogue.js";
import type { Step } from "./step.js";

const USUAL_ADDRESS = "http://homeassistant.local:8123";
const MOST_ROOMS = 30;
const NOUNS = { light: "lamp", audio: "speaker", display: "screen" };

/** The home as it was when the token was checked. */
export interface Found {
  usable: readonly Entity[];
  hidden: readonly Entity[];
  localAddress: string | undefined;
}

function roomLines(rooms: readonly Room[], usable: readonly Entity[]): string[] {
  const width = Math.max(...rooms.map(({ name }) => name.length));
  const lines = rooms.slice(0, MOST_ROOMS).map((room) => {
    const inRoom = usable.filter((entity) => entity.room?.id === room.id && !entity.secondary);
    const counts = Object.entries(NOUNS).flatMap(([category, noun]) => {
      const count = inRoom.filter((entity) => categoryOf(entity) === category).length;
      return count > 0 ? `${count} ${noun}${count > 1 ? "s" : ""}` : [];
    });
    return `${room.name.padEnd(width)}  ${counts.join(", ") || "no lamp, speaker or screen"}`;
  });
  return rooms.length > MOST_ROOMS ? [...lines, `and ${rooms.length - MOST_ROOMS} more`] : lines;
}

async function lookAround({ dialogue }: Step, visit: Visit): Promise<Found> {
  const { bridge, localAddress } = visit;
  const [usable, rooms] = [bridge.policy.visible(OWNER), bridge.policy.rooms(OWNER)];
  dialogue.tell(ok(describeHome(bridge)));
  for (const finding of await checkRights(visit)) if (finding.status !== "ok") dialogue.tell(finding);
  if (rooms.length > 0) dialogue.show("Rooms", roomLines(rooms, usable));
  else dialogue.tell(warning(NO_ROOMS));
  return { usable, hidden: bridge.policy.hidden(OWNER), localAddress };
}

/** People paste the page that they are on, or leave out the scheme. */
function tidyAddress(typed: string): string {
  const address = typed.includes("://") ? typed.trim() : `http://${typed.trim()}`;
  const page = /\/(lovelace|dashboard-[\w-]+|home|profile|config|developer-tools)(\/.*|\?.*)?$/;
  const [, origin = address, path = ""] = /^(\w+:\/\/[^/]*)(.*)$/.exec(address) ?? [];
  return origin + path.replace(page, "").replace(/\/+$/, "");
}

const askAddress = (ask: Questions, initial: string): Promise<string> =>
  ask.text("Where do you open Home Assistant?", initial, (answer) =>
    answer && URL.canParse(tidyAddress(answer)) ? undefined : `Give a web address, such as ${USUAL_ADDRESS}.`,
  );

async function askToken(ask: Questions, known: string | undefined): Promise<string> {
  const how = known ? "Enter keeps the one that you have" : "in Home Assistant: your profile, Security tab";
  return (await ask.secret(`Paste a long-lived access token (${how})`)) || known || askToken(ask, known);
}

/** Asks for the address and the token until Home Assistant takes them, then shows the rooms. */
export async function connect(step: Step): Promise<Found> {
  const { flags, draft, dialogue } = step;
  const { ask } = dialogue;
  let url = flags.haUrl ?? draft.environment.HA_URL;
  let token = flags.haToken?.trim() ?? draft.environment.HA_TOKEN;
  if (ask && !flags.haUrl) url = await askAddress(ask, url ?? USUAL_ADDRESS);
  if (ask && !flags.haToken) token = await askToken(ask, token);
  for (;;) {
    if (!url || !token)
      throw new HomieError(
        "not_configured",
        `Home Assistant's ${url ? "token" : "address"} is missing. Give ${url ? "HA_TOKEN or --ha-token" : "--ha-url"}, or run "homie init" at a terminal.`,
      );
    const login = { HA_URL: tidyAddress(url), HA_TOKEN: token };
    try {
      dialogue.begin("Connecting to Home Assistant…");
      const found = await visitHome(draft.settings(login), draft.config, (visit) => lookAround(step, visit));
      draft.set(login);
      return found;
    } catch (error) {
      if (!ask) throw error;
      const isRefused = codeOf(error) === "invalid_token";
      const cause = messageOf(error).replace("Check HA_URL", "Check the address");
      dialogue.tell(
        problem(
          isRefused ? "Home Assistant refused that token. Copy the whole of it, or make a new one." : cause,
        ),
      );
      if (isRefused) token = await askToken(ask, undefined);
      else url = await askAddress(ask, url);
    }
  }
}
