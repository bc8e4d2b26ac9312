import type { Run } from "../../runs/run.js";
import type { WayIn } from "../way-in.js";

/** Tells the house as each run starts, changes phase and ends. */
export function fireRunEvents({ desk: { book, bridge, closing }, bus }: WayIn): void {
  // An undo after a stop ends a run a second time, and the house must hear of one end.
  const open = new Set(book.active().map(({ id }) => id));
  const fire = (type: string, { id, plan, phase, ending }: Run): void =>
    bus.fire(type, {
      run: id,
      experience: plan.experience,
      title: plan.title,
      room: plan.rooms[0],
      rooms: plan.rooms,
      area_ids: bridge.home.rooms.filter(({ name }) => plan.rooms.includes(name)).map((room) => room.id),
      phase,
      ending,
    });

  book.events.on(({ type, run }) => {
    if (type === "started") {
      open.add(run.id);
      fire("homie_run_started", run);
    }
    if (type === "phase") fire("homie_run_phase", run);
    if (type === "ended" && open.delete(run.id)) fire("homie_run_ended", run);
  }, closing);
}
