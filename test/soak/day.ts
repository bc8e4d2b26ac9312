import { minutes } from "@homie/core";
import { LOUNGE_LAMPS } from "#test/scenarios/flat.js";
import { BEDSIDE, type Household } from "./household.js";
import type { Mood } from "./moody-model.js";

type Step = (home: Household) => unknown;

export interface Morning {
  name: string;
  mood?: Mood;
  restartsHomie?: true;
  /** From ten seconds before the wake-up is due. */
  atStart?: Step;
  /** From its third minute. */
  midway?: Step;
  afterwards?: Step;
}

const limitStore = ({ rig }: Household, pages: number) => rig.store.run(`PRAGMA max_page_count = ${pages}`);

/** SQLite's own limit, and ballast in the pages that were free. */
function fillDisk(home: Household): void {
  const { store } = home.rig;
  const pragma = (name: string): number => store.get<Record<string, number>>(`PRAGMA ${name}`)![name];
  store.run("CREATE TABLE ballast (bytes BLOB)");
  while (pragma("freelist_count") > 0) store.run("INSERT INTO ballast VALUES (zeroblob(3000))");
  limitStore(home, pragma("page_count"));
}

function freeDisk(home: Household): void {
  if (!home.rig.store.trouble) home.errors.push("The disk was meant to be full, and was not");
  limitStore(home, 2 ** 30);
  home.rig.store.run("DROP TABLE ballast");
}

/** What goes wrong round a wake-up. */
export const MORNINGS: Morning[] = [
  { name: "Homie is down at 07:00", restartsHomie: true, atStart: (home) => home.restartHomie(minutes(1)) },
  { name: "Home Assistant is down at 07:00", mood: "overloaded", atStart: (home) => home.restartHome() },
  { name: "the lamp flaps at 07:00", mood: "silent", atStart: (home) => home.flap(BEDSIDE, 6) },
  { name: "the disk is full", atStart: fillDisk, midway: (home) => home.burst(10), afterwards: freeDisk },
  {
    name: "Homie restarts midway",
    mood: "breaking",
    restartsHomie: true,
    midway: (home) => home.restartHomie(),
  },
  { name: "Home Assistant restarts midway", midway: (home) => home.restartHome() },
  { name: "the lamp flaps midway", mood: "refusing", midway: (home) => home.flap(BEDSIDE, 6) },
  { name: "a burst at 07:00", atStart: (home) => home.burst(20) },
];

/** By the lamp itself: dark until 07:00, lit by 07:02, and past half brightness at 07:15. Gives what was wrong. */
export async function wakeUp(home: Household, morning: Morning): Promise<string | undefined> {
  const seen: number[] = [];
  const look = async (time: string): Promise<number> => {
    await home.until(time);
    return seen.push(Math.round(home.brightness(BEDSIDE)));
  };
  home.setting.model.state.mood = morning.mood ?? "well";
  await home.dozeUntil("06:45");
  await look("06:59:50");
  await morning.atStart?.(home);
  await look("07:02");
  await morning.midway?.(home);
  await look("07:15");
  await morning.afterwards?.(home);
  const [before, early, late] = seen;
  return before === 0 && early > 0 && late > 50
    ? undefined
    : `${morning.name}: the lamp showed ${seen.join("%, ")}%`;
}

function agentsAtWork({ rig }: Household, day: number): void {
  const { board } = rig.homie;
  if (!board.seats.find("scout")) board.seats.add({ name: "scout" });
  const task = board.tasks.create("owner", { title: `Read the meters on day ${day}`, assignee: "scout" });
  board.tasks.claim("scout", task.id);
  for (let report = 0; report < 20; report++)
    board.messages.send("scout", {
      channel: "meters",
      content: `Meter ${report} read ${day * 31 + report} today.`,
    });
  board.tasks.settle(task.id, "done", "All read.");
}

/** From after the wake-up until 04:00, when nothing plays. */
export async function restOfDay(home: Household, day: number): Promise<void> {
  const { house, model } = home.setting;
  // The stand-in knows only how to plan a morning.
  model.state.mood = "overloaded";
  await home.until("07:20");
  await home.say("stop", "Bedroom");
  await home.say("turn off the bedside");
  await home.dozeUntil("12:00");
  await home.burst(10);
  agentsAtWork(home, day);
  await home.say("what is the weather");
  await home.say("turn on the shelf in 10 minutes");
  await home.flap("light.hall", 10);
  await home.dozeUntil("19:00");
  await home.say("Movie Mode", "Living Room");
  await home.flap("media_player.lounge_speaker", 5);
  await home.burst(10);
  await home.say("dimmer", "Living Room");
  house.byHand("light.pendant", { state: "on", attributes: { brightness: 200 } });
  await home.until("19:15");
  await home.say("undo", "Living Room");
  await home.dozeUntil("23:30");
  for (const lamp of LOUNGE_LAMPS) house.byHand(lamp, { state: "off" });
  await home.dozeUntil("04:00");
}
