import { type Cancel, minutes, seconds, shorten } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { outranks, type Run } from "../../runs/run.js";
import { HOUSE } from "../house/triggers.js";
import type { WayIn } from "../way-in.js";
import { cameraNear, couldDisturb, disturbanceOf } from "./disturbance.js";
import { isPanel, Vigil } from "./vigil.js";

const SENDER = "security";
// A panel hears of its door a moment after Homie does, and may then begin an entry delay.
const PANEL_MS = seconds(1);
// Whoever says "stop" knows who is in the house. A sensor that could start nothing is not told of again at once either.
const REST_MS = minutes(15);
const MOST_UPDATES = 5;

/** Starts Security when a watched house is disturbed, and ends it when the house is no longer watched. */
export function guardHouse({ desk, ask }: WayIn): void {
  const { bridge, board, book, controls, closing } = desk;
  if (desk.config.security.when.length === 0) return;
  const vigil = new Vigil(desk);
  const alarm = (): Run | undefined => book.active().find(outranks);
  /** The sensors that the owner has been told of, while an alarm lasts. */
  const told = new Set<string>();
  let restsUntilMs = 0;
  let isRaising = false;
  let cancelWait: Cancel | undefined;

  async function raise(sensor: Entity, what: string): Promise<void> {
    const posture = vigil.posture();
    if (!posture) return void (isRaising = false);
    const clause = `${what} while the house is ${posture.cause}`;
    const { outcome, reply } = await ask({
      text: "Security",
      intent: "start",
      room: bridge.policy.rooms(HOUSE).find(({ id }) => id === sensor.room?.id)?.name,
      caller: HOUSE,
      sender: { id: SENDER },
      speed: 1,
      alarm: { what: clause, camera: cameraNear(bridge, sensor) },
    });
    isRaising = false;
    if (outcome === "started" || closing.aborted) return standDownIfSafe();
    restsUntilMs = bridge.clock.elapsed() + REST_MS;
    await board.notify(`Security: ${clause}. Homie could not answer it. ${reply}`);
  }

  function disturbed(sensor: Entity, what: string, isArmed: boolean): void {
    if (alarm() ?? isRaising) {
      if (!told.has(sensor.id) && told.size <= MOST_UPDATES) void board.notify(`Security: ${what}.`);
      return void told.add(sensor.id);
    }
    if (bridge.clock.elapsed() < restsUntilMs && !isPanel(sensor)) return;
    told.clear();
    told.add(sensor.id);
    isRaising = true;
    cancelWait = bridge.clock.after(
      isArmed && !isPanel(sensor) ? PANEL_MS : 0,
      () => void raise(sensor, what),
    );
  }

  /** Only on a sign of someone who belongs there: a panel or a tracker that drops out ends nothing. */
  function standDownIfSafe(): void {
    const run = alarm();
    if (run?.sender !== SENDER || vigil.posture() || !vigil.isVouchedFor()) return;
    book.note(run, desk.team.kai, "decision", "The house is no longer watched, so it stands down.");
    void controls.end(run, "finished");
  }

  bridge.home.events.on((event) => {
    if (event.type !== "state" || !event.previous || event.entity.state === event.previous.state) return;
    const { entity, previous, missed } = event;
    vigil.observe(entity, previous);
    if (isPanel(entity) && entity.state.startsWith("armed") && previous.state !== "triggered")
      restsUntilMs = 0;
    if (isPanel(entity) || entity.domain === "person") standDownIfSafe();
    // What changed while Homie was cut off may have been the household, before it left. An alarm that still rings was not.
    const posture = couldDisturb(entity) && (!missed || isPanel(entity)) ? vigil.posture() : undefined;
    const what = posture && disturbanceOf(desk, entity, previous, posture);
    if (what) disturbed(entity, shorten(what, 100), posture.cause === "armed");
  }, closing);
  book.events.on(({ type, run }) => {
    if (type === "changed" && outranks(run) && (run.ending === "stopped" || run.ending === "undone"))
      restsUntilMs = bridge.clock.elapsed() + REST_MS;
  }, closing);
  closing.addEventListener("abort", () => cancelWait?.());
  standDownIfSafe();
}
