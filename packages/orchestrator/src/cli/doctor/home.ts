import { didYouMean, listOf, messageOf, OWNER } from "@homie/core";
import { type Bridge, memberIds, unknownSpeakerNames } from "@homie/mcp";
import { roomNamed } from "../../home/rooms.js";
import { type Finding, ok, problem, warning } from "./finding.js";
import type { Visit } from "./visit.js";

export const NO_ROOMS =
  'This home has no areas. Add some in Home Assistant, or define "rooms" in homie.yaml.';

export function describeHome({ home, policy }: Bridge): string {
  const [all, usable] = [home.entities().length, policy.visible(OWNER).length];
  return `Connected to Home Assistant: ${home.rooms.length} ${home.rooms.length === 1 ? "room" : "rooms"} and ${all} entities, of which Homie may use ${usable}.`;
}

export function checkHome({ bridge }: Visit): Finding[] {
  const { home, policy } = bridge;
  const lamps = policy.visible(OWNER).filter(({ domain }) => domain === "light");
  const hiddenLamps = policy.hidden(OWNER).filter(({ domain }) => domain === "light");
  const roomless = lamps
    .filter((lamp) => !lamp.room && !lamp.secondary && memberIds(lamp).length === 0)
    .map(({ name }) => name);
  const notes = [
    home.rooms.length === 0 && NO_ROOMS,
    lamps.length === 0 &&
      (policy.whyAllHidden(hiddenLamps, OWNER) ??
        "There is no lamp that Homie may use. Add one in Home Assistant."),
    home.rooms.length > 0 &&
      roomless.length > 0 &&
      `No experience uses a lamp that is in no room: ${listOf(roomless, 5)}. Give each an area in Home Assistant.`,
    policy.readOnly &&
      "policy.read_only is set in homie.yaml, so Homie changes nothing. Remove it to play experiences.",
  ];
  return [ok(describeHome(bridge)), ...notes.flatMap((note) => (note ? warning(note) : []))];
}

export async function checkRights({ bridge }: Visit): Promise<Finding[]> {
  const user = await bridge.home.send<{ is_admin: boolean }>({ type: "auth/current_user" });
  return [
    user.is_admin
      ? ok("The token is an administrator's, so events and Assist phrases work too.")
      : warning(
          "The token is not an administrator's. Devices work, but event triggers, run events, the heartbeat and Assist phrases are off. For those, use an administrator's token.",
        ),
  ];
}

function missingEntities({ bridge: { home }, config }: Visit): string[] {
  const named = {
    context: Object.values(config.context).flat(),
    rooms: Object.values(config.rooms).flat(),
    roles: Object.keys(config.roles),
    experiences: Object.values(config.experiences).flatMap(({ speaker, screen }) => [speaker, screen]),
  };
  const ids = home.entities().map(({ id }) => id);
  // A browser screen lives in Homie's own store, which a visit does not open.
  const isMissing = (id: string): boolean => !home.entity(id) && !id.startsWith("media_player.homie_");
  return Object.entries(named).flatMap(([section, listed]) =>
    listed.flatMap((id) =>
      id && isMissing(id)
        ? `${section} in homie.yaml names ${id}, which this home does not have.${didYouMean(id, ids) || " Correct it, or remove it."}`
        : [],
    ),
  );
}

function missingRooms({ bridge, config }: Visit): string[] {
  return Object.entries(config.default_rooms).flatMap(([sender, room]) => {
    try {
      roomNamed(bridge, room, OWNER);
      return [];
    } catch (error) {
      return `default_rooms.${sender} in homie.yaml: ${messageOf(error)}`;
    }
  });
}

function missingNotifier({ bridge: { home }, config: { notify } }: Visit): string[] {
  const name = notify?.replace(/^notify\./, "");
  if (!name || home.services.notify?.[name] || home.entity(`notify.${name}`)) return [];
  const known = Object.keys(home.services.notify ?? {}).map((service) => `notify.${service}`);
  return [
    `notify in homie.yaml names ${notify}, which this home does not have.${didYouMean(`notify.${name}`, known) || " Correct it, or remove it."}`,
  ];
}

/** What `homie.yaml` names and this home lacks. */
export const checkNames = (visit: Visit): Finding[] =>
  [
    ...visit.bridge.policy.warnings(),
    ...unknownSpeakerNames(visit.bridge),
    ...missingEntities(visit),
    ...missingRooms(visit),
    ...missingNotifier(visit),
  ].map(problem);
