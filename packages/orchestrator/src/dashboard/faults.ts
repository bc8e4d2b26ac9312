import { type DashboardReply, type FaultView, HomieError, OWNER, quote } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { House } from "@homie/simulator";
import type { Homie } from "../homie.js";
import { isOffline } from "../runs/observe.js";

export interface Faults {
  offered(): FaultView[];
  cause(id: string): Promise<DashboardReply>;
}

const DOOR = "lock.front_door";
const done = (reply: string): DashboardReply => ({ outcome: "done", reply });

/** What a visitor may do to the demo house, behind Homie's back, to see the team recover. */
export function demoFaults({ bridge: { home }, book, kai }: Homie, house: House): Faults {
  let unplugged: Entity | undefined;

  /** Of the newest run, those that still follow it. */
  function following(sense: "light" | "sound"): Entity[] {
    const devices = Object.entries(book.active().at(-1)?.devices ?? {});
    return devices
      .flatMap(([id, record]) => (record.sense === sense && !record.left ? (home.entity(id) ?? []) : []))
      .filter((entity) => !isOffline(entity));
  }

  function needed(entity: Entity | undefined, what: string): Entity {
    if (entity) return entity;
    throw new HomieError("no_run", `No ${what} is part of a run just now. Start an experience first.`);
  }

  const litLamp = (): Entity =>
    needed(
      following("light").find(({ state }) => state === "on"),
      "lit lamp",
    );

  const causes: Record<string, () => DashboardReply | Promise<DashboardReply>> = {
    unplug() {
      const lamp = unplugged ?? litLamp();
      if (unplugged) house.plugIn(lamp.id);
      else house.unplug(lamp.id);
      unplugged = unplugged ? undefined : lamp;
      return done(unplugged ? `You unplugged ${lamp.name}.` : `You plugged ${lamp.name} back in.`);
    },
    expire() {
      const speaker = needed(
        following("sound").find(({ state }) => state === "playing"),
        "music",
      );
      house.byHand(speaker.id, { state: "idle" });
      return done(`The music service signed ${speaker.name} out. Homie takes a few seconds to be sure.`);
    },
    flip() {
      const lamp = litLamp();
      house.byHand(lamp.id, { state: "off" });
      return done(`You switched ${lamp.name} off at the wall.`);
    },
    async unlock() {
      house.byHand(DOOR, { state: "locked" });
      const request = { text: "unlock the front door", caller: OWNER, sender: { id: "demo" } };
      const { outcome, reply, approval } = await kai.handle(request);
      return approval
        ? done("An agent wants to unlock the front door. It waits for you.")
        : { outcome, reply };
    },
  };

  return {
    offered: () => [
      { id: "unplug", label: unplugged ? "Plug it back in" : "Unplug a lamp" },
      { id: "expire", label: "Expire the music" },
      { id: "flip", label: "Flip a wall switch" },
      { id: "unlock", label: "Ask to unlock the door" },
    ],
    async cause(id) {
      const cause = Object.hasOwn(causes, id) ? causes[id] : undefined;
      if (!cause) throw new HomieError("not_found", `The demo has no fault called ${quote(id)}.`);
      return cause();
    },
  };
}
