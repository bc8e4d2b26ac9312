import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { Store, seconds } from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import { fakeClock } from "#test/support/fake-clock.js";
import { openHomie } from "#test/support/homie-rig.js";
import type { Figure } from "./figure.js";
import { hasOutsideData, OUTSIDE_DATA, publishedHome } from "./support/data.js";

interface Tally {
  plays: number;
  unchanged: string[];
  unreported: string[];
  alike: string[];
  strays: string[];
}

/** An entity's id and a service. It goes by the ids of the published homes, and not by how Homie sorts devices. */
const IN_PLAY = [
  /^(light|media_player|weather|calendar)\./,
  /^climate\.\w*thermostat set_temperature$/,
  /^fan\.\w*(fan|ceiling) /,
  /^cover\.\w*(blind|shade|curtain)/,
];

/** A home with no areas gets one room in `homie.yaml`, as its owner would be told to make. */
function roomsFor(home: HomeFile): string {
  const lamps = (home.entities ?? []).filter(({ entity_id }) => entity_id.startsWith("light."));
  return lamps.some(({ area }) => area)
    ? ""
    : `rooms: { Home: [${lamps.map(({ entity_id }) => entity_id).join(", ")}] }`;
}

async function playAll(name: string, home: HomeFile, tally: Tally): Promise<void> {
  const clock = fakeClock();
  await using rig = await openHomie({ home, clock, config: roomsFor(home), store: new Store(":memory:") });
  const { homie, house, say } = rig;
  // Those that answer the house have nothing to show in a room where nothing happens.
  const experiences = homie.library
    .read()
    .experiences.filter((its) => !its.follows && its.purpose !== "security");
  const lamps = homie.bridge.home
    .entities()
    .filter((entity) => entity.domain === "light" && entity.state !== "unavailable");
  for (const room of new Set(lamps.flatMap((lamp) => lamp.room?.name ?? []))) {
    const inRoom = lamps.filter((lamp) => lamp.room?.name === room);
    const cueSets = new Map<string, string>();
    for (const experience of experiences) {
      const where = `${experience.name} in ${room} of ${name}`;
      for (const { id } of inRoom) house.byHand(id, { state: "off" });
      await clock.advance(seconds(6));
      const startedAt = clock.now();
      const { run: id = "", reply } = await say(experience.name, { room });
      await clock.advance(seconds(2));
      const { plan } = homie.book.get(id) ?? {};
      tally.plays += 1;
      if (!inRoom.some((lamp) => house.physical(lamp.id).on)) tally.unchanged.push(`${where} (${reply})`);
      if (
        (!plan?.stage.speaker && !reply.includes("no sound")) ||
        (!plan?.stage.screen && !reply.includes("nothing is shown"))
      )
        tally.unreported.push(where);
      const stray = house.commands.find(
        ({ at, entityId, service }) =>
          at >= startedAt && !IN_PLAY.some((allowed) => allowed.test(`${entityId} ${service}`)),
      );
      if (stray) tally.strays.push(`${stray.entityId} by ${where}`);

      // Where lamps only switch, and nothing else is there, every experience can only say "on".
      const cues = JSON.stringify(plan?.briefs.map(({ steps }) => steps));
      const isRich =
        plan?.stage.speaker ?? plan?.stage.lamps[0]?.devices.some(({ makes }) => makes !== "on_off");
      if (isRich && cueSets.has(cues)) tally.alike.push(`${where} and ${cueSets.get(cues)}`);
      cueSets.set(cues, experience.name);
      await say("stop", { room });
    }
  }
}

/** Every experience, in every room that has lamps, of each published home. Each starts in the dark. */
export default async function (): Promise<Figure[]> {
  if (!hasOutsideData()) return [];
  const tally: Tally = { plays: 0, unchanged: [], unreported: [], alike: [], strays: [] };
  const homes = readdirSync(`${OUTSIDE_DATA}homes`)
    .map((file) => ({ file, home: publishedHome(basename(file, ".json")) }))
    .filter(({ home }) => home.entities?.some(({ entity_id }) => entity_id.startsWith("light.")));
  for (const { file, home } of homes) await playAll(file, home, tally);
  const count = (name: string, faults: string[]): Figure => ({
    name,
    value: faults.length,
    unit: "",
    target: { atMost: 0 },
    note: faults.slice(0, 3).join("; "),
  });
  return [
    {
      name: "Experiences played",
      value: tally.plays,
      unit: "",
      detail: `in ${homes.length} homes`,
    },
    count("The room was not lit within 2 s", tally.unchanged),
    count("A missing speaker or screen went unreported", tally.unreported),
    count("Two experiences gave the same cues", tally.alike),
    count("A plug, heater, appliance or way in was switched", tally.strays),
  ];
}
